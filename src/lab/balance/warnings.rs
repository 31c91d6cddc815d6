//! What an inventor should be told of, in plain words.

use fastrand::Rng;

use super::{estimate::Estimate, findings::Findings, handicap::Handicaps, values};
use crate::{
    Analysis, Engine, Game, Limits, Piece, Score, Side, Square,
    lab::{budget::Run, starts::Starts},
};

/// With fewer games, a share is uncertain by more than ten points.
const FEWEST_GAMES: u64 = 100;
/// A side is favoured if its wins are for certain more than this share of the decided games.
const FAVOURED: f64 = 0.55;
const DRAWISH: f64 = 0.6;
/// Games are short if half of them end within this many moves.
const SHORT: usize = 12;
/// A piece is idle if it moves in less than this share of the games.
const IDLE: f64 = 0.02;
/// For the look at the start position: nodes, and the most of the time.
const NODES: u64 = 400_000;
const SHARE_OF_TIME: f64 = 0.25;
/// Of starts that are drawn, so many share those.
const SAMPLED_STARTS: u32 = 32;

pub(super) fn list(starts: &Starts, found: &Findings, forced_win: Option<String>) -> Vec<String> {
    let (start, _) = starts.next(&mut Rng::with_seed(0));
    let has_handicaps = Handicaps::new(&start).are_possible();
    let games = found.games();
    let sample = (games < FEWEST_GAMES).then(|| {
        format!("The sample is too small to trust: {games} of the {FEWEST_GAMES} games that it takes. Allow more time.")
    });
    let values = (has_handicaps && found.values.pieces.is_empty()).then(|| {
        "The pieces have no values: the sample is too small for that, or material matters little.".to_owned()
    });
    let guesses = found.values.lean_on_guesses.then(|| {
        "The games are too few to settle the piece values, which lean on an estimate from each piece's moves.".to_owned()
    });
    let warnings = [sample, forced_win, favourite(found), dullness(found), values, guesses];
    let mut warnings: Vec<_> = warnings.into_iter().flatten().collect();
    // What stands where is no flaw of a game in which that changes each time.
    if !starts.are_drawn() {
        warnings.extend(Side::BOTH.into_iter().filter_map(|side| undefended(&start, side)));
    }
    warnings.extend(idle_pieces(&start, starts, found));
    warnings
}

pub(super) fn forced_win(starts: &Starts, run: &Run) -> Option<String> {
    let mut engine = Engine::untrained();
    engine.set_platform(run.budget.platform.clone());
    let count = if starts.are_drawn() { SAMPLED_STARTS } else { 1 };
    let (nodes, mut random) = (NODES / u64::from(count), Rng::with_seed(run.budget.seed));
    let time = run.time_left().map(|time| time.mul_f64(SHARE_OF_TIME) / count);
    let limits = time.into_iter().fold(Limits::new().effort(nodes / 2).nodes(nodes), Limits::time);
    (0..count).take_while(|_| !run.is_over()).find_map(|_| {
        let (start, number) = starts.next(&mut random);
        let analysis = engine.search_with(&start, &limits, &run.budget.control, |_| {});
        let place = number.map_or(String::new(), |number| format!("Start {number}: "));
        Some(place + &decided(&start, &analysis)?)
    })
}

fn decided(start: &Game, analysis: &Analysis) -> Option<String> {
    match (analysis.score(), analysis.best_move()) {
        (_, None) => Some("The game is over before it starts.".to_owned()),
        (Score::Mate(moves @ 1..), Some(mv)) => {
            let (side, first) = (start.turn(), start.san(mv).ok()?);
            Some(format!("{side} has a forced win: mate in {moves}, starting with {first}."))
        }
        (Score::Mate(moves), _) => {
            Some(format!("{} has a forced win: mate in {}.", !start.turn(), -moves))
        }
        _ => None,
    }
}

fn favourite(found: &Findings) -> Option<String> {
    let [black, _, white] = found.results;
    let (side, wins) = if white >= black { (Side::White, white) } else { (Side::Black, black) };
    let low = Estimate::share(wins, white + black).low;
    let share = 100 * wins / found.games().max(1);
    (low > FAVOURED).then(|| format!("{side} is favoured, and wins {share}% of the games."))
}

fn dullness(found: &Findings) -> Option<String> {
    let Estimate { value: draws, low, .. } = found.share(found.results[1]);
    if low > DRAWISH {
        return Some(format!("{:.0}% of the games are drawn.", 100.0 * draws));
    }
    let moves = found.moves(0.5);
    (moves <= SHORT && found.games() > 0)
        .then(|| format!("Games are short: half of them are over by move {moves}."))
}

/// Pawns only, since the corner pieces of most games are undefended too, and safe.
fn undefended(start: &Game, side: Side) -> Option<String> {
    let (rules, set, setup) = (start.rules(), start.rules().set(), start.setup());
    let pawn = values::unit(rules).filter(|&kind| set.piece(kind).pawn)?;
    let own = || {
        setup.placement.pieces.iter().filter(|it| it.piece.is_piece() && it.piece.side() == side)
    };
    let defended: Vec<_> =
        own().flat_map(|it| start.attacks_from(it.square).iter().collect::<Vec<_>>()).collect();
    let bare = own().filter(|it| it.piece.kind() == pawn && !defended.contains(&it.square));
    let squares = names(bare.map(|it| it.square))?;
    Some(format!("{side} starts with an undefended {} on {squares}.", set.piece(pawn).name))
}

/// Kinds of which no piece of one side ever gets going.
fn idle_pieces(start: &Game, starts: &Starts, found: &Findings) -> Vec<String> {
    let (rules, games) = (start.rules(), found.games());
    let warning = |piece: Piece| {
        let moved = found.activity.get(&piece.to_string()).copied().unwrap_or(0);
        let squares =
            rules.squares().filter(|&square| start.piece_on(square).as_ref() == Some(&piece));
        let squares =
            names(squares).filter(|_| (moved as f64) < IDLE * games as f64 && games >= 10)?;
        let place = if starts.are_drawn() { String::new() } else { format!(" on {squares}") };
        let how = if moved == 0 { "never" } else { "hardly ever" };
        Some(format!("{}'s {}{place} {how} moves.", piece.side(), piece.name()))
    };
    Side::BOTH.into_iter().flat_map(|side| rules.pieces(side)).filter_map(warning).collect()
}

/// `a2, b2 and c2`; `None` for no squares.
fn names(squares: impl Iterator<Item = Square>) -> Option<String> {
    let names: Vec<_> = squares.map(|square| square.to_string()).collect();
    let (last, others) = names.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) })
}
