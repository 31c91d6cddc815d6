//! Pieces in their side's colours: figures, or discs or wedges that bear one.

use std::collections::HashMap;

use super::{
    casting::{self, Look},
    document, sprites,
};
use crate::{BoardStyle, Piece, Rules, Side};

/// The looks of a game's pieces. No two get the same.
pub struct Artwork {
    style: BoardStyle,
    /// By symbol.
    looks: HashMap<String, Look>,
}

/// The colours of a drawing.
#[derive(Clone, Copy)]
struct Paint {
    fill: &'static str,
    outline: &'static str,
    detail: &'static str,
}

const WHITE: Paint = Paint { fill: "#fff", outline: "#1c1a17", detail: "#1c1a17" };
const BLACK: Paint = Paint { fill: "#302d2a", outline: "#0d0c0b", detail: "#e9e4da" };
const IVORY: Paint = Paint { fill: "#fdf5e0", outline: "#5c4326", detail: "#b3261a" };
const EBONY: Paint = Paint { fill: "#38322b", outline: "#14110e", detail: "#cfc5b0" };

impl Paint {
    /// A silhouette in `colour` on a tile of this paint.
    fn inlay(self, colour: &'static str) -> Self {
        Self { fill: colour, outline: colour, detail: self.fill }
    }

    fn apply(self, shapes: &str) -> String {
        let Self { fill, outline, detail } = self;
        format!(
            "<g fill=\"{fill}\" stroke=\"{outline}\" color=\"{detail}\" stroke-width=\"3\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">{shapes}</g>"
        )
    }
}

/// A wedge that has been turned over shows red.
fn is_red(style: BoardStyle, symbol: &str) -> bool {
    style == BoardStyle::Wedges && symbol.starts_with('+')
}

impl Artwork {
    /// The looks of the pieces of `rules`.
    pub fn new(rules: &Rules) -> Self {
        let style = rules.board_style();
        Self { style, looks: casting::cast(rules, |symbol| is_red(style, symbol)) }
    }

    /// `piece` as a file of its own. A piece of another game may get a plain shield.
    #[cfg(any(test, feature = "studio"))]
    pub fn image(&self, piece: &Piece) -> String {
        document(1, 1, &self.shapes(piece))
    }

    /// `piece` on the square at the origin, as White sees it.
    pub(super) fn shapes(&self, piece: &Piece) -> String {
        let (figure, is_white) = (self.figure(piece.symbol()), piece.side() == Side::White);
        let (tile, place) = match self.style {
            BoardStyle::Lines => ("disc", "translate(17 17) scale(.66)"),
            BoardStyle::Wedges => ("wedge", "translate(14 19) scale(.72)"),
            _ => return (if is_white { WHITE } else { BLACK }).apply(&figure),
        };
        let (paint, ink) = match (is_white, is_red(self.style, piece.symbol())) {
            (true, false) if self.style == BoardStyle::Wedges => (IVORY, "#2b251e"),
            (true, _) => (IVORY, IVORY.detail),
            (false, false) => (EBONY, IVORY.fill),
            (false, true) => (EBONY, "#ff8a70"),
        };
        let figure = transformed(place, &paint.inlay(ink).apply(&figure));
        let shapes = paint.apply(&sprites::shapes(tile)) + &figure;
        match self.style == BoardStyle::Wedges && !is_white {
            true => transformed("rotate(180 50 50)", &shapes),
            false => shapes,
        }
    }

    fn figure(&self, symbol: &str) -> String {
        match self.looks.get(symbol).copied().unwrap_or(Look::Lettered) {
            Look::Own(id) => sprites::shapes(id),
            Look::Badged(id) => {
                sprites::shapes(id) + &sprites::shapes("badge") + &letters(symbol, (77, 74), 26)
            }
            Look::Lettered => sprites::shapes("shield") + &letters(symbol, (50, 42), 42),
        }
    }
}

fn transformed(transform: &str, shapes: &str) -> String {
    format!("<g transform=\"{transform}\">{shapes}</g>")
}

/// `symbol`, which needs no escaping, centred on a point. One letter would be `size` high.
fn letters(symbol: &str, (x, y): (usize, usize), size: usize) -> String {
    let size = size * 3 / (symbol.len() * 3 / 2 + 2);
    format!(
        "<text x=\"{x}\" y=\"{}\" font-size=\"{size}\" text-anchor=\"middle\" \
         fill=\"currentColor\" stroke=\"none\">{symbol}</text>",
        y + size * 9 / 25
    )
}
