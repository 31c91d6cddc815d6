//! What a game counts as it goes on, in words.

use crate::{
    board::Side,
    game::{Game, on_width},
};

pub fn describe(game: &Game, side: Side) -> Vec<String> {
    let endings = &game.rules().set().endings;
    let (checks, count) = on_width!(&game.core, |core| {
        (core.position.state.checks[side], core.position.state.count)
    });
    let checks = endings
        .checks_to_win()
        .map(|needed| format!("{} of {needed} checks", needed.saturating_sub(checks)));
    let count = (count.limit > 0 && side == game.turn())
        .then(|| format!("count {} of {}", count.reached / 2, count.limit / 2));
    let tiebreak = endings.tiebreak.as_ref().filter(|rule| !rule.points.is_empty());
    let points =
        tiebreak.map(|rule| match on_width!(&game.core, |core| core.position.points(rule, side)) {
            1 => "1 point".to_owned(),
            points => format!("{points} points"),
        });
    [checks, points, count].into_iter().flatten().collect()
}
