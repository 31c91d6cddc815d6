//! Boards and pieces as SVG. Needs the feature `svg`.
//!
//! ```
//! let game = rutland::Game::builtin("rutland")?;
//! assert!(rutland::drawing::Picture::of(&game).svg().starts_with("<svg"));
//! # Ok::<(), rutland::Error>(())
//! ```

mod board;
mod casting;
mod picture;
mod pieces;
mod sprites;

pub use self::picture::Picture;
pub(crate) use self::pieces::{Artwork, Face};
use crate::describe::Landmarks;
#[cfg(feature = "studio")]
use crate::{Rules, describe};

/// The side of a square, in the units of every drawing.
const UNIT: u32 = 100;
/// The pixels that a square takes unless the viewer decides otherwise.
const PIXELS: u32 = 56;

/// The board without pieces or coordinates, as White sees it.
#[cfg(feature = "studio")]
pub(crate) fn empty_board(rules: &Rules) -> String {
    document(
        rules.files().into(),
        rules.ranks().into(),
        &board::surface(rules, &describe::landmarks(rules)),
    )
}

/// The game's wall or duck, one square in size.
#[cfg(feature = "studio")]
pub(crate) fn wall(rules: &Rules) -> String {
    document(1, 1, &wall_shapes(&describe::landmarks(rules)))
}

/// All that is written on the pieces of `rules`.
#[cfg(feature = "studio")]
pub(crate) fn characters(rules: &crate::rules::RuleSet) -> String {
    let texts = rules.pieces.iter().filter_map(|piece| piece.character.as_ref());
    let all = texts.flat_map(|texts| &texts.0).flat_map(|text| text.chars());
    std::collections::BTreeSet::from_iter(all).into_iter().collect()
}

fn wall_shapes(landmarks: &Landmarks) -> String {
    sprites::shapes(if landmarks.wall == Some("duck") { "duck" } else { "wall" })
}

/// `body` as a file of `files` by `ranks` squares.
fn document(files: u32, ranks: u32, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" width=\"{}\" height=\"{}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-weight=\"bold\">\n{body}</svg>",
        files * UNIT,
        ranks * UNIT,
        files * PIXELS,
        ranks * PIXELS
    )
}

/// `text` as XML, less the characters that XML cannot hold.
fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Catalogue, Error, Game, Rules, Side};

    fn assert_all_differ(rules: &Rules) {
        let artwork = Artwork::new(rules);
        for face in [Face::Picture, Face::Character] {
            let mut seen = HashSet::new();
            for piece in rules.pieces(Side::White).chain(rules.pieces(Side::Black)) {
                assert!(seen.insert(artwork.image(&piece, face)), "{}: {piece:?}", rules.name());
            }
        }
    }

    #[test]
    fn no_two_pieces_of_a_built_in_game_look_alike() -> Result<(), Error> {
        let catalogue = Catalogue::new();
        for name in catalogue.names() {
            assert_all_differ(&catalogue.rules(name)?);
        }
        Ok(())
    }

    #[test]
    fn pieces_of_one_name_or_of_unknown_names_look_different() -> Result<(), Error> {
        assert_all_differ(&Rules::from_toml(
            r#"format = 1
            extends = "chess"
            pieces.A = { name = "rook", moves = "W" }
            pieces.C = { name = "snark", moves = "F" }
            pieces.D = { name = "snark", moves = "D" }"#,
        )?);
        Ok(())
    }

    #[test]
    fn a_picture_grows_by_a_rank_for_each_hand() -> Result<(), Error> {
        let mut game = Game::builtin("crazyhouse")?;
        assert!(Picture::of(&game).svg().contains("viewBox=\"0 0 800 800\""));
        for text in ["e4", "d5", "exd5"] {
            game.play(text)?;
        }
        assert!(Picture::of(&game).svg().contains("viewBox=\"0 0 800 1000\""));
        Ok(())
    }

    #[test]
    fn a_character_stays_text() -> Result<(), Error> {
        let rules = Rules::from_toml("format = 1\nextends = 'chess'\npieces.Q.character = '<'")?;
        let image = Artwork::new(&rules).image(&rules.piece("q")?, Face::Character);
        assert!(image.contains(">&lt;</text>"), "{image}");
        Ok(())
    }

    #[test]
    fn a_title_stays_text() -> Result<(), Error> {
        let rules = Rules::from_toml("format = 1\nextends = 'chess'\ntitle = '<b>&'")?;
        assert!(Picture::of(&Game::new(&rules)).svg().contains("<title>&lt;b&gt;&amp;</title>"));
        Ok(())
    }
}
