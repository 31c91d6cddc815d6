//! Fits the weights of the evaluation's terms, for one game or for many at once.
//!
//! It is a logistic regression by Newton's method, with the evaluation taken as linear in its weights.

use std::collections::BTreeMap;

use super::shard::{SCALE, Shard, expectation};
use crate::{
    Game, Rules,
    board::Bits,
    engine::{
        Tuning,
        fitting::{self, BASIC_COLUMNS, Gradient, Probe, TERMS},
    },
    error::Result,
    game::{Core, on_width},
    lab::algebra::Symmetric,
};

/// A position, and the prospects of its side to move from 0 to 1.
type Sample = (Gradient, f64);

/// One calm position in so many is looked at. It is odd, so that both sides are to move.
const STRIDE: usize = 3;
/// More samples than this would hardly change one game's weights.
const ENOUGH: usize = 100_000;
const STEPS: usize = 4;
/// Keeps a step short where the evaluation is sure of itself and wrong.
const LEAST_CURVATURE: f64 = 0.05;
/// The samples that say as much as one independent one, since those of one game are alike.
const REDUNDANCY: f64 = 3.0;
/// How far a weight is expected to move, in centipawns: this much, and this share of its row's largest.
const SPREAD: f64 = 8.0;
const RELATIVE_SPREAD: f64 = 0.3;
/// A column that only adds to a basic one is held this many times as firmly, or it would learn the
/// quirks of its few games.
const RESTRAINT: f64 = 4.0;

/// The equations `matrix * step = pull`.
struct Equations {
    matrix: Symmetric,
    pull: Vec<f64>,
}

impl Equations {
    fn new(unknowns: usize) -> Self {
        Self { matrix: Symmetric::zero(unknowns), pull: vec![0.0; unknowns] }
    }

    /// Adds `part`, whose every unknown is the sum of those that `places` lists for it.
    fn absorb(&mut self, part: &Self, places: &[Vec<usize>]) {
        let all = || {
            places.iter().enumerate().flat_map(|(old, new)| new.iter().map(move |&new| (old, new)))
        };
        for (old_row, row) in all() {
            self.pull[row] += part.pull[old_row];
            for (old_column, column) in all().filter(|&(_, column)| column <= row) {
                self.matrix[(row, column)] += part.matrix[(old_row, old_column)];
            }
        }
    }
}

/// The equations for one group's own weights once they have moved by `moved`.
fn gather(samples: &[Sample], moved: &[f64]) -> Equations {
    let (mut equations, mut slopes) = (Equations::new(moved.len()), Vec::new());
    for (gradient, target) in samples {
        let shares = [gradient.phase, 1.0 - gradient.phase];
        slopes.clear();
        for &(term, slope) in &gradient.slopes {
            slopes.extend(
                (2 * usize::from(term)..).zip(shares.map(|share| f64::from(slope * share))),
            );
        }
        let shift: f64 = slopes.iter().map(|&(index, slope)| slope * moved[index]).sum();
        let expected = expectation(f64::from(gradient.score) + shift);
        let curvature =
            (expected * (1.0 - expected)).max(LEAST_CURVATURE) / (SCALE * SCALE * REDUNDANCY);

        for (done, &(index, slope)) in slopes.iter().enumerate() {
            equations.pull[index] += slope * (target - expected) / (SCALE * REDUNDANCY);
            for &(other, other_slope) in &slopes[..=done] {
                equations.matrix[(index, other)] += curvature * slope * other_slope;
            }
        }
    }
    equations
}

/// Samples, by the columns of the table of weights that add up to those of their games.
#[derive(Default)]
pub struct Regression(BTreeMap<Vec<usize>, Vec<Sample>>);

impl Regression {
    pub fn add(&mut self, shard: &Shard) -> Result<()> {
        let start = Game::new(&shard.rules()?);
        let samples = self.0.entry(fitting::columns(start.rules().set())).or_default();
        on_width!(&start.core, |core| sample(core, &start, shard, samples))
            .map_err(|error| shard.blame(error))
    }

    pub fn has_enough(&self) -> bool {
        self.0.values().map(Vec::len).sum::<usize>() >= ENOUGH
    }

    /// The weights for the one game that all the samples are of.
    pub(super) fn tuning(self, rules: &Rules) -> Tuning {
        let own = Self(self.0.into_values().map(|samples| (vec![0], samples)).collect());
        let mut tuning = fitting::usual_tuning(rules.set());
        fitting::retune(&mut tuning, |values| own.fit(values, 2, 1.0));
        tuning
    }

    /// Moves `values`: a row of `width` for each term, in which each column has two. The greater the
    /// `caution`, the less they move.
    pub fn fit(&self, values: &mut [f64], width: usize, caution: f64) {
        let stiffness = |row: &[f64]| {
            let largest = row.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
            caution / (SPREAD + RELATIVE_SPREAD * largest).powi(2)
        };
        let stiffness: Vec<_> = values.chunks(width).map(stiffness).collect();
        let mut moved = vec![0.0; values.len()];
        for _ in 0..STEPS {
            let mut equations = Equations::new(moved.len());
            for (columns, samples) in &self.0 {
                let place = |own: usize| {
                    columns.iter().map(|column| own / 2 * width + 2 * column + own % 2).collect()
                };
                let places: Vec<Vec<_>> = (0..2 * TERMS).map(place).collect();
                let own: Vec<_> =
                    places.iter().map(|all| all.iter().map(|&at| moved[at]).sum()).collect();
                equations.absorb(&gather(samples, &own), &places);
            }
            for (index, moved) in moved.iter().enumerate() {
                let is_basic = index % width / 2 < BASIC_COLUMNS;
                let stiffness = stiffness[index / width] * if is_basic { 1.0 } else { RESTRAINT };
                equations.matrix[(index, index)] += stiffness;
                equations.pull[index] -= stiffness * moved;
            }
            let step = equations.matrix.solve(&equations.pull);
            moved.iter_mut().zip(step).for_each(|(moved, more)| *moved += more);
        }
        values.iter_mut().zip(moved).for_each(|(value, moved)| *value += moved);
    }
}

fn sample<B: Bits>(
    core: &Core<B>,
    start: &Game,
    shard: &Shard,
    samples: &mut Vec<Sample>,
) -> Result<()> {
    let (probe, most, mut seen) = (Probe::new(&core.tables), samples.len() + ENOUGH, 0_usize);
    for record in shard.records.iter().filter(|record| !record.is_held_out()) {
        let (mut positions, mut targets) = (Vec::new(), Vec::new());
        record.replay(start, |game, target| {
            let position = &game.core().position;
            seen += 1;
            if seen.is_multiple_of(STRIDE) && probe.plain.is_calm(position) {
                positions.push(position.fork());
                targets.push(target);
            }
        })?;
        samples.extend(probe.gradients(&positions).into_iter().zip(targets));
        if samples.len() >= most {
            break;
        }
    }
    Ok(())
}
