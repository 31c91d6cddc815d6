//! How long to think.

use std::time::Duration;

use super::{Control, Limits, Platform};

/// The moves that a clock without a refill is assumed to have to last.
const MOVES_AHEAD: u32 = 30;
/// How far past its share a move may run before it is cut off.
const OVERRUN: u32 = 4;
/// The most of the clock that one move may use. The increment comes only after the move.
const MOST_OF_CLOCK: f64 = 0.5;
/// The increment is spent in full only while the clock holds this many, which keeps a reserve for lag.
const RESERVE: u32 = 12;
/// The last of the clock is hardly touched, since the system may hold a thread up for so long.
const STALL: Duration = Duration::from_millis(50);
/// A new depth takes about as long as all before it, so none starts after this much of the share.
const LAST_START: f64 = 0.7;

/// The most that `limits` could let one move take.
pub(super) fn longest_move(limits: &Limits) -> Duration {
    let on_clock =
        limits.clock.map(|it| it.remaining.mul_f64(MOST_OF_CLOCK).saturating_add(it.byoyomi));
    on_clock.into_iter().chain(limits.time).min().unwrap_or(Duration::MAX)
}

#[derive(Clone)]
pub(super) struct Timer<'c> {
    control: &'c Control,
    platform: &'c dyn Platform,
    started: Duration,
    /// When our own clock started, which is later than `started` after pondering.
    clock_started: Duration,
    /// What a typical move may take.
    share: Option<Duration>,
    /// What any move takes on top of that.
    byoyomi: Duration,
    deadline: Option<Duration>,
}

impl<'c> Timer<'c> {
    pub fn new(
        limits: &Limits,
        control: &'c Control,
        platform: &'c dyn Platform,
        started: Duration,
    ) -> Self {
        let mut timer = Self {
            control,
            platform,
            started,
            clock_started: started,
            share: None,
            byoyomi: Duration::ZERO,
            deadline: limits.time,
        };
        if let Some(clock) = limits.clock {
            let moves = clock.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.clamp(1, MOVES_AHEAD));
            let most = clock.remaining.mul_f64(MOST_OF_CLOCK);
            let spare = clock.remaining.saturating_sub(STALL).max(clock.remaining / 8);
            let income = (clock.increment / 4 * 3).min(spare / RESERVE / 2);
            let share = (spare / moves).saturating_add(income).min(most);
            let deadline = share.saturating_mul(OVERRUN).saturating_add(clock.byoyomi);
            (timer.share, timer.byoyomi) = (Some(share), clock.byoyomi);
            timer.deadline = Some(deadline.min(longest_move(limits)));
        }
        timer
    }

    pub fn elapsed(&self) -> Duration {
        self.platform.now().saturating_sub(self.started)
    }

    pub fn is_past_deadline(&mut self) -> bool {
        if self.control.is_pondering() {
            self.clock_started = self.platform.now();
            return false;
        }
        self.deadline.is_some_and(|deadline| {
            self.platform.now().saturating_sub(self.clock_started) >= deadline
        })
    }

    /// Whether to stop between depths. `urgency` scales the share: above 1 while the choice is open.
    pub fn has_used_share(&self, urgency: f64) -> bool {
        !self.control.is_pondering()
            && self.share.is_some_and(|share| {
                let due = self.byoyomi.as_secs_f64() + share.as_secs_f64() * LAST_START * urgency;
                self.elapsed().as_secs_f64() >= due
            })
    }
}
