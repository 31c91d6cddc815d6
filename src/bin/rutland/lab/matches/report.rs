//! Keeps the score, shows the progress and prints the result.

use std::{collections::HashMap, io::Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::{
    player::Offence,
    referee::Ending,
    schedule::{Finished, Schedule},
};
use crate::{
    failure::{Result, warn},
    lab::statistics::{Sprt, Tally},
};

/// Where there is no terminal for a bar, a line is printed after this many games.
const GAMES_PER_LINE: u64 = 20;

struct Forfeit<'a> {
    number: u64,
    game: &'a str,
    engine: &'a str,
    offence: Offence,
    detail: String,
}

pub struct Report<'a> {
    schedule: &'a Schedule<'a>,
    sprt: Option<Sprt>,
    total: Tally,
    by_event: Vec<Tally>,
    /// The half-points of each pair of which only one game is over.
    open_pairs: HashMap<u64, usize>,
    forfeits: Vec<Forfeit<'a>>,
    bar: ProgressBar,
}

impl<'a> Report<'a> {
    pub fn new(schedule: &'a Schedule<'a>, sprt: Option<Sprt>) -> Self {
        let template = match sprt {
            Some(_) => "{spinner} {pos} games in {elapsed}  {wide_msg}",
            None => "{bar:20} {pos}/{len}, {eta} left  {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are sound");
        let bar = ProgressBar::new(2 * schedule.pairs).with_style(style);
        bar.tick();
        Self {
            schedule,
            sprt,
            total: Tally::default(),
            by_event: vec![Tally::default(); schedule.lineup.events.len()],
            open_pairs: HashMap::new(),
            forfeits: Vec::new(),
            bar,
        }
    }

    pub fn add(&mut self, finished: &Finished) {
        let winner = finished.ending.winner();
        let points = winner.map_or(1, |winner| if winner == finished.first_side { 2 } else { 0 });
        let earlier = self.open_pairs.remove(&finished.pair);
        if earlier.is_none() {
            self.open_pairs.insert(finished.pair, points);
        }
        for tally in [&mut self.total, &mut self.by_event[finished.event]] {
            tally.games[points] += 1;
            earlier.into_iter().for_each(|earlier| tally.pairs[earlier + points] += 1);
        }
        if let Ending::Forfeit { side, offence, ref detail } = finished.ending {
            let (number, detail) = (finished.number(), detail.clone());
            let game = self.schedule.lineup.events[finished.event].rules.name();
            let engine = &self.schedule.entrants[finished.entrant(side)].name;
            self.bar.suspend(|| warn(&format_args!("game {number} ({game}): {engine} {detail}")));
            self.forfeits.push(Forfeit { number, game, engine, offence, detail });
        }
        self.show_progress();
    }

