//! Runs searches beside the thread that reads commands.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use crate::{
    engine::{Analysis, Control, Engine, Limits},
    game::Game,
};

pub(super) struct Task {
    pub limits: Limits,
    /// No move may be given before the search is stopped.
    pub is_infinite: bool,
    /// Some limit will end the search.
    pub is_limited: bool,
    pub is_pondering: bool,
}

#[derive(Default)]
pub(super) struct Searcher {
    /// Lent to the running search, if there is one.
    engine: Option<Engine>,
    running: Option<Running>,
}

struct Running {
    thread: JoinHandle<Engine>,
    control: Control,
    /// Only `stop` can end it.
    is_endless: bool,
    /// Set before the client hears the result, which is before the thread ends.
    is_over: Arc<AtomicBool>,
}

impl Searcher {
    /// The engine, once any search has finished.
    pub fn engine(&mut self) -> &mut Engine {
        self.finish();
        self.engine.get_or_insert_default()
    }

    /// Does now what a search of `game` would do first, unless one is under way.
    pub fn prepare(&mut self, game: Option<&Game>) {
        let is_idle = self.running.as_ref().is_none_or(|running| running.is_over.load(Relaxed));
        if let Some(game) = game.filter(|_| is_idle) {
            self.engine().prepare(game);
        }
    }

    /// `report` hears the result of each depth, and `conclude` that of the search.
    pub fn start(
        &mut self,
        game: Game,
        task: Task,
        report: impl Fn(&Game, &Analysis) + Send + Sync + 'static,
        conclude: impl FnOnce(&Game, &Analysis) + Send + 'static,
    ) {
        self.finish();
        let mut engine = self.engine.take().unwrap_or_default();
        let control = if task.is_pondering { Control::pondering() } else { Control::new() };
        let (steered, is_endless) = (control.clone(), task.is_infinite || !task.is_limited);
        let is_over = Arc::new(AtomicBool::new(false));
        let over = Arc::clone(&is_over);
        let thread = thread::spawn(move || {
            let analysis = engine
                .search_with(&game, &task.limits, &steered, |analysis| report(&game, analysis));
            // The protocol allows no move before the client asks for it.
            while !steered.is_stopped() && (task.is_infinite || steered.is_pondering()) {
                thread::park();
            }
            over.store(true, Relaxed);
            conclude(&game, &analysis);
            engine
        });
        self.running = Some(Running { thread, control, is_endless, is_over });
    }

    pub fn stop(&self) {
        self.signal(Control::stop);
    }

    pub fn start_clock(&self) {
        self.signal(Control::start_clock);
    }

    fn signal(&self, signal: fn(&Control)) {
        if let Some(running) = &self.running {
            signal(&running.control);
            running.thread.thread().unpark();
        }
    }

    /// Waits for the search to reach its limit, or stops it if it never would.
    pub fn finish(&mut self) {
        if self
            .running
            .as_ref()
            .is_some_and(|running| running.is_endless || running.control.is_pondering())
        {
            self.stop();
        }
        if let Some(running) = self.running.take() {
            self.engine = Some(
                running.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
    }
}

/// No search outlives the conversation.
impl Drop for Searcher {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.stop();
            self.finish();
        }
    }
}
