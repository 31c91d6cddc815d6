//! What self-play says about a game: who wins, how, and what the pieces are worth.

mod chart;
mod estimate;
mod findings;
mod handicap;
mod json;
mod logistic;
mod mating;
mod pace;
mod report;
mod trial;
mod values;
mod warnings;

use std::{fmt, time::Duration};

use maud::{DOCTYPE, PreEscaped, html};

pub use self::{estimate::Estimate, values::PieceValue};
use self::{findings::Findings, handicap::Handicaps, pace::Pace, report::Part};
use super::{budget::Budget, play::Searcher, starts::Starts};
use crate::{Side, solver::Force};

/// For each game from the start position, so many are played with uneven material.
const UNEVEN_GAMES: usize = 3;

/// What the engine's games against itself say about some rules. It prints as a report.
///
/// ```
/// use rutland::{
///     Rules, Side,
///     lab::{Balance, Budget},
/// };
///
/// let rules = Rules::from_toml("format = 1\nextends = 'gardner'\nstart = '4k/ppppp/5/PPPPP/RNBQK'")?;
/// let balance = Balance::study(&rules, &Budget::new().games(3).seed(1), |_| {});
/// assert_eq!(balance.wins(Side::White), 3);
/// println!("{balance}");
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Balance {
    title: String,
    seed: u64,
    found: Findings,
    forces: Vec<Force>,
    warnings: Vec<String>,
}

/// One part of the report on a [`Balance`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    /// A word or two.
    pub heading: String,
    /// A sentence on what the chart shows.
    pub note: String,
    /// A bar chart as SVG, whose text takes the colour of the page around it.
    pub chart: String,
}

impl Balance {
    /// The time in which most games get a sample that can be trusted.
    pub const USUAL_TIME: Duration = Duration::from_secs(120);

    /// Studies some `&Rules`, or other [`Starts`].
    ///
    /// It plays games from the start, which are those that `budget` counts, and more with uneven
    /// material. No network is used, so all rules are measured alike. A game that is under way
    /// when the budget ends is left out. `progress` hears the share of the budget that is spent.
    pub fn study(
        starts: impl Into<Starts>,
        budget: &Budget,
        mut progress: impl FnMut(f64) + Send,
    ) -> Self {
        Self::new(&starts.into(), budget, &mut progress)
    }

    fn new(starts: &Starts, budget: &Budget, progress: &mut (dyn FnMut(f64) + Send)) -> Self {
        let run = budget.start(budget.games);
        let forced_win = warnings::forced_win(starts, &run);
        let forces = mating::forces(starts.rules(), &run);
        let pace = Pace::new(starts, &run);
        let trials = run.map(
            || Searcher::new(&[], 0, &run),
            |searcher, random| {
                let (start, _) = starts.next(random);
                let handicaps = Handicaps::new(&start);
                searcher.nodes = pace.even;
                let even = trial::even(start.clone(), searcher, random, &run);
                searcher.nodes = pace.uneven;
                let uneven = |_| trial::uneven(&handicaps, searcher, random, &run);
                (even, (0..UNEVEN_GAMES).filter_map(uneven).collect::<Vec<_>>())
            },
            progress,
        );
        let (mut even, mut uneven) = (Vec::new(), Vec::new());
        for (one, others) in trials {
            even.extend(one);
            uneven.extend(others);
        }
        let found = Findings::new(starts, pace, &even, &uneven);
        let warnings = warnings::list(starts, &found, forced_win);
        Self {
            title: format!("The balance of {}", starts.rules().title()),
            seed: budget.seed,
            found,
            forces,
            warnings,
        }
    }

    /// The games from the start that were finished. With little time there may be none.
    pub fn games(&self) -> u64 {
        self.found.games()
    }

    /// Those that `side` won.
    pub fn wins(&self, side: Side) -> u64 {
        self.found.results[if side == Side::White { 2 } else { 0 }]
    }

    /// Those that were drawn.
    pub fn draws(&self) -> u64 {
        self.found.results[1]
    }

    /// The unit first, and then the other kinds from the least valuable on. There are none if the
    /// games show no clear value for the unit.
    pub fn piece_values(&self) -> &[PieceValue] {
        &self.found.values.pieces
    }

    /// What an inventor should be told of, in a sentence or two each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The report without its warnings, for a page of your own.
    pub fn sections(&self) -> Vec<Section> {
        let section = |Part { heading, note, bars }| Section {
            heading: heading.to_owned(),
            note,
            chart: chart::chart(&bars),
        };
        report::parts(&self.found, &self.forces).into_iter().map(section).collect()
    }

    /// The report as a page that needs no other file.
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (self.title) }
                style { (PreEscaped(include_str!("report.css"))) }
                h1 { (self.title) }
                @if !self.warnings.is_empty() {
                    ul { @for warning in &self.warnings { li { (warning) } } }
                }
                @for section in self.sections() {
                    h2 { (section.heading) }
                    p { (section.note) }
                    (PreEscaped(section.chart))
                }
            }
        };
        page.into_string() + "\n"
    }

    /// The figures, as `rutland balance --json` prints them.
    pub fn to_json(&self) -> String {
        json::write(&self.found, &self.forces, &self.warnings, self.seed)
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        for Part { heading, note, bars } in report::parts(&self.found, &self.forces) {
            writeln!(f, "\n{heading}. {note}")?;
            bars.iter().try_for_each(|bar| writeln!(f, "  {:<24} {}", bar.label, bar.text))?;
        }
        if !self.warnings.is_empty() {
            writeln!(f, "\nWarnings")?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(f, "  {warning}"))
    }
}
