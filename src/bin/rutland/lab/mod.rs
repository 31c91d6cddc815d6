//! The commands that study a game and learn it by self-play. `docs/lab.md` is their manual.

mod balance;
mod chart;
mod files;
pub mod matches;
mod meter;
pub mod report;
mod statistics;
mod steps;
mod train;
mod workspace;

use std::{thread, time::Duration};

use rutland::{Control, lab::Budget};

pub use self::{
    balance::{Args as BalanceArgs, USUAL_TIME as BALANCE_TIME},
    steps::{FitArgs, SelfplayArgs},
    train::Args as TrainArgs,
};

/// For each move of a game to learn from.
const LESSON_NODES: u64 = 400;

#[derive(clap::Args, Default)]
pub struct Crew {
    /// Work with N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// What the random choices follow from [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn thread_count(asked: Option<u16>) -> usize {
    asked.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

impl Crew {
    pub fn budget(&self, jobs: Option<u64>, time: Option<Duration>) -> Budget {
        let (threads, seed) =
            (thread_count(self.threads), self.seed.unwrap_or_else(|| fastrand::u32(..).into()));
        Budget { threads, jobs, time, seed, control: Control::new() }
    }
}

fn parse_time(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(366 * 24 * 3_600);

    // In another case, `M` would be months.
    match humantime::parse_duration(&text.trim().to_ascii_lowercase()) {
        Ok(time) if time.is_zero() || time > LONGEST => {
            Err("the time must be above 0, and at most a year".to_owned())
        }
        Ok(time) => Ok(time),
        Err(_) => Err("write a time with its unit, as in `90s`, `30m` or `1h30m`".to_owned()),
    }
}
