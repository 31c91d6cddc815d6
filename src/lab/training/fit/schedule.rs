//! How far each step of a fit moves the weights.

use super::{Design, adam::Step};

/// How one stage of a fit moves the weights.
#[derive(Clone, Copy)]
struct Pace {
    /// The size of its first step. That falls to 0 by its last.
    rate: f32,
    /// As in a [`Step`]. The positions of a game share its outcome, so without a strong pull or lessons
    /// a network learns games by heart.
    decay: [f32; 2],
}

/// The lessons, and then the games.
pub(super) struct Schedule {
    lessons: Pace,
    games: Pace,
    /// How often each searched position is seen.
    pub epochs: usize,
}

impl Schedule {
    /// A network that has learnt something is moved less.
    pub fn of(design: Design, is_new: bool) -> Self {
        let (epochs, rate, decay) = match (design.stands_alone, is_new) {
            (false, true) => (8, 0.002, [10.0, 1.0]),
            (false, false) => (4, 0.001, [20.0, 2.0]),
            (true, _) => (2, 0.0005, [1.0, 0.1]),
        };
        let lessons = Pace { rate: if is_new { 0.003 } else { 0.001 }, decay: [0.1, 0.02] };
        Self { lessons, games: Pace { rate, decay }, epochs }
    }

    /// The step that follows so many of `all`, of which the first are `lessons`.
    pub fn step(&self, done: usize, [lessons, all]: [usize; 2]) -> Step {
        let (pace, share) = match done.checked_sub(lessons) {
            None => (self.lessons, done as f32 / lessons as f32),
            Some(done) => (self.games, done as f32 / (all - lessons) as f32),
        };
        Step { number: done + 1, rate: pace.rate * (1.0 - share), decay: pace.decay }
    }
}
