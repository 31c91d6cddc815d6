//! A balance study in words and bars: for the terminal, a file of HTML, and the studio.

use std::fmt;

use rutland::{
    Reason, Rules,
    lab::{Balance, escape},
};
use serde_json::{Value, json};

use super::chart::{Bar, chart};

/// The most bars for the lengths of the games.
const LENGTH_BARS: usize = 8;

pub struct Report {
    title: String,
    warnings: Vec<String>,
    sections: Vec<Section>,
}

struct Section {
    heading: &'static str,
    note: String,
    bars: Vec<Bar>,
}

pub fn ending_name(reason: Option<Reason>) -> String {
    reason.map_or("cut off as a draw".to_owned(), |reason| reason.to_string())
}

impl Report {
    pub fn new(rules: &Rules, found: &Balance) -> Self {
        let sections =
            [Some(results(found)), values(found), Some(lengths(found)), Some(endings(found))];
        Self {
            title: rules.title().to_owned(),
            warnings: found.warnings.clone(),
            sections: sections.into_iter().flatten().collect(),
        }
    }

    /// A page that needs no other file.
    pub fn html(&self) -> String {
        let (title, style) = (escape(&self.title), include_str!("report.css"));
        let warnings: String =
            self.warnings.iter().map(|it| format!("<li>{}</li>", escape(it))).collect();
        let warnings = if warnings.is_empty() { warnings } else { format!("<ul>{warnings}</ul>") };
        let section = |Section { heading, note, bars }: &Section| {
            format!("<h2>{heading}</h2>\n<p>{}</p>\n{}\n", escape(note), chart(bars))
        };
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>The balance of {title}</title>\n<style>\n{style}</style>\n\
             <h1>The balance of {title}</h1>\n{warnings}\n{}</html>\n",
            self.sections.iter().map(section).collect::<String>()
        )
    }

    /// For the studio.
    pub fn json(&self) -> Value {
        let section = |it: &Section| json!({ "heading": it.heading, "note": it.note, "chart": chart(&it.bars) });
        let sections: Vec<_> = self.sections.iter().map(section).collect();
        json!({ "warnings": self.warnings, "sections": sections, "html": self.html() })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "The balance of {}", self.title)?;
        for Section { heading, note, bars } in &self.sections {
            writeln!(f, "\n{heading}. {note}")?;
            bars.iter().try_for_each(|bar| writeln!(f, "  {:<24} {}", bar.label, bar.text))?;
        }
        if !self.warnings.is_empty() {
            writeln!(f, "\nWarnings")?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(f, "  {warning}"))
    }
}

fn results(found: &Balance) -> Section {
    let bar = |(label, count): (&str, &u64)| {
        let [share, low, high] = found.share(*count).map(|share| 100.0 * share);
        let text = format!("{share:.0}% ({low:.0} to {high:.0})");
        Bar { label: label.to_owned(), length: share, interval: Some((low, high)), text }
    };
    Section {
        heading: "Results",
        note: format!(
            "Of {} games of the engine against itself, with 95% intervals.",
            found.games()
        ),
        bars: ["White wins", "Draws", "Black wins"]
            .into_iter()
            .zip(found.results.iter().rev())
            .map(bar)
            .collect(),
    }
}

fn values(found: &Balance) -> Option<Section> {
    let (unit, games) = (found.values.first()?, found.uneven_games);
    let bars = found.values.iter().enumerate().map(|(index, piece)| {
        let (value, low, high) = (piece.value, piece.low, piece.high);
        let interval = if index == 0 { String::new() } else { format!(" ({low:.1} to {high:.1})") };
        Bar {
            label: format!("{} ({})", piece.name, piece.symbol),
            length: value,
            interval: (index > 0).then_some((low, high)),
            text: format!("{value:.1}{interval}"),
        }
    });
    Some(Section {
        heading: "Piece values",
        note: format!(
            "Measured against the {}, from {games} more games with uneven material.",
            unit.name
        ),
        bars: bars.collect(),
    })
}

fn count_bar(found: &Balance, label: String, count: u64) -> Bar {
    let share = 100.0 * found.share(count)[0];
    Bar { label, length: share, interval: None, text: format!("{share:.0}%") }
}

fn lengths(found: &Balance) -> Section {
    let step = found.moves(0.95).div_ceil(LENGTH_BARS).max(1);
    let step = if step > 3 { step.next_multiple_of(5) } else { step };
    let mut counts = [0; LENGTH_BARS];
    for plies in &found.lengths {
        counts[(plies.div_ceil(2).saturating_sub(1) / step).min(LENGTH_BARS - 1)] += 1;
    }
    let bar = |(index, &count): (usize, &u64)| {
        let (first, last) = (index * step + 1, (index + 1) * step);
        let label = match index + 1 {
            LENGTH_BARS => format!("{first} moves or more"),
            _ if step == 1 => format!("{first} moves"),
            _ => format!("{first} to {last} moves"),
        };
        count_bar(found, label, count)
    };
    let used = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
    let (moves, choices) = (found.moves(0.5), found.branching);
    Section {
        heading: "Length",
        note: format!(
            "A typical game has {moves} moves, with {choices:.0} to choose from each time."
        ),
        bars: counts[..used].iter().enumerate().map(bar).collect(),
    }
}

fn endings(found: &Balance) -> Section {
    let bar = |&(reason, count): &(_, u64)| count_bar(found, ending_name(reason), count);
    Section {
        heading: "Endings",
        note: "With every claim of a draw granted.".to_owned(),
        bars: found.endings.iter().map(bar).collect(),
    }
}
