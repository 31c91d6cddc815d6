//! Two players against each other, in pairs of games.

mod game;
mod json;
mod openings;
mod report;

use std::{sync::Mutex, time::Duration};

pub use self::{game::MatchGame, openings::Openings, report::MatchReport};
use super::{
    budget::{Budget, Run},
    play::{Adjudication, Ending, Fault, Played, Player, Referee, TimeControl},
    statistics::Sprt,
};
use crate::{Game, Rules, Side, board::PerSide};

type Start<'a> = dyn Fn(&Rules) -> Result<Box<dyn Player + 'a>, Fault> + Sync + 'a;

/// One side of a [`Match`].
pub struct Participant<'a> {
    name: String,
    time_control: Option<TimeControl>,
    start: Box<Start<'a>>,
}

impl<'a> Participant<'a> {
    /// `start` makes a player for some rules. Each thread calls it for a player of its own, and
    /// again when the rules change and after a forfeit.
    pub fn new<P: Player + 'a>(
        name: impl Into<String>,
        start: impl Fn(&Rules) -> Result<P, Fault> + Sync + 'a,
    ) -> Self {
        let start: Box<Start> = Box::new(move |rules| Ok(Box::new(start(rules)?)));
        Self { name: name.into(), time_control: None, start }
    }

    /// Gives it a clock.
    pub fn time_control(self, control: TimeControl) -> Self {
        Self { time_control: Some(control), ..self }
    }

    /// The player in `slot`, which is started if there is none.
    fn player<'s>(
        &self,
        slot: &'s mut Option<Box<dyn Player + 'a>>,
        rules: &Rules,
    ) -> Result<&'s mut (dyn Player + 'a), Fault> {
        let player = slot.take().map_or_else(|| (self.start)(rules), Ok)?;
        Ok(&mut **slot.insert(player))
    }
}

/// A match in one variant or several. Both games of a pair start from one opening, with the
/// colours swapped.
///
/// ```
/// use rutland::{
///     Engine, Limits, Rules,
///     lab::{Budget, EnginePlayer, Match, Openings, Participant},
/// };
///
/// let engine = |depth| {
///     Participant::new(format!("Depth {depth}"), move |_| {
///         Ok(EnginePlayer::new(Engine::new(), Limits::new().depth(depth)))
///     })
/// };
/// let openings = Openings::new(&Rules::builtin("gardner")?);
/// let report = Match::new(engine(4), engine(1), [openings]).play(&Budget::new().games(2), |_, _| {});
/// assert_eq!(report.tally().games(), 2);
/// println!("{report}");
/// # Ok::<(), rutland::Error>(())
/// ```
pub struct Match<'a> {
    participants: [Participant<'a>; 2],
    variants: Vec<Openings>,
    skipped: Vec<(String, String)>,
    adjudication: Adjudication,
    margin: Duration,
    sprt: Option<Sprt>,
}

/// The running players of one thread, in the order of the participants.
type Players<'a> = [Option<Box<dyn Player + 'a>>; 2];

impl<'a> Match<'a> {
    /// A match whose score is that of `first`. The `variants` take turns, one pair at a time.
    pub fn new(
        first: Participant<'a>,
        second: Participant<'a>,
        variants: impl IntoIterator<Item = Openings>,
    ) -> Self {
        Self {
            participants: [first, second],
            variants: variants.into_iter().collect(),
            skipped: Vec::new(),
            adjudication: Adjudication::new(),
            margin: Duration::ZERO,
            sprt: None,
        }
    }

    /// Ends games as `adjudication` says.
    pub fn adjudication(self, adjudication: Adjudication) -> Self {
        Self { adjudication, ..self }
    }

    /// Lets a player overstep its clock by `margin`.
    pub fn margin(self, margin: Duration) -> Self {
        Self { margin, ..self }
    }

