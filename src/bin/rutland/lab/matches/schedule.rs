//! Hands out the pairs of games to threads, and gathers the results.

use std::{
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
};

use rutland::Side;

use super::{
    entrant::Entrant,
    lineup::{Event, Lineup},
    openings::Openings,
    player::{Fault, Player},
    process::Patience,
    referee::{Board, Ending, Referee, seat},
};
use crate::failure::Result;

pub struct Schedule<'a> {
    pub entrants: &'a [Entrant; 2],
    pub lineup: &'a Lineup,
    pub openings: &'a Openings,
    pub referee: &'a Referee,
    pub patience: Patience,
    /// The events take turns, so a match that is cut short has about as many pairs of each.
    pub pairs: u64,
}

pub struct Finished {
    pub pair: u64,
    pub event: usize,
    /// The side of the first engine. It is White in the first game of each pair.
    pub first_side: Side,
    pub board: Board,
    pub ending: Ending,
}

impl Finished {
    /// Counted from 1.
    pub fn number(&self) -> u64 {
        2 * self.pair + seat(self.first_side) as u64 + 1
    }

    /// Which of the entrants played `side`.
    pub fn entrant(&self, side: Side) -> usize {
        usize::from(side != self.first_side)
    }
}

/// The running engines of one thread, in the order of the entrants.
type Table = [Option<Player>; 2];

impl Schedule<'_> {
    /// Plays until all games are over, the match is stopped, or `record` returns true or fails.
    pub fn play(&self, threads: u64, mut record: impl FnMut(Finished) -> Result<bool>) -> Result {
        let (next, (sender, results)) = (&AtomicU64::new(0), mpsc::channel());
        thread::scope(|scope| {
            for sender in vec![sender; threads.min(self.pairs) as usize] {
                scope.spawn(move || {
                    if let Err(failure) = self.work(next, &sender) {
                        let _ = sender.send(Err(failure));
                    }
                });
            }
            let mut verdicts = results.iter().map(|finished| record(finished?));
            let last = verdicts.find(|verdict| !matches!(verdict, Ok(false)));
            self.patience.is_stopped.store(true, Relaxed);
            last.transpose().map(drop)
        })
    }

    fn work(&self, next: &AtomicU64, results: &Sender<Result<Finished>>) -> Result {
        let (mut table, mut last_event) = (Table::default(), None);
        let count = self.lineup.events.len() as u64;
        while let pair = next.fetch_add(1, Relaxed)
            && pair < self.pairs
        {
            let index = (pair % count) as usize;
            // Not every engine can change its game, so each game gets new processes.
            if last_event.replace(index) != Some(index) {
                table = Table::default();
            }
            let event = &self.lineup.events[index];
            let opening = self.openings.pick(index, &event.rules, pair / count)?;
            for first_side in [Side::White, Side::Black] {
                let paces =
                    by_side(first_side, self.entrants.each_ref().map(|entrant| entrant.pace));
                let mut board = Board::new(&opening, paces)?;
                let Some(ending) = self.play_game(&mut table, event, first_side, &mut board) else {
                    return Ok(());
                };
                let finished = Finished { pair, event: index, first_side, board, ending };
                let offender = match finished.ending {
                    Ending::Forfeit { side, .. } => table[finished.entrant(side)].take(),
                    _ => None,
                };
                let _ = results.send(Ok(finished));
                drop(offender);
            }
        }
        Ok(())
    }

    /// `None` if the match was stopped first.
    fn play_game(
        &self,
        table: &mut Table,
        event: &Event,
        first_side: Side,
        board: &mut Board,
    ) -> Option<Ending> {
        let [first, second] = table;
        let ready = |slot, entrant: usize, side| {
            self.prepare(slot, &self.entrants[entrant], event)
                .map_err(|fault| Ending::by(side, fault))
        };
        match ready(first, 0, first_side)
            .and_then(|first| Ok([first, ready(second, 1, !first_side)?]))
        {
            Ok(players) => {
                self.referee.play(board, by_side(first_side, players), self.patience.timeout)
            }
            Err(ending) => ending,
        }
    }

    fn prepare<'p>(
        &self,
        slot: &'p mut Option<Player>,
        entrant: &Entrant,
        event: &Event,
    ) -> std::result::Result<&'p mut Player, Fault> {
        let player = match slot {
            Some(player) => player,
            None => {
                let player =
                    slot.insert(Player::start(entrant, event.file.as_deref(), self.patience)?);
                player.configure(entrant, event);
                player
            }
        };
        player.new_game()?;
        Ok(player)
    }
}

/// Puts what is in the order of the entrants in the order White, Black.
fn by_side<T>(first_side: Side, [first, second]: [T; 2]) -> [T; 2] {
    if first_side == Side::White { [first, second] } else { [second, first] }
}
