//! Games that are over, or as good as over, before they begin.

use super::Findings;
use crate::{
    formats::places,
    game::{Game, Move, Rules},
    position::Reason,
};

/// The most moves that are generated. Only a game with thousands of first moves is not seen whole.
const BUDGET: usize = 4_000_000;

const HELP: &str = "change the start position, or the pieces' moves";

pub(super) fn check(rules: &Rules, findings: &mut Findings) {
    let mut game = Game::new(rules);
    let mover = game.turn();
    if let Some(outcome) = game.outcome() {
        let message = format!("the game is over before its first move ({})", outcome.describe());
        return findings.warn(&["start", "endings"], message, HELP);
    }
    if game.is_check() {
        findings.warn(&[], format!("{mover} is in check in the start position"), HELP);
    }
    let mut budget = BUDGET;
    if let Some((mv, reason)) = winning_move(&mut game, &mut budget) {
        let verb = if reason == Reason::Checkmate { "mates" } else { "wins" };
        let message = format!("{mover} {verb} in one from the start, with {}", name(&game, mv));
        let piece = game.mover(mv).and_then(|piece| rules.set().kind_of(piece.symbol()));
        let path = piece.map(|kind| places::of_piece(rules.set().piece(kind))).unwrap_or_default();
        let ending = if reason == Reason::Checkmate { "start" } else { "endings" };
        findings.warn(&["start", &format!("{path}.moves"), ending], message, HELP);
    } else if loses_at_once(&mut game, &mut budget) {
        findings.warn(&[], format!("{mover} loses at once, whatever the first move"), HELP);
    }
}

/// `mv` in SAN, and in coordinates.
fn name(game: &Game, mv: Move) -> String {
    format!("{} ({})", game.san(mv).unwrap_or_default(), game.uci(mv).unwrap_or_default())
}

/// What `ask` says after the legal move `mv`, unless the budget is spent.
fn after<T>(
    game: &mut Game,
    mv: Move,
    budget: &mut usize,
    ask: impl FnOnce(&mut Game, &mut usize) -> Option<T>,
) -> Option<T> {
    *budget = budget.checked_sub(1)?;
    game.play_move(mv).ok()?;
    *budget = budget.saturating_sub(game.legal_moves().len());
    let answer = ask(game, budget);
    game.undo();
    answer
}

fn winning_move(game: &mut Game, budget: &mut usize) -> Option<(Move, Reason)> {
    let (mover, moves) = (game.turn(), Vec::from_iter(game.legal_moves()));
    let wins =
        |game: &mut Game, _: &mut usize| game.outcome().filter(|it| it.winner() == Some(mover));
    moves.into_iter().find_map(|mv| Some((mv, after(game, mv, budget, wins)?.reason())))
}

/// Whether every move loses, or lets the other side win with its reply.
fn loses_at_once(game: &mut Game, budget: &mut usize) -> bool {
    let (mover, moves) = (game.turn(), Vec::from_iter(game.legal_moves()));
    let is_lost = |game: &mut Game, budget: &mut usize| match game.outcome() {
        Some(outcome) => (outcome.winner() == Some(!mover)).then_some(()),
        None if game.turn() == mover => None,
        None => winning_move(game, budget).map(drop),
    };
    moves.into_iter().all(|mv| after(game, mv, budget, is_lost).is_some())
}
