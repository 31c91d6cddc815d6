//! The one game loop, under matches, balance studies and training, and the players that it asks.

mod clock;
mod engines;
mod player;
mod referee;

pub use self::{
    clock::{Clock, TimeControl},
    engines::EnginePlayer,
    player::{Fault, MoveRequest, Offence, Player, Reply},
    referee::Adjudication,
};
pub(super) use self::{
    engines::{Searcher, centipawns, for_white},
    referee::{Ending, Played, PlayedMove, Referee},
};
