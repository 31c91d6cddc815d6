//! What a study found, in words and bars.

use super::{
    chart::Bar,
    estimate::Estimate,
    findings::{Findings, ending_name},
};
use crate::solver::Force;

/// The most bars for the lengths of the games.
const LENGTH_BARS: usize = 8;

pub(super) struct Part {
    pub heading: &'static str,
    pub note: String,
    pub bars: Vec<Bar>,
}

/// There are none without a game.
pub(super) fn parts(found: &Findings, forces: &[Force]) -> Vec<Part> {
    let parts = [
        Some(results(found)),
        values(found),
        mates(forces),
        Some(lengths(found)),
        Some(endings(found)),
    ];
    parts.into_iter().flatten().filter(|_| found.games() > 0).collect()
}

fn results(found: &Findings) -> Part {
    let bar = |(label, count): (&str, &u64)| {
        let Estimate { value, low, high } = found.share(*count);
        let [share, low, high] = [value, low, high].map(|share| 100.0 * share);
        let text = format!("{share:.0}% ({low:.0} to {high:.0})");
        Bar { label: label.to_owned(), length: share, interval: Some((low, high)), text }
    };
    Part {
        heading: "Results",
        note: format!(
            "Of {} games of the engine against itself{}, at about {} nodes a move, with 95% intervals.",
            found.games(),
            found.starts,
            found.pace.even
        ),
        bars: ["White wins", "Draws", "Black wins"]
            .into_iter()
            .zip(found.results.iter().rev())
            .map(bar)
            .collect(),
    }
}

fn values(found: &Findings) -> Option<Part> {
    let (unit, games) = (found.values.pieces.first()?, found.uneven_games);
    let bars = found.values.pieces.iter().enumerate().map(|(index, piece)| {
        let Estimate { value, low, high } = piece.worth;
        let interval = if index == 0 { String::new() } else { format!(" ({low:.1} to {high:.1})") };
        Bar {
            label: format!("{} ({})", piece.name, piece.symbol),
            length: value,
            interval: (index > 0).then_some((low, high)),
            text: format!("{value:.1}{interval}"),
        }
    });
    Some(Part {
        heading: "Piece values",
        note: format!(
            "Measured against the {}, from {games} more games with uneven material.",
            unit.name
        ),
        bars: bars.collect(),
    })
}

fn mates(forces: &[Force]) -> Option<Part> {
    let bar = |force: &Force| {
        let (length, ending) = (force.mates_in().unwrap_or(0).into(), force.ending.as_ref()?);
        let text = match force.mates_in() {
            Some(moves) => format!("mate in {moves}"),
            None if force.sometimes_mates() => format!("wins {:.0}%", 100.0 * ending.won),
            None => "cannot".to_owned(),
        };
        Some(Bar { label: force.name.clone(), length, interval: None, text })
    };
    let bars: Vec<_> = forces.iter().filter_map(bar).collect();
    let rest = if bars.len() < forces.len() { " There was no time for the others." } else { "" };
    (!bars.is_empty()).then(|| Part {
        heading: "Mating a bare king",
        note: format!(
            "The most moves that it takes with the king's help, worked out exactly.{rest}"
        ),
        bars,
    })
}

fn count_bar(found: &Findings, label: String, count: u64) -> Bar {
    let share = 100.0 * found.share(count).value;
    Bar { label, length: share, interval: None, text: format!("{share:.0}%") }
}

fn lengths(found: &Findings) -> Part {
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
    Part {
        heading: "Length",
        note: format!(
            "A typical game has {moves} moves, with {choices:.0} to choose from each time."
        ),
        bars: counts[..used].iter().enumerate().map(bar).collect(),
    }
}

fn endings(found: &Findings) -> Part {
    let bar = |&(reason, count): &(_, u64)| count_bar(found, ending_name(reason), count);
    Part {
        heading: "Endings",
        note: "With every claim of a draw granted.".to_owned(),
        bars: found.endings.iter().map(bar).collect(),
    }
}
