//! Plays one game between two engines, and says how it ended.

use std::time::Duration;

use clap::value_parser;
use rutland::{Game, Outcome, Score, Side};

use super::{
    pace::{Clock, Pace},
    player::{Fault, Offence, Player, Reply},
};
use crate::{failure::Result, wording};

#[derive(clap::Args)]
pub struct Referee {
    /// Call a game drawn after N moves of each engine
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u16).range(1..=20_000))]
    max_moves: u16,
    /// Let an engine overstep its clock by MS milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    margin: u32,
    /// Call a game won once both engines see one side CP centipawns ahead
    #[arg(long, value_name = "CP", value_parser = value_parser!(i32).range(1..))]
    win_score: Option<i32>,
    /// ...for N moves each
    #[arg(long, value_name = "N", default_value_t = 3, requires = "win_score", value_parser = value_parser!(u16).range(1..))]
    win_moves: u16,
    /// Call a game drawn once both engines see it within CP centipawns of level
    #[arg(long, value_name = "CP", value_parser = value_parser!(i32).range(0..))]
    draw_score: Option<i32>,
    /// ...for N moves each
    #[arg(long, value_name = "N", default_value_t = 8, requires = "draw_score", value_parser = value_parser!(u16).range(1..))]
    draw_moves: u16,
    /// ...but not before each has made N moves
    #[arg(long, value_name = "N", default_value_t = 40, requires = "draw_score")]
    draw_after: u16,
}

pub enum Ending {
    Rules(Outcome),
    MoveCap,
    /// The engines agree on the winner, or on a draw.
    Scores(Option<Side>),
    Forfeit {
        side: Side,
        offence: Offence,
        detail: String,
    },
}

impl Ending {
    /// The forfeit of `side`, unless the fault is only that the match was stopped.
    pub fn by(side: Side, fault: Fault) -> Option<Self> {
        match fault {
            Fault::Offence(offence, detail) => Some(Self::Forfeit { side, offence, detail }),
            Fault::Stopped => None,
        }
    }

    pub fn winner(&self) -> Option<Side> {
        match *self {
            Self::Rules(outcome) => outcome.winner(),
            Self::MoveCap => None,
            Self::Scores(winner) => winner,
            Self::Forfeit { side, .. } => Some(!side),
        }
    }
}

/// One move of an engine's.
pub struct Turn {
    pub side: Side,
    pub reply: Reply,
    pub clock: Option<Duration>,
}

/// A game under way.
pub struct Board {
    pub game: Game,
    /// The moves after the opening.
    pub turns: Vec<Turn>,
    /// White's, then Black's.
    paces: [Pace; 2],
    clocks: [Option<Clock>; 2],
    /// The UCI command that sets up `game`.
    position: String,
}

pub fn seat(side: Side) -> usize {
    usize::from(side == Side::Black)
}

impl Board {
    pub fn new(opening: &Game, paces: [Pace; 2]) -> Result<Self> {
        let mut start = opening.clone();
        while start.undo().is_some() {}
        let mut position = match start.fen() {
            fen if fen == Game::new(start.rules()).fen() => "position startpos".to_owned(),
            fen => format!("position fen {fen}"),
        };
        let moves = wording::line(&start, &opening.history().collect::<Vec<_>>(), Game::uci)?;
        if !moves.is_empty() {
            position += &format!(" moves {}", moves.join(" "));
        }
        let clocks = paces.map(|pace| pace.tc.map(Clock::new));
        Ok(Self { game: opening.clone(), turns: Vec::new(), paces, clocks, position })
    }

    fn go(&self) -> String {
        let (mover, mut go) = (seat(self.game.turn()), "go".to_owned());
        if let Some(own) = &self.clocks[mover] {
            for (clock, initial) in self.clocks.iter().zip(['w', 'b']) {
                go += &clock.as_ref().unwrap_or(own).arguments(initial);
            }
            go.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
        }
        go + &self.paces[mover].arguments()
    }

