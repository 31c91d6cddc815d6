//! `rutland selfplay` and `rutland fit`: the two halves of training, for a batch system to spread.

use std::{io::Write, path::PathBuf, time::Duration};

use rutland::lab::{Dataset, Learner, Teacher, network_bytes};

use super::{Crew, LESSON_NODES, files, meter::Meter, parse_time, thread_count};
use crate::{
    failure::{Failure, Result},
    networks::NetArgs,
    select::GameArgs,
};

/// How often a fit's progress is shown.
const GLIMPSE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("amount").required(true).multiple(true))]
pub struct SelfplayArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop after N games. With a seed, the file is then the same on every run
    #[arg(long, value_name = "N", group = "amount", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Stop after this long, such as 10m
    #[arg(long, group = "amount", value_parser = parse_time)]
    time: Option<Duration>,
    /// Search about N positions for each move
    #[arg(long, value_name = "N", default_value_t = LESSON_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    net: NetArgs,
    #[command(flatten)]
    crew: Crew,
}

impl SelfplayArgs {
    pub fn run(&self, out: &mut impl Write) -> Result {
        let rules = self.game.rules()?;
        let network = self.net.network(&rules)?;
        files::check_writable(&self.out)?;
        let (teacher, meter) = (
            Teacher { rules: &rules, network: network.as_ref(), nodes: self.nodes },
            Meter::new("Playing"),
        );
        let shard =
            teacher.play(&self.crew.budget(self.games, self.time), |share| meter.show(share));
        drop(meter);
        files::save(&self.out, shard.to_string())?;
        let (games, moves) = (shard.games(), shard.moves());
        Ok(writeln!(out, "{}: {games} games, {moves} half-moves", self.out.display())?)
    }
}

#[derive(clap::Args)]
pub struct FitArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Files from `rutland selfplay`, the oldest first
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    data: Vec<PathBuf>,
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Work with N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "What to build on")]
    net: NetArgs,
}

impl FitArgs {
    pub fn run(&self, out: &mut impl Write) -> Result {
        let rules = self.game.rules()?;
        files::check_writable(&self.out)?;
        let meter = Meter::new("Fitting");
        let dataset = files::load_games(&rules, self.net.network(&rules)?.as_ref(), &self.data)?;
        if dataset.positions() == 0 {
            return Err(Failure::new("these games hold no calm position to learn from"));
        }
        let mut learner = Learner::new(&dataset);
        while learner.progress() < 1.0 {
            learner.learn(thread_count(self.threads), GLIMPSE);
            meter.show(learner.progress());
        }
        drop(meter);
        files::save(&self.out, network_bytes(&learner.network()))?;
        Ok(writeln!(out, "{}: {}", self.out.display(), describe_fit(&dataset, &learner))?)
    }
}

pub fn describe_fit(dataset: &Dataset, learner: &Learner) -> String {
    let loss = learner.errors().map_or(String::new(), |[before, after]| {
        format!(", loss on unseen games {after:.5} (rules alone: {before:.5})")
    });
    format!("{} positions{loss}", dataset.positions())
}
