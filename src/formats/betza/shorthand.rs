//! Finds Betza notation for a list of capabilities.
//!
//! Likely terms are tried from the broadest down, and the Betza reader decides whether each says
//! only what the list says. So the result is right by construction, and short by the order.

use super::{Dialect, parse};
use crate::rules::{Capability, Capture, Leg, Stop};

const DIRECTIONS: [&str; 27] = [
    "", "f", "b", "l", "r", "v", "s", "fs", "bs", "vl", "vr", "fl", "fr", "bl", "br", "fh", "bh",
    "lh", "rh", "hl", "hr", "lf", "rf", "lb", "rb", "lv", "rv",
];

/// The Betza string for as many of `ways` as it can say, and the rest.
pub(crate) fn abbreviate(mut ways: Vec<Capability>) -> (String, Vec<Capability>) {
    let (mut text, mut rest) = (String::new(), Vec::new());
    while let Some(way) = ways.first() {
        let covers = |term: &String| {
            let said = parse(term, Dialect::XBoard).ok()?;
            (said.contains(way) && said.iter().all(|one| ways.contains(one)))
                .then(|| (term.clone(), said))
        };
        // `max_by_key` keeps the last of equals, and the plainest spelling comes first.
        match candidates(way).iter().rev().filter_map(covers).max_by_key(|(_, said)| said.len()) {
            Some((term, said)) => {
                ways.retain(|way| !said.contains(way));
                // A doubled letter would read as a rider.
                if text.ends_with(&term[..1]) {
                    text.push(' ');
                }
                text += &term;
            }
            None => rest.push(ways.remove(0)),
        }
    }
    (text, rest)
}

fn candidates(way: &Capability) -> Vec<String> {
    let mode = match way.capture {
        Capture::May => "",
        Capture::Never => "m",
        Capture::Must => "c",
    };
    let first = way.via.first().map_or(way.leg, |(leg, _)| *leg);
    let mut forms: Vec<(&str, &str, Vec<String>)> = Vec::new();
    match way.via[..] {
        [] if way.leg.min == 1 => forms.push(("", "", atoms(first))),
        [(_, Stop::Hurdle)] => forms.extend(["p", "g"].map(|hop| ("", hop, atoms(first)))),
        [(_, Stop::Empty)] => {
            forms.extend(["afs", "yafs", "as", "yas"].map(|bend| (bend, "", atoms(first))))
        }
        [(_, Stop::Victim)] => {
            forms.extend(["caf", "cab", "cyaf"].map(|bend| (bend, "", atoms(first))))
        }
        _ => {}
    }
    // A lone push reads better as a table than as a lame leap.
    if !way.via.is_empty() || way.capture != Capture::Never {
        forms.insert(0, ("", "n", ["D", "N", "A", "H", "C", "Z", "G"].map(str::to_owned).to_vec()));
    }
    let mut terms = Vec::new();
    for (legs, manner, atoms) in forms {
        for atom in atoms {
            terms.extend(
                DIRECTIONS.map(|direction| format!("{direction}{legs}{mode}{manner}{atom}")),
            );
        }
    }
    terms
}

/// The atoms, with their range, that include `leg`.
fn atoms(leg: Leg) -> Vec<String> {
    let short = leg.step.right.unsigned_abs().min(leg.step.forward.unsigned_abs());
    let letters: &[(char, &str)] = match (leg.step.length(), short) {
        (1, 0) => &[('W', "R"), ('K', "Q")],
        (1, 1) => &[('F', "B"), ('K', "Q")],
        (2, 0) => &[('D', "DD")],
        (2, 1) => &[('N', "NN")],
        (2, 2) => &[('A', "AA")],
        (3, 0) => &[('H', "HH")],
        (3, 1) => &[('C', "CC")],
        (3, 2) => &[('Z', "ZZ")],
        (3, 3) => &[('G', "GG")],
        _ => &[],
    };
    let spell = |&(leaper, rider): &(char, &str)| match leg.max {
        1 => leaper.to_string(),
        Leg::UNLIMITED => rider.to_owned(),
        range => format!("{}{range}", &rider[..1]),
    };
    letters.iter().map(spell).collect()
}
