//! `rutland match`: two engines play each other, refereed by our rules. See `docs/matches.md`.

mod book;
mod config;
mod limits;
mod link;
mod process;
mod program;
mod uci;
mod variants;
mod xboard;

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use indicatif::{ProgressBar, ProgressStyle};
use rutland::{
    Control,
    lab::{Budget, Match, MatchGame, MatchReport, Participant, Sprt},
};

pub(super) use self::variants::Variants;
use self::{
    book::OpeningArgs,
    config::EngineConfig,
    limits::{LimitArgs, RefereeArgs, parse_seconds, parse_sprt},
    program::Program,
};
use crate::{
    failure::{Failure, Result, warn},
    interrupt,
    output::{OutputArgs, PgnFile},
};

const USUAL_GAMES: u64 = 100;
/// A sequential test is meant to end by itself.
const USUAL_GAMES_OF_SPRT: u64 = 1_000_000;
/// Where there is no terminal for a bar, a line is printed after this many games.
const GAMES_PER_LINE: u64 = 20;

const EXAMPLES: &str = "\
The settings of an engine:
  PROGRAM or cmd=PROGRAM  Its path, with any arguments [default: this program]
  name=NAME               What to call it
  proto=PROTOCOL          uci, usi, ucci or xboard [default: uci]
  option.NAME=VALUE       One of its options
  rules=FILE              The file to give it as VariantPath; `rules=` gives it none
  variant=NAME            Its name for the game; with several games, variant.GAME=NAME
  tc=, movetime=, depth=, nodes=   Its own limits, in place of the common ones

Examples:
  rutland match rutland --second \"option.Skill Level=10\" --nodes 20000
  rutland match --rules invented.ini --second ./fairy-stockfish --tc 2+0.02 --games 240
  rutland match shogi --second ./yaneuraou proto=usi --movetime 100
  rutland match chess gross --first ./new --second ./old --sprt 0,10 --concurrency 4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Names of games, or rules files [default: every game of --rules, or else chess]
    #[arg(value_name = "GAME")]
    names: Vec<String>,
    /// A rules file whose games GAME may name; the engines get it as VariantPath
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The engine from whose side the score is given
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    first: Vec<String>,
    /// Its opponent
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    second: Vec<String>,
    /// An option for both engines
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// Play N games in all, rounded up to as many pairs of each GAME [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,
    /// Play N games at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop once it is clear whether the first engine is ELO0 or ELO1 stronger [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    /// Add each game to the end of FILE as it finishes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// An engine has hung if it takes SECONDS to start, or to move without a clock
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
    #[command(flatten, next_help_heading = "Limits [default: --tc 2+0.02]")]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArgs,
    #[command(flatten, next_help_heading = "Referee")]
    referee: RefereeArgs,
}

impl Args {
    /// All that may be the path of a file which the match reads.
    fn inputs<'a>(&'a self, variants: &'a Variants, engines: &'a [EngineConfig]) -> Vec<&'a Path> {
        let own = [&self.rules, &self.openings.openings].into_iter().flat_map(Option::as_deref);
        let games = variants.played.iter().flat_map(|variant| variant.file.as_deref());
        own.chain(games).chain(engines.iter().flat_map(EngineConfig::files)).collect()
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let engine = |settings| EngineConfig::new(settings, &args.option, args.limits, args.timeout);
    let mut engines = [engine(&args.first)?, engine(&args.second)?];
    let mut variants = Variants::load(&args.names, args.rules.as_deref())?;
    let inputs = args.inputs(&variants, &engines);
    let check = |path| PgnFile::check(&args.output, path, &inputs);
    let mut pgn = args.pgn.as_deref().map(check).transpose()?;
    let control = interrupt::listen()?;
    variants.try_engines(&mut engines, &control)?;
    let [first, second] = engines.each_ref().map(|it| participant(it, &variants, &control));
    let contest = Match::new(first, second, args.openings.load(&variants)?)
        .adjudication(args.referee.adjudication())
        .margin(Duration::from_millis(args.referee.margin.into()));
    let contest = args.sprt.into_iter().fold(contest, Match::sprt);
    let contest = variants.skipped.iter().fold(contest, |it, (name, why)| it.skipped(name, why));

    let games =
        args.games.unwrap_or(if args.sprt.is_some() { USUAL_GAMES_OF_SPRT } else { USUAL_GAMES });
    let budget = Budget::new().games(games).threads(args.concurrency.into()).control(&control);
    let budget = args.openings.seed.into_iter().fold(budget, Budget::seed);
    let (scoreboard, mut saved) = (Scoreboard::new(games, args.sprt), Ok(()));
    let report = contest.play(&budget, |game, report| {
        scoreboard.show(game, report);
        if let (Some(pgn), Ok(())) = (&mut pgn, &saved) {
            saved = dated(game).and_then(|text| pgn.add(&text)).inspect_err(|_| control.stop());
        }
    });
    scoreboard.bar.finish_and_clear();
    let printed =
        if args.json { writeln!(out, "{}", report.to_json()) } else { write!(out, "{report}") };
    saved.and(printed.map_err(Failure::from))
}

fn participant<'a>(
    engine: &'a EngineConfig,
    variants: &'a Variants,
    control: &'a Control,
) -> Participant<'a> {
    let participant = Participant::new(&engine.name, |rules| {
        let file =
            variants.position(rules.name()).and_then(|it| variants.played[it].file.as_deref());
        let mut player = Program::start(engine, file, control)?;
        player.0.configure(rules);
        Ok(player)
    });
    engine.limits.tc.into_iter().fold(participant, Participant::time_control)
}

/// `game` as PGN, with today's date.
fn dated(game: &MatchGame) -> Result<String> {
    let (mut record, now) = (game.record()?, humantime::format_rfc3339(SystemTime::now()));
    record.set_tag("Date", format!("{:.10}", now.to_string()).replace('-', "."))?;
    Ok(record.to_pgn()?)
}

struct Scoreboard {
    bar: ProgressBar,
    sprt: Option<Sprt>,
}

impl Scoreboard {
    fn new(games: u64, sprt: Option<Sprt>) -> Self {
        let template = match sprt {
            Some(_) => "{spinner} {pos} games in {elapsed}  {wide_msg}",
            None => "{bar:20} {pos}/{len}, {eta} left  {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are sound");
        let bar = ProgressBar::new(games).with_style(style);
        bar.tick();
        Self { bar, sprt }
    }

    fn show(&self, game: &MatchGame, report: &MatchReport) {
        if let Some((side, _, detail)) = game.forfeit() {
            let (number, variant, engine) =
                (game.number(), game.game().rules().name(), game.player(side));
            self.bar
                .suspend(|| warn(&format_args!("game {number} ({variant}): {engine} {detail}")));
        }
        let (tally, mut standing) = (report.tally(), report.tally().to_string());
        standing.extend(self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(tally))));
        if self.bar.is_hidden() && tally.games().is_multiple_of(GAMES_PER_LINE) {
            warn(&format_args!("{} games: {standing}", tally.games()));
        }
        self.bar.set_length(report.planned_games().unwrap_or_default());
        self.bar.set_message(standing);
        self.bar.inc(1);
    }
}
