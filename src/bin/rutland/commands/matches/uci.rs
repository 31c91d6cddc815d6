//! The client's side of UCI.

use std::{
    collections::HashMap,
    path::Path,
    time::{Duration, Instant},
};

use rutland::{
    Control, Game, Rules, Score, Side,
    lab::{Fault, MoveRequest, Offence, Player, Reply},
};

use super::{
    config::EngineConfig,
    process::{Process, Silence},
};

/// The game of an engine that is not told another.
const DEFAULT_GAME: &str = "chess";
/// Games that UCI asks for as the default one with `UCI_Chess960`.
const SHUFFLED_DEFAULT: [&str; 2] = ["chess960", "fischerandom"];

pub struct UciPlayer<'a> {
    config: &'a EngineConfig,
    process: Process,
    pub name: Option<String>,
    /// By lower-case name: the words of each option's declaration, from its type on.
    options: HashMap<String, Vec<String>>,
    /// The game that the engine was last told of, and the command that sets it up.
    told: Option<(Game, String)>,
}

impl<'a> UciPlayer<'a> {
    /// Starts the engine, and lets it read the rules that the referee has from `file`.
    pub fn start(
        config: &'a EngineConfig,
        file: Option<&Path>,
        control: &Control,
    ) -> Result<Self, Fault> {
        let process = Process::start(config.command(), control).map_err(|error| {
            Fault::Forfeit(Offence::Crash, format!("cannot be started: {error}"))
        })?;
        let mut player = Self { config, process, name: None, options: HashMap::new(), told: None };
        player.greet()?;
        if let Some(path) = config.rules_file(file).filter(|_| player.has_option("VariantPath")) {
            player.set("VariantPath", &path.to_string_lossy());
            player.greet()?;
        }
        Ok(player)
    }