    /// Ends the match once `sprt` decides, by stopping the budget's control.
    pub fn sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Has the report say that the variant `name` was left out, and why.
    pub fn skipped(mut self, name: &str, reason: &str) -> Self {
        self.skipped.push((name.to_owned(), reason.to_owned()));
        self
    }

    /// Plays a game at a time on each thread. The budget's games are rounded up to as many pairs
    /// of each variant, and a game that is under way when it ends is left out. `progress` hears
    /// each game as it finishes, with the result so far.
    pub fn play(
        &self,
        budget: &Budget,
        mut progress: impl FnMut(&MatchGame, &MatchReport) + Send,
    ) -> MatchReport {
        self.play_pairs(budget, &mut progress)
    }

    fn play_pairs(
        &self,
        budget: &Budget,
        progress: &mut (dyn FnMut(&MatchGame, &MatchReport) + Send),
    ) -> MatchReport {
        let pairs = match self.variants.len() as u64 {
            0 => Some(0),
            count => budget.games.map(|games| games.div_ceil(2 * count) * count),
        };
        let names = self.participants.each_ref().map(|it| it.name.clone());
        let variants = self.variants.iter().map(|openings| openings.rules().name());
        let report =
            MatchReport::new(names, variants, self.skipped.clone(), self.sprt, pairs, budget.seed);
        let orders: Vec<_> = self.variants.iter().map(|it| it.order(budget.seed)).collect();
        let (run, shared) = (budget.start(pairs), Mutex::new((report, progress)));
        let record = |game: &MatchGame| {
            let (report, progress) = &mut *shared.lock().expect("no thread has panicked");
            if report.verdict().is_none() {
                report.add(game);
                progress(game, report);
            }
            if report.verdict().is_some() {
                budget.control.stop();
            }
        };
        run.on_each_thread(&|| self.work(&run, &orders, &record));
        shared.into_inner().expect("no thread has panicked").0
    }

    fn work(&self, run: &Run, orders: &[Vec<usize>], record: &dyn Fn(&MatchGame)) {
        let (mut players, mut last_variant) = (Players::default(), None);
        let count = self.variants.len() as u64;
        while let Some(pair) = run.next_job() {
            let variant = (pair % count) as usize;
            // Not every engine can change its rules.
            if last_variant.replace(variant) != Some(variant) {
                players = Players::default();
            }
            let opening =
                self.variants[variant].pick(&orders[variant], run.budget.seed, pair / count);
            for first_side in Side::BOTH {
                let index = |side| usize::from(side != first_side);
                let seated = PerSide::from_fn(|side| &self.participants[index(side)]);
                let (names, time_controls) =
                    (seated.map(|it| it.name.clone()), seated.map(|it| it.time_control));
                let (adjudication, margin) = (self.adjudication, self.margin);
                let referee = Referee { run, adjudication, time_controls, margin };
                let played = self.play_game(&referee, &opening, first_side, &mut players);
                if matches!(played.ending, Ending::Stopped) {
                    return;
                }
                let game = MatchGame { pair, variant, first_side, names, time_controls, played };
                record(&game);
                if let Some((side, ..)) = game.forfeit() {
                    players[index(side)] = None;
                }
            }
        }
    }

    fn play_game(
        &self,
        referee: &Referee,
        opening: &Game,
        first_side: Side,
        [first, second]: &mut Players<'a>,
    ) -> Played {
        let start = |index: usize, slot, side| {
            let player = self.participants[index].player(slot, opening.rules());
            player.map_err(|fault| Ending::by(side, fault))
        };
        let players =
            start(0, first, first_side).and_then(|it| Ok((it, start(1, second, !first_side)?)));
        match (players, first_side) {
            (Ok((white, black)), Side::White) | (Ok((black, white)), Side::Black) => {
                referee.play(opening.clone(), &mut [white, black])
            }
            (Err(ending), _) => Played { game: opening.clone(), moves: Vec::new(), ending },
        }
    }
}
