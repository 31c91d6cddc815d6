//! A bar chart as SVG. Its text takes the colour of the page around it.

use std::fmt::Write;

use rutland::lab::escape;

const WIDTH: f64 = 560.0;
const ROW: f64 = 26.0;
/// Where the bars start and end. Labels are to the left of that, and figures to the right.
const SPAN: (f64, f64) = (160.0, 400.0);
const COLOUR: &str = "#6b9b37";

pub struct Bar {
    pub label: String,
    pub length: f64,
    pub interval: Option<(f64, f64)>,
    /// The same in figures.
    pub text: String,
}

pub fn chart(bars: &[Bar]) -> String {
    let (least, most) = bars.iter().fold((0.0_f64, f64::MIN_POSITIVE), |(least, most), bar| {
        (least.min(bar.length * 1.2), most.max(bar.length * 1.2))
    });
    let x = |value: f64| {
        SPAN.0 + (SPAN.1 - SPAN.0) * ((value - least) / (most - least)).clamp(0.0, 1.0)
    };
    let height = ROW * bars.len() as f64;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-size="14" fill="currentColor">"#
    );
    for (bar, row) in bars.iter().zip(0..) {
        let y = ROW * (f64::from(row) + 0.5);
        let (left, width) = (x(bar.length.min(0.0)), (x(bar.length) - x(0.0)).abs());
        let (label, text) = (escape(&bar.label), escape(&bar.text));
        let _ = write!(
            svg,
            r#"<text x="{}" y="{y}" dy="5" text-anchor="end">{label}</text><rect x="{left:.1}" y="{}" width="{width:.1}" height="16" rx="2" fill="{COLOUR}"/><text x="{}" y="{y}" dy="5">{text}</text>"#,
            SPAN.0 - 10.0,
            y - 8.0,
            SPAN.1 + 10.0,
        );
        if let Some((low, high)) = bar.interval.map(|(low, high)| (x(low), x(high))) {
            let _ = write!(
                svg,
                r#"<path d="M{low:.1} {}v8m0 -4H{high:.1}m0 -4v8" stroke="currentColor"/>"#,
                y - 4.0
            );
        }
    }
    svg + "</svg>"
}
