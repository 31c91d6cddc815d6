//! A measured number with its uncertainty.

use crate::lab::statistics::CONFIDENCE;

/// A measured number, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    /// The share that `count` is of `total`, with Wilson's interval.
    pub(super) fn share(count: u64, total: u64) -> Self {
        let (count, total, square) = (count as f64, total as f64, CONFIDENCE.powi(2));
        let value = count / total.max(1.0);
        let middle = (count + square / 2.0) / (total + square);
        let spread = square * (total * value * (1.0 - value) + square / 4.0);
        let reach = spread.sqrt() / (total + square);
        Self { value, low: (middle - reach).max(0.0), high: (middle + reach).min(1.0) }
    }
}
