//! The client's side of UCI.

use std::{
    collections::HashMap,
    fmt,
    path::Path,
    time::{Duration, Instant},
};

use rutland::Score;

use super::{
    entrant::Entrant,
    lineup::Event,
    process::{Patience, Process, Silence},
};
use crate::protocol::DEFAULT_GAME;

/// Games that UCI asks for as the default one with `UCI_Chess960`.
const SHUFFLED_DEFAULT: [&str; 2] = ["chess960", "fischerandom"];

#[derive(Clone, Copy, PartialEq)]
pub enum Offence {
    Crash,
    Hang,
    Time,
    IllegalMove,
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Time => "time",
            Self::IllegalMove => "illegal move",
        })
    }
}

/// Why an engine did not do as it was asked.
pub enum Fault {
    /// With what happened, as a clause of which the engine is the subject.
    Offence(Offence, String),
    Stopped,
}

pub struct Reply {
    pub text: String,
    /// From the mover's side.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub time: Duration,
}

pub struct Player {
    process: Process,
    timeout: Duration,
    pub name: Option<String>,
    /// By lower-case name: the words of each option's declaration, from its type on.
    options: HashMap<String, Vec<String>>,
}

impl Player {
    /// Starts the engine, and lets it read the rules that the referee has from `file`.
    pub fn start(
        entrant: &Entrant,
        file: Option<&Path>,
        patience: Patience,
    ) -> Result<Self, Fault> {
        let process = Process::start(entrant.command(), patience).map_err(|error| {
            Fault::Offence(Offence::Crash, format!("cannot be started: {error}"))
        })?;
        let mut player =
            Self { process, timeout: patience.timeout, name: None, options: HashMap::new() };
        player.greet()?;
        if let Some(path) = entrant.rules_file(file).filter(|_| player.has_option("VariantPath")) {
            player.set("VariantPath", &path.to_string_lossy());
            player.greet()?;
        }
        Ok(player)
    }

