//! The board itself.

use super::{UNIT, sprites};
use crate::{BoardStyle, Rules, Square, describe::Landmarks};

const LIGHT: &str = "#eedcbb";
const DARK: &str = "#b58c66";
const WOOD: &str = "#e2bc7c";
const INK: &str = "#5c4326";

/// The top left corner of `square`.
fn corner(rules: &Rules, square: Square) -> (u32, u32) {
    (u32::from(square.file()) * UNIT, u32::from(rules.ranks() - 1 - square.rank()) * UNIT)
}

/// `shapes`, moved from the origin to `square`.
pub fn on(rules: &Rules, square: Square, shapes: &str) -> String {
    let (x, y) = corner(rules, square);
    format!("<g transform=\"translate({x} {y})\">{shapes}</g>\n")
}

pub fn surface(rules: &Rules, landmarks: &Landmarks) -> String {
    let all = outlines(rules, rules.squares());
    let ground = match rules.board_style() {
        BoardStyle::Lines => filled(&all, WOOD) + &inked(&lines(rules, landmarks)),
        BoardStyle::Plain | BoardStyle::Wedges => filled(&all, WOOD) + &inked(&all),
        _ => {
            let dark = rules.squares().filter(|at| (at.file() + at.rank()).is_multiple_of(2));
            filled(&all, LIGHT) + &filled(&outlines(rules, dark), DARK)
        }
    };
    let goals = landmarks.goals.iter().map(|square| on(rules, square, &sprites::shapes("goal")));
    ground + &goals.collect::<String>()
}

fn outlines(rules: &Rules, squares: impl Iterator<Item = Square>) -> String {
    let outline = |(x, y)| format!("M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z");
    squares.map(|square| outline(corner(rules, square))).collect()
}

/// The lines between neighbours, of which only the outermost cross a river, and across palaces.
fn lines(rules: &Rules, landmarks: &Landmarks) -> String {
    let is_river = |at: Square| {
        landmarks.river == Some(at.rank() + 1) && (1..rules.files() - 1).contains(&at.file())
    };
    let neighbours = rules.squares().flat_map(|at| {
        let above = Square::new(at.file(), at.rank() + 1).filter(|_| !is_river(at));
        [(Some(at), Square::new(at.file() + 1, at.rank())), (Some(at), above)]
    });
    let diagonals = landmarks.palaces.iter().flat_map(|&(low, high)| {
        let others = (Square::new(low.file(), high.rank()), Square::new(high.file(), low.rank()));
        [(Some(low), Some(high)), others]
    });
    let centre = |square: Option<Square>| {
        let (x, y) = corner(rules, square.filter(|&at| rules.has_square(at))?);
        Some(format!("{} {}", x + UNIT / 2, y + UNIT / 2))
    };
    let line = |(from, to)| Some(format!("M{}L{}", centre(from)?, centre(to)?));
    neighbours.chain(diagonals).filter_map(line).collect()
}

fn filled(path: &str, colour: &str) -> String {
    format!("<path fill=\"{colour}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>\n")
}

fn inked(path: &str) -> String {
    format!(
        "<path fill=\"none\" stroke=\"{INK}\" stroke-width=\"2\" stroke-linecap=\"round\" \
         d=\"{path}\"/>\n"
    )
}

/// Each file's letter on its lowest square, and each rank's number on its leftmost.
pub fn coordinates(rules: &Rules) -> String {
    let label = |square: Square, (right, down), text: &str| {
        let (x, y) = corner(rules, square);
        format!("<text x=\"{}\" y=\"{}\">{text}</text>", x + right, y + down)
    };
    let files = (0..rules.files()).filter_map(|file| rules.squares().find(|at| at.file() == file));
    let ranks = (0..rules.ranks()).filter_map(|rank| rules.squares().find(|at| at.rank() == rank));
    let labels: String = files
        .map(|square| label(square, (85, 95), &square.to_string()[..1]))
        .chain(ranks.map(|square| label(square, (3, 18), &square.to_string()[1..])))
        .collect();
    format!("<g font-size=\"17\" fill=\"{INK}\">{labels}</g>\n")
}
