//! One game of a study, played to its real end.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::handicap::Handicaps;
use crate::{
    Game, Limits, Reason, Side, Square,
    game::on_width,
    lab::{
        budget::Run,
        play::{
            Adjudication, Ending, Fault, MoveRequest, Player, Referee, Reply, Searcher, centipawns,
            for_white,
        },
    },
    rules::Piece,
};

/// In the first half-moves, any of the best few that is nearly as good as the best may be played.
const EVEN_OPENING: usize = 8;
const UNEVEN_OPENING: usize = 2;
const CANDIDATES: usize = 4;
const NEARLY: i32 = 60;
/// A side that leads by this much searches more as it fails to make progress, so that it can mate.
const WINNING: i32 = 400;

/// The material over some half-moves in a row.
pub(super) struct Stretch {
    /// For each kind, White's pieces less Black's, in hand too.
    pub lead: Vec<i8>,
    pub plies: usize,
}

#[derive(Default)]
pub(super) struct Trial {
    /// White's half-points.
    pub result: u8,
    pub reason: Option<Reason>,
    pub plies: usize,
    /// The legal moves of all its positions.
    pub choices: usize,
    /// The symbols of the pieces that left the squares on which they started.
    pub moved: BTreeSet<String>,
    pub stretches: Vec<Stretch>,
}

/// A game from `start`. `None` if `run` ended first.
pub(super) fn even(
    start: Game,
    searcher: &mut Searcher,
    random: &mut Rng,
    run: &Run,
) -> Option<Trial> {
    Observer::new(searcher, EVEN_OPENING, random).play(start, run)
}

/// A game in which each side lacks some pieces. `None` if there is no such start, or `run` ended first.
pub(super) fn uneven(
    handicaps: &Handicaps,
    searcher: &mut Searcher,
    random: &mut Rng,
    run: &Run,
) -> Option<Trial> {
    if run.is_over() {
        return None;
    }
    let mut score = |game: &Game| {
        let analysis = searcher.search(game, Limits::new().effort(searcher.nodes), run);
        for_white(analysis.score(), game.turn())
    };
    let start = handicaps.draw(&mut score, random)?;
    Observer::new(searcher, UNEVEN_OPENING, random).play(start, run)
}

/// Plays both sides of one game, and takes notes.
struct Observer<'a> {
    searcher: &'a mut Searcher,
    /// In half-moves.
    opening: usize,
    random: &'a mut Rng,
    trial: Trial,
    /// The squares that a piece has moved to.
    entered: BTreeSet<Square>,
    is_decided: bool,
}

impl<'a> Observer<'a> {
    fn new(searcher: &'a mut Searcher, opening: usize, random: &'a mut Rng) -> Self {
        let (trial, entered) = Default::default();
        Self { searcher, opening, random, trial, entered, is_decided: false }
    }

    fn play(mut self, start: Game, run: &Run) -> Option<Trial> {
        let played = Referee::untimed(run, Adjudication::new()).play(start, &mut [&mut self]);
        let reason = match played.ending {
            Ending::Stopped => return None,
            Ending::Rules(outcome) => Some(outcome.reason()),
            _ => None,
        };
        let result = played.ending.half_points(Side::White);
        Some(Trial { result, reason, plies: played.moves.len(), ..self.trial })
    }

    fn vary(&mut self, game: &Game, run: &Run) -> Result<Reply, Fault> {
        let limits = Limits::new().effort(2 * self.searcher.nodes).lines(CANDIDATES);
        let analysis = self.searcher.search(game, limits, run);
        let least = centipawns(analysis.score()) - NEARLY;
        let good = analysis.lines.iter().take_while(|line| centipawns(line.score) >= least).count();
        let line = &analysis.lines[self.random.usize(..good)];
        line.moves.first().map(|&mv| Reply::new(mv)).ok_or(Fault::Stopped)
    }

    fn think(&mut self, game: &Game, run: &Run) -> Result<Reply, Fault> {
        let idle = on_width!(&game.core, |core| core.position.state.clock.min(100));
        let boost = if self.is_decided { 1 + u64::from(idle) / 3 } else { 1 };
        let nodes = self.random.u64(self.searcher.nodes / 2..self.searcher.nodes * 3 / 2) * boost;
        let analysis = self.searcher.search(game, Limits::new().effort(nodes), run);
        self.is_decided = centipawns(analysis.score()).abs() >= WINNING;
        Reply::of(&analysis)
    }
}

impl Player for Observer<'_> {
    fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.searcher.new_game(opening)
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        let game = request.game();
        let reply = match game.history().len() < self.opening {
            true => self.vary(game, request.run)?,
            false => self.think(game, request.run)?,
        };
        let (trial, lead, mv) = (&mut self.trial, lead(game), reply.chosen);
        match trial.stretches.last_mut().filter(|stretch| stretch.lead == lead) {
            Some(stretch) => stretch.plies += 1,
            None => trial.stretches.push(Stretch { lead, plies: 1 }),
        }
        trial.choices += game.legal_moves().len();
        let origins = mv.from().into_iter().chain(mv.partner().map(|(from, _)| from));
        let homes = origins.filter(|square| !self.entered.contains(square));
        trial.moved.extend(homes.filter_map(|square| Some(game.piece_on(square)?.to_string())));
        self.entered.extend(mv.to());
        Ok(reply)
    }
}

fn lead(game: &Game) -> Vec<i8> {
    let count = |piece| {
        on_width!(&game.core, |core| crate::board::Bits::count(core.position.board.of(piece))
            + core.position.held.count(piece))
    };
    let lead = |kind| {
        count(Piece::new(Side::White, kind)) as i32 - count(Piece::new(Side::Black, kind)) as i32
    };
    game.rules().set().kinds().map(|kind| lead(kind).clamp(-99, 99) as i8).collect()
}
