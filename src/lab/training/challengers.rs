//! When a training tries a wider network that stands alone.

use super::fit::Design;

/// The lanes of each challenger, with the positions from which it is tried.
const CHALLENGERS: [(usize, usize); 3] = [(256, 800_000), (512, 25_000_000), (1_024, 100_000_000)];
/// The positions grow so many times from one challenge to the next.
const GROWTH: usize = 3;

/// The lanes of the challenger to `best`, if one is due. The last was fitted to `tried_at` positions.
pub(super) fn due(best: Design, positions: usize, tried_at: usize) -> Option<usize> {
    let width = if best.stands_alone() { best.lanes() } else { 0 };
    let (lanes, least) = CHALLENGERS.into_iter().find(|&(lanes, _)| lanes > width)?;
    (positions >= least.max(tried_at.saturating_mul(GROWTH))).then_some(lanes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Result;

    #[test]
    fn a_challenger_that_lost_returns_with_more_games() {
        let correction = Design::like(None);
        assert_eq!(due(correction, 700_000, 0), None);
        assert_eq!(due(correction, 900_000, 0), Some(256));
        assert_eq!(due(correction, 2_000_000, 900_000), None);
        assert_eq!(due(correction, 3_000_000, 900_000), Some(256));
    }

    #[test]
    fn a_network_widens_one_step_at_a_time() -> Result<()> {
        assert_eq!(due(Design::like(None), 200_000_000, 0), Some(256));
        assert_eq!(due(Design::alone(256)?, 10_000_000, 900_000), None);
        assert_eq!(due(Design::alone(256)?, 200_000_000, 900_000), Some(512));
        assert_eq!(due(Design::alone(1_024)?, 900_000_000, 0), None);
        Ok(())
    }
}
