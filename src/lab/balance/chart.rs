//! A bar chart as SVG. Its text takes the colour of the page around it.

use maud::html;

const WIDTH: f64 = 560.0;
const ROW: f64 = 26.0;
/// Where the bars start and end. Labels are to the left of that, and figures to the right.
const SPAN: (f64, f64) = (160.0, 400.0);
const COLOUR: &str = "#6b9b37";

pub(super) struct Bar {
    pub label: String,
    pub length: f64,
    pub interval: Option<(f64, f64)>,
    /// The same in figures.
    pub text: String,
}

pub(super) fn chart(bars: &[Bar]) -> String {
    let (least, most) = bars.iter().fold((0.0_f64, f64::MIN_POSITIVE), |(least, most), bar| {
        (least.min(bar.length * 1.2), most.max(bar.length * 1.2))
    });
    let x = |value: f64| {
        SPAN.0 + (SPAN.1 - SPAN.0) * ((value - least) / (most - least)).clamp(0.0, 1.0)
    };
    let tenths = |number: f64| format!("{number:.1}");
    let size = format!("0 0 {WIDTH} {}", ROW * bars.len() as f64);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(size) font-size="14" fill="currentColor" {
            @for (row, bar) in bars.iter().enumerate() {
                @let y = ROW * (row as f64 + 0.5);
                @let (left, width) = (x(bar.length.min(0.0)), (x(bar.length) - x(0.0)).abs());
                text x=(SPAN.0 - 10.0) y=(y) dy="5" text-anchor="end" { (bar.label) }
                rect x=(tenths(left)) y=(y - 8.0) width=(tenths(width)) height="16" rx="2" fill=(COLOUR) {}
                text x=(SPAN.1 + 10.0) y=(y) dy="5" { (bar.text) }
                @if let Some((low, high)) = bar.interval {
                    @let whisker = format!("M{:.1} {}v8m0 -4H{:.1}m0 -4v8", x(low), y - 4.0, x(high));
                    path d=(whisker) stroke="currentColor" {}
                }
            }
        }
    };
    svg.into_string()
}