    fn greet(&mut self) -> Result<(), Fault> {
        self.process.send("uci");
        let deadline = Instant::now() + self.config.timeout;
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
    fn declared<'s>(&'s self, name: &str, key: &'s str) -> impl Iterator<Item = &'s str> + use<'s> {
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

    /// The engine's name for the game of `rules`, if it has that game.
    pub fn variant(&self, rules: &Rules) -> Option<&str> {
        let known = |wanted: &str| {
            let usual = (!self.has_option("UCI_Variant")).then_some(DEFAULT_GAME);
            let mut names = self.declared("UCI_Variant", "var").chain(usual);
            names.find(|name| name.eq_ignore_ascii_case(wanted))
        };
        let name = self.config.variant(rules.name()).unwrap_or(rules.name());
        let can_shuffle = SHUFFLED_DEFAULT.contains(&name) && self.has_option("UCI_Chess960");
        known(name).or_else(|| known(DEFAULT_GAME).filter(|_| can_shuffle))
    }

    pub fn configure(&mut self, rules: &Rules) {
        // Some engines have it on unless they are told otherwise.
        if self.has_option("UCI_Chess960") {
            self.set("UCI_Chess960", &rules.has_shuffled_castling().to_string());
        }
        if let Some(name) = self.variant(rules).filter(|_| self.has_option("UCI_Variant")) {
            self.set("UCI_Variant", name);
        }
        self.config.options.iter().for_each(|(name, value)| self.set(name, value));
    }

    /// The error that the engine reports when it is set up for `rules`. It would play on regardless.
    pub fn complaint(&mut self, rules: &Rules) -> Option<String> {
        self.configure(rules);
        self.await_ready().ok()?;
        self.process.remarks.iter().find_map(|it| it.strip_prefix("error: ")).map(str::to_owned)
    }

    fn set(&self, name: &str, value: &str) {
        self.process.send(&format!("setoption name {name} value {value}"));
    }

    fn await_ready(&mut self) -> Result<(), Fault> {
        self.process.send("isready");
        let deadline = Instant::now() + self.config.timeout;
        while self.receive(deadline, "isready")?.0 != "readyok" {}
        Ok(())
    }

    /// The command that sets up `game`, which goes on from the last.
    fn position(&mut self, game: &Game) -> String {
        let (known, command) = self.told.get_or_insert_with(|| {
            let mut start = game.clone();
            while start.undo().is_some() {}
            match start.fen() {
                fen if fen == Game::new(game.rules()).fen() => {
                    (start, "position startpos".to_owned())
                }
                fen => (start, format!("position fen {fen}")),
            }
        });
        let told = known.history().len();
        for mv in game.history().skip(told) {
            let keyword = if known.history().len() == 0 { " moves " } else { " " };
            command.extend([keyword, &known.uci(mv).expect("a move that was played")]);
            known.play_move(mv).expect("a move that was played");
        }
        command.clone()
    }

    fn go(&self, request: &MoveRequest) -> String {
        let (limits, mut go) = (self.config.limits, "go".to_owned());
        let own = request.clock(request.game().turn());
        for (side, initial) in [(Side::White, 'w'), (Side::Black, 'b')] {
            if let Some(clock) = own.map(|own| request.clock(side).unwrap_or(own)) {
                // Some engines take 0 for no limit.
                let (time, increment) =
                    (clock.remaining().as_millis().max(1), clock.increment().as_millis());
                go += &format!(" {initial}time {time} {initial}inc {increment}");
            }
        }
        let counts = [
            ("movestogo", own.and_then(|clock| clock.moves_to_go()).map(u64::from)),
            ("movetime", limits.movetime.map(u64::from)),
            ("depth", limits.depth.map(u64::from)),
            ("nodes", limits.nodes),
        ];
        go.extend(counts.iter().filter_map(|&(name, count)| Some(format!(" {name} {}", count?))));
        go
    }

    /// Sends `go`, and waits up to `allowed` for the move.
    fn think(&mut self, game: &Game, go: &str, allowed: Duration) -> Result<Reply, Fault> {
        let (start, mut score, mut depth) = (Instant::now(), None, None);
        self.process.send(go);
        loop {
            let (line, time) = self.receive(start + allowed, "go")?;
            let words: Vec<_> = line.split_whitespace().collect();
            let after = |key| words.iter().copied().skip_while(|&word| word != key).nth(1);
            let number = |key| after(key)?.parse::<i32>().ok();
            match words[..] {
                ["bestmove", ..] => {
                    let text = after("bestmove").unwrap_or_default();
                    let mut reply = game.parse_move(text).map(Reply::new).map_err(|_| {
                        let text: String = text.escape_debug().take(40).collect();
                        let what = format!("played `{text}`, which is not legal in {}", game.fen());
                        self.fault(Offence::IllegalMove, &what)
                    })?;
                    (reply.score, reply.depth, reply.time) = (score, depth, Some(time - start));
                    return Ok(reply);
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
    fn fault(&self, offence: Offence, what: &str) -> Fault {
        let remarks: Vec<_> = self.process.remarks.iter().map(String::as_str).collect();
        let detail = match remarks[..] {
            [] => what.to_owned(),
            _ => format!("{what}; it last said: {}", remarks.join(" / ")),
        };
        Fault::Forfeit(offence, detail)
    }
}

impl Player for UciPlayer<'_> {
    fn new_game(&mut self, _: &Game) -> Result<(), Fault> {
        self.told = None;
        self.process.send("ucinewgame");
        self.await_ready()?;
        self.process.remarks.clear();
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        // Replaying the game so far is not thinking.
        let (game, position) = (request.game(), self.position(request.game()));
        self.process.send(&position);
        self.await_ready()?;
        let movetime = Duration::from_millis(self.config.limits.movetime.unwrap_or(0).into());
        let allowed = request.time_allowed().unwrap_or(self.config.timeout + movetime);
        match (self.think(game, &self.go(request), allowed), request.clock(game.turn())) {
            (Err(Fault::Forfeit(Offence::Hang, _)), Some(clock)) => {
                let left = clock.remaining().as_secs_f64();
                Err(self
                    .fault(Offence::Time, &format!("ran out of time, having had {left:.3} s left")))
            }
            (result, _) => result,
        }
    }
}