    fn greet(&mut self) -> Result<(), Fault> {
        self.process.send("uci");
        let deadline = Instant::now() + self.timeout;
        loop {
            let (line, _) = self.receive(deadline, "uci")?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["uciok"] => return Ok(()),
                ["id", "name", ref name @ ..] => self.name = Some(name.join(" ")),
                ["option", "name", ref rest @ ..] => {
                    let mut words = rest.iter().copied();
                    let name: Vec<_> = words.by_ref().take_while(|&word| word != "type").collect();
                    let declaration = words.map(str::to_owned).collect();
                    self.options.insert(name.join(" ").to_lowercase(), declaration);
                }
                _ => {}
            }
        }
    }

    fn has_option(&self, name: &str) -> bool {
        self.options.contains_key(&name.to_lowercase())
    }

    /// The words after each `key` in the declaration of the option `name`.
    fn declared<'a>(&'a self, name: &str, key: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.options.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
        words.windows(2).filter(move |pair| pair[0] == key).map(|pair| pair[1].as_str())
    }

    /// Why the engine would not take this option. Engines pass over such a one without a word.
    pub fn objection(&self, name: &str, value: &str) -> Option<String> {
        let Some(declaration) = self.options.get(&name.to_lowercase()) else {
            return Some(format!("has no option `{name}`"));
        };
        let bound = |key| self.declared(name, key).next()?.parse::<f64>().ok();
        let (is_good, wanted) = match declaration.first()?.as_str() {
            "check" => (matches!(value, "true" | "false"), "`true` or `false`".to_owned()),
            "spin" => {
                let (min, max) = (bound("min")?, bound("max")?);
                let is_good = value.parse().is_ok_and(|value| (min..=max).contains(&value));
                (is_good, format!("a number from {min} to {max}"))
            }
            _ => return None,
        };
        (!is_good).then(|| format!("takes {wanted} for `{name}`, not `{value}`"))
    }

    /// The engine's name for the game of `event`, if it has that game.
    pub fn variant(&self, entrant: &Entrant, event: &Event) -> Option<&str> {
        let known = |wanted: &str| {
            let usual = (!self.has_option("UCI_Variant")).then_some(DEFAULT_GAME);
            let mut names = self.declared("UCI_Variant", "var").chain(usual);
            names.find(|name| name.eq_ignore_ascii_case(wanted))
        };
        let name = entrant.variant(event.rules.name()).unwrap_or(event.rules.name());
        let can_shuffle = SHUFFLED_DEFAULT.contains(&name) && self.has_option("UCI_Chess960");
        known(name).or_else(|| known(DEFAULT_GAME).filter(|_| can_shuffle))
    }

    pub fn configure(&mut self, entrant: &Entrant, event: &Event) {
        // Some engines have it on unless they are told otherwise.
        if self.has_option("UCI_Chess960") {
            self.set("UCI_Chess960", &event.is_shuffled.to_string());
        }
        if let Some(name) = self.variant(entrant, event).filter(|_| self.has_option("UCI_Variant"))
        {
            self.set("UCI_Variant", name);
        }
        entrant.options.iter().for_each(|(name, value)| self.set(name, value));
    }

    /// The error that the engine reports when it is set up for `event`. It would play on regardless.
    pub fn complaint(&mut self, entrant: &Entrant, event: &Event) -> Option<String> {
        self.configure(entrant, event);
        self.await_ready().ok()?;
        self.process.remarks.iter().find_map(|it| it.strip_prefix("error: ")).map(str::to_owned)
    }

    fn set(&self, name: &str, value: &str) {
        self.process.send(&format!("setoption name {name} value {value}"));
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.process.send("ucinewgame");
        self.await_ready()?;
        self.process.remarks.clear();
        Ok(())
    }

    fn await_ready(&mut self) -> Result<(), Fault> {
        self.process.send("isready");
        let deadline = Instant::now() + self.timeout;
        while self.receive(deadline, "isready")?.0 != "readyok" {}
        Ok(())
    }

    /// Sends `position` and waits, since replaying the game so far is not thinking.
    pub fn set_up(&mut self, position: &str) -> Result<(), Fault> {
        self.process.send(position);
        self.await_ready()
    }

    /// Sends `go`, and waits up to `allowed` for the move.
    pub fn think(&mut self, go: &str, allowed: Duration) -> Result<Reply, Fault> {
        let (start, mut score, mut depth) = (Instant::now(), None, None);
        self.process.send(go);
        loop {
            let (line, time) = self.receive(start + allowed, "go")?;
            let words: Vec<_> = line.split_whitespace().collect();
            let after = |key| words.iter().copied().skip_while(|&word| word != key).nth(1);
            let number = |key| after(key)?.parse::<i32>().ok();
            match words[..] {
                ["bestmove", ..] => {
                    let text = after("bestmove").unwrap_or_default().to_owned();
                    return Ok(Reply { text, score, depth, time: time.duration_since(start) });
                }
                ["info", ..] if number("multipv").is_none_or(|rank| rank == 1) => {
                    let given =
                        number("cp").map(Score::Centipawns).or(number("mate").map(Score::Mate));
                    if given.is_some() {
                        (score, depth) = (given, after("depth").and_then(|text| text.parse().ok()));
                    }
                }
                _ => {}
            }
        }
    }

    fn receive(&mut self, deadline: Instant, command: &str) -> Result<(String, Instant), Fault> {
        self.process.receive(deadline).map_err(|silence| match silence {
            Silence::Stopped => Fault::Stopped,
            Silence::Late => self.fault(Offence::Hang, &format!("did not answer `{command}`")),
            Silence::Ended(None) => self.fault(Offence::Crash, "closed its output"),
            Silence::Ended(Some(status)) => {
                self.fault(Offence::Crash, &format!("ended ({status})"))
            }
        })
    }

    /// `what` happened; the engine's own last words are added.
    pub fn fault(&self, offence: Offence, what: &str) -> Fault {
        let remarks: Vec<_> = self.process.remarks.iter().map(String::as_str).collect();
        let detail = match remarks[..] {
            [] => what.to_owned(),
            _ => format!("{what}; it last said: {}", remarks.join(" / ")),
        };
        Fault::Offence(offence, detail)
    }
}