    fn show_progress(&self) {
        let (count, mut standing) = (self.total.count(), summary(&self.total));
        standing.extend(self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.ratio(&self.total))));
        if self.bar.is_hidden() && count.is_multiple_of(GAMES_PER_LINE) {
            warn(&format_args!("{count} games: {standing}"));
        }
        self.bar.set_message(standing);
        self.bar.inc(1);
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(&self.total).is_some())
    }

    fn is_complete(&self) -> bool {
        self.is_decided() || self.total.count() == 2 * self.schedule.pairs
    }

    fn events(&self) -> impl Iterator<Item = (&str, &Tally)> {
        self.schedule.lineup.events.iter().map(|event| event.rules.name()).zip(&self.by_event)
    }

    pub fn print(&self, as_json: bool, out: &mut impl Write) -> Result {
        self.bar.finish_and_clear();
        if as_json { Ok(writeln!(out, "{}", self.to_json())?) } else { self.print_text(out) }
    }

    fn print_text(&self, out: &mut impl Write) -> Result {
        let ([first, second], total) = (self.schedule.entrants, &self.total);
        writeln!(
            out,
            "{} against {}, seed {}",
            first.name, second.name, self.schedule.openings.seed
        )?;
        let width = self.events().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, tally) in self.events() {
            writeln!(out, "  {name:width$}  {}", summary(tally))?;
        }
        let cut = if self.is_complete() { "" } else { " (stopped early)" };
        writeln!(out, "{} games{cut}: {}", total.count(), summary(total))?;
        writeln!(out, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", total.pairs)?;
        if let Some(sprt @ Sprt { elo0, elo1, lower, upper }) = self.sprt {
            let verdict =
                sprt.verdict(total).map_or("undecided".to_owned(), |h| format!("{h} accepted"));
            let ratio = sprt.ratio(total);
            writeln!(
                out,
                "SPRT of H0 {elo0} against H1 {elo1} Elo: LLR {ratio:.2} ({lower:.2}, {upper:.2}), {verdict}"
            )?;
        }
        for entrant in [first, second] {
            let own: Vec<_> = self.forfeits.iter().filter(|f| f.engine == entrant.name).collect();
            let kinds =
                [Offence::Crash, Offence::Hang, Offence::Time, Offence::IllegalMove].map(|kind| {
                    let count = own.iter().filter(|forfeit| forfeit.offence == kind).count();
                    (count > 0).then(|| format!("{kind} {count}"))
                });
            let kinds: Vec<_> = kinds.into_iter().flatten().collect();
            let kinds = if own.is_empty() { "none".to_owned() } else { kinds.join(", ") };
            writeln!(out, "Forfeits by {}: {kinds}", entrant.name)?;
        }
        for (name, reason) in &self.schedule.lineup.skipped {
            writeln!(out, "Left out {name}: {reason}")?;
        }
        Ok(())
    }

    fn to_json(&self) -> Value {
        let [first, second] = self.schedule.entrants;
        let mut report = json!({ "first": first.name, "second": second.name, "seed": self.schedule.openings.seed, "complete": self.is_complete() });
        add_figures(&mut report, &self.total);
        report["sprt"] = json!(self.sprt.map(|sprt| {
            let (llr, accepted) = (sprt.ratio(&self.total), sprt.verdict(&self.total));
            json!({ "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": llr, "lower": sprt.lower, "upper": sprt.upper, "accepted": accepted })
        }));
        let event = |(name, tally)| {
            let mut event = json!({ "name": name });
            add_figures(&mut event, tally);
            event
        };
        report["variants"] = self.events().map(event).collect();
        let forfeit = |Forfeit { number, game, engine, offence, detail }: &Forfeit| json!({ "round": number, "variant": game, "engine": engine, "reason": offence.to_string(), "detail": detail });
        report["forfeits"] = self.forfeits.iter().map(forfeit).collect();
        let skipped = self.schedule.lineup.skipped.iter();
        report["skipped"] =
            skipped.map(|(name, reason)| json!({ "name": name, "reason": reason })).collect();
        report
    }
}

fn add_figures(object: &mut Value, tally: &Tally) {
    let [losses, draws, wins] = tally.games;
    for (key, count) in
        [("games", tally.count()), ("wins", wins), ("draws", draws), ("losses", losses)]
    {
        object[key] = count.into();
    }
    object["pairs"] = json!(tally.pairs);
    object["score"] = tally.score().into();
    object["score_error"] = tally.score_error().into();
    object["elo"] = tally.elo().into();
    object["elo_error"] = tally.elo_error().into();
}

/// `+80 =60 -60, 55.0% ± 5.1, Elo +35 ± 36`, without the figures that are not known yet.
fn summary(tally: &Tally) -> String {
    let [losses, draws, wins] = tally.games;
    let mut text = format!("+{wins} ={draws} -{losses}");
    text.extend(tally.score().map(|score| format!(", {:.1}%", 100.0 * score)));
    text.extend(tally.score_error().map(|error| format!(" ± {:.1}", 100.0 * error)));
    text.extend(tally.elo().map(|elo| format!(", Elo {elo:+.1}")));
    text.extend(tally.elo_error().map(|error| format!(" ± {error:.1}")));
    text
}
