//! `rutland analyze`.

use std::{io::Write, time::Duration};

use rutland::{Analysis, Control, Game, Limits, Score, notation::MoveDialect};
use serde::Serialize;

use crate::{failure::Result, json, networks::NetArgs, select::PositionArgs};

/// How long to think if no limit is given.
const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Stop after looking N half-moves ahead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after MS milliseconds [default: 3000, unless --depth is given]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Show the best N moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..), conflicts_with = "json")]
    lines: u16,
    /// Search with N threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    fn limits(&self) -> Limits {
        let limits = Limits::new().lines(self.lines.into());
        let time = self.movetime.map(Duration::from_millis);
        match (self.depth, time) {
            (Some(depth), Some(time)) => limits.depth(depth).time(time),
            (Some(depth), None) => limits.depth(depth),
            (None, time) => limits.time(time.unwrap_or(USUAL_TIME)),
        }
    }
}

pub fn run(args: &Args, out: &mut (impl Write + Send)) -> Result {
    let game = args.position.game()?;
    let mut engine = args.net.engine(game.rules())?;
    engine.set_threads(args.threads.into());
    if args.json {
        return print_json(&game, &engine.search(&game, &args.limits()), out);
    }
    writeln!(out, "{}\n\ndepth   score       nodes  line", game.status())?;
    let (control, mut printed) = (Control::new(), Ok(()));
    let analysis = engine.search_with(&game, &args.limits(), &control, |analysis| {
        printed = print_lines(&game, analysis, out);
        if printed.is_err() {
            control.stop();
        }
    });
    printed?;
    match analysis.best_move() {
        Some(mv) => writeln!(out, "\nBest move: {} ({})", game.san(mv)?, analysis.score())?,
        None => writeln!(out, "\nThere is no legal move.")?,
    }
    Ok(())
}

fn print_lines(game: &Game, analysis: &Analysis, out: &mut impl Write) -> Result {
    for line in &analysis.lines {
        let moves = game.write_line(&line.moves, MoveDialect::San)?.join(" ");
        writeln!(out, "{:>5} {:>7} {:>11}  {moves}", analysis.depth, line.score, analysis.nodes)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Found<'a> {
    bestmove: Option<&'a String>,
    score: UciScore,
    depth: u32,
    nodes: u64,
    pv: &'a [String],
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum UciScore {
    Cp(i32),
    Mate(i32),
}

fn print_json(game: &Game, analysis: &Analysis, out: &mut impl Write) -> Result {
    let line = game.write_line(&analysis.lines[0].moves, MoveDialect::Uci)?;
    let score = match analysis.score() {
        Score::Centipawns(centipawns) => UciScore::Cp(centipawns),
        Score::Mate(moves) => UciScore::Mate(moves),
    };
    let (depth, nodes) = (analysis.depth, analysis.nodes);
    json::print(&Found { bestmove: line.first(), score, depth, nodes, pv: &line }, out)
}