    fn play(&mut self, reply: Reply) -> std::result::Result<(), rutland::Error> {
        let (side, mv) = (self.game.turn(), self.game.parse_move(&reply.text)?);
        let keyword = if self.game.history().len() == 0 { " moves " } else { " " };
        self.position.extend([keyword, &self.game.uci(mv)?]);
        self.game.play_move(mv)?;
        let clock = self.clocks[seat(side)].as_mut().map(|clock| {
            clock.press(reply.time);
            clock.remaining
        });
        self.turns.push(Turn { side, reply, clock });
        Ok(())
    }
}

impl Referee {
    /// Plays the game out between White and Black. `None` if the match was stopped first.
    pub fn play(
        &self,
        board: &mut Board,
        players: [&mut Player; 2],
        timeout: Duration,
    ) -> Option<Ending> {
        loop {
            if let Some(ending) = self.judge(board) {
                return Some(ending);
            }
            let side = board.game.turn();
            if let Err(fault) = self.take_turn(board, players[seat(side)], timeout) {
                return Ending::by(side, fault);
            }
        }
    }

    fn take_turn(
        &self,
        board: &mut Board,
        player: &mut Player,
        timeout: Duration,
    ) -> std::result::Result<(), Fault> {
        let mover = seat(board.game.turn());
        let remaining = board.clocks[mover].as_ref().map(|clock| clock.remaining);
        let milliseconds = |count: u32| Duration::from_millis(count.into());
        let allowed = match remaining {
            Some(remaining) => remaining + milliseconds(self.margin),
            None => timeout + milliseconds(board.paces[mover].movetime.unwrap_or(0)),
        };
        player.set_up(&board.position)?;
        let reply =
            player.think(&board.go(), allowed).map_err(|fault| match (fault, remaining) {
                (Fault::Offence(Offence::Hang, _), Some(remaining)) => {
                    let left = remaining.as_secs_f64();
                    player.fault(
                        Offence::Time,
                        &format!("ran out of time, having had {left:.3} s left"),
                    )
                }
                (fault, _) => fault,
            })?;
        let text: String = reply.text.escape_debug().take(40).collect();
        board.play(reply).map_err(|_| {
            let what = format!("played `{text}`, which is not legal in {}", board.game.fen());
            player.fault(Offence::IllegalMove, &what)
        })
    }

    /// Every claim is granted at once.
    fn judge(&self, board: &Board) -> Option<Ending> {
        if let Some(outcome) = board.game.outcome() {
            return Some(Ending::Rules(outcome));
        }
        let (turns, plies) = (&board.turns, |moves: u16| 2 * usize::from(moves));
        let agree = |moves: u16, test: &dyn Fn(i64) -> bool| {
            let recent = turns.len().checked_sub(plies(moves)).map(|start| &turns[start..]);
            recent
                .is_some_and(|recent| recent.iter().all(|turn| white_lead(turn).is_some_and(test)))
        };
        for (side, sign) in [(Side::White, 1), (Side::Black, -1)] {
            if let Some(least) = self.win_score
                && agree(self.win_moves, &|lead| lead * sign >= least.into())
            {
                return Some(Ending::Scores(Some(side)));
            }
        }
        if let Some(most) = self.draw_score
            && turns.len() >= plies(self.draw_after)
            && agree(self.draw_moves, &|lead| lead.abs() <= most.into())
        {
            return Some(Ending::Scores(None));
        }
        (turns.len() >= plies(self.max_moves)).then_some(Ending::MoveCap)
    }
}

/// How many centipawns the mover saw White ahead.
fn white_lead(turn: &Turn) -> Option<i64> {
    let lead = match turn.reply.score? {
        Score::Centipawns(centipawns) => centipawns.into(),
        Score::Mate(1..) => i64::MAX,
        Score::Mate(_) => -i64::MAX,
    };
    Some(if turn.side == Side::White { lead } else { -lead })
}
