//! One game of a study, played to its real end.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    Engine, Game, Limits, Move, Reason, Side, Square,
    game::on_width,
    lab::selfplay::{centipawns, result, think},
    rules::Piece,
};

/// For each move of a game from the start, and of one with uneven material.
const EVEN_NODES: u64 = 1_500;
const UNEVEN_NODES: u64 = 300;
/// In the first half-moves, any of the best few that is nearly as good as the best may be played.
const OPENING: usize = 8;
const CANDIDATES: usize = 4;
const NEARLY: i32 = 60;
/// A side that leads by this much searches more as it fails to make progress, so that it can mate.
const WINNING: i32 = 400;
/// A game that lasts this many half-moves is a draw.
const LONGEST: usize = 600;

/// The material over some half-moves in a row.
pub(super) struct Stretch {
    /// For each kind, White's pieces less Black's, in hand too.
    pub lead: Vec<i8>,
    pub plies: usize,
}

pub(super) struct Trial {
    /// White's half-points.
    pub result: u8,
    pub reason: Option<Reason>,
    pub plies: usize,
    /// The legal moves of all its positions.
    pub choices: usize,
    /// The squares that a piece left before any other came there.
    pub moved: BTreeSet<Square>,
    pub stretches: Vec<Stretch>,
}

/// It goes by the rules alone, so that every game is measured alike.
pub(super) struct Player(Engine);

impl Player {
    pub fn new() -> Self {
        Self(Engine::light(None))
    }

    /// A quick opinion, for White.
    pub fn glance(&mut self, game: &Game) -> Option<i32> {
        think(&mut self.0, game, UNEVEN_NODES).map(|(_, score)| score)
    }

    pub fn play_even(&mut self, game: Game, random: &mut Rng) -> Trial {
        self.play(game, EVEN_NODES, OPENING, random)
    }

    pub fn play_uneven(&mut self, game: Game, random: &mut Rng) -> Trial {
        self.play(game, UNEVEN_NODES, 2, random)
    }

    fn play(&mut self, mut game: Game, nodes: u64, opening: usize, random: &mut Rng) -> Trial {
        self.0.clear();
        let (mut choices, mut stretches, mut score) = (0, Vec::<Stretch>::new(), 0i32);
        let (mut moved, mut entered) = (BTreeSet::new(), BTreeSet::new());
        while game.outcome().is_none() && game.history().len() < LONGEST {
            let lead = lead(&game);
            match stretches.last_mut().filter(|stretch| stretch.lead == lead) {
                Some(stretch) => stretch.plies += 1,
                None => stretches.push(Stretch { lead, plies: 1 }),
            }
            choices += game.legal_moves().len();
            let idle = on_width!(&game.core, |core| core.position.state.clock.min(100));
            let boost = if score.abs() >= WINNING { 1 + u64::from(idle) / 3 } else { 1 };
            let choice = match game.history().len() < opening {
                true => self.vary(&game, nodes, random).map(|mv| (mv, 0)),
                false => think(&mut self.0, &game, random.u64(nodes / 2..nodes * 3 / 2) * boost),
            };
            let Some((mv, new_score)) = choice else { break };
            let origins = mv.from().into_iter().chain(mv.partner().map(|(from, _)| from));
            moved.extend(origins.filter(|square| !entered.contains(square)));
            entered.extend(mv.to());
            game.play_move(mv).expect("a legal move");
            score = new_score;
        }
        let (reason, plies) =
            (game.outcome().map(|outcome| outcome.reason()), game.history().len());
        Trial { result: result(&game).unwrap_or(1), reason, plies, choices, moved, stretches }
    }

    fn vary(&mut self, game: &Game, nodes: u64, random: &mut Rng) -> Option<Move> {
        let analysis = self.0.search(game, &Limits::new().effort(2 * nodes).lines(CANDIDATES));
        let least = centipawns(analysis.score()) - NEARLY;
        let good = analysis.lines.iter().take_while(|line| centipawns(line.score) >= least).count();
        analysis.lines[random.usize(..good)].moves.first().copied()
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
