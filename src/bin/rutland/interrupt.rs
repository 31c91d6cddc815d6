//! Ctrl-C, for the commands that have something to keep or to end first.

use std::{
    io::{self, IsTerminal},
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use rutland::Control;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Result};

/// The exit status by which shells know that Ctrl-C ended a program.
pub const STATUS: u8 = 130;

const POLL: Duration = Duration::from_millis(20);
/// A signal that follows sooner is the same one, sent to the process and to its group.
const ECHO: Duration = Duration::from_secs(2);

static SIGNAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C or a request to terminate stops the control and not the process. If that
/// does not end it soon, a second one does.
pub fn listen() -> Result<Control> {
    let (again, control) = (Arc::new(AtomicBool::new(false)), Control::new());
    // Under `nohup`, which redirects stderr, a hang-up must stay ignored.
    let hang_up = HANG_UP.filter(|_| io::stderr().is_terminal());
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        for flag in [&*SIGNAL, &again] {
            signal_hook::flag::register(signal, Arc::clone(flag))
                .map_err(|error| Failure::new(format!("cannot listen for Ctrl-C: {error}")))?;
        }
    }
    let stopper = control.clone();
    thread::spawn(move || {
        wait_for(&SIGNAL);
        stopper.stop();
        thread::sleep(ECHO);
        again.store(false, Relaxed);
        wait_for(&again);
        process::exit(STATUS.into())
    });
    Ok(control)
}

pub fn has_happened() -> bool {
    SIGNAL.load(Relaxed)
}

#[cfg(unix)]
const HANG_UP: Option<i32> = Some(signal_hook::consts::SIGHUP);
#[cfg(not(unix))]
const HANG_UP: Option<i32> = None;

fn wait_for(flag: &AtomicBool) {
    while !flag.load(Relaxed) {
        thread::sleep(POLL);
    }
}
