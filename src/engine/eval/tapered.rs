//! A pair of scores, for the opening and for the endgame.

use std::ops::{Add, AddAssign, Mul, Sub};

/// The evaluation counts in grains, this many to the centipawn, so that small weights add up truly.
pub(super) const GRAINS: i32 = 64;
/// The phase of the start position. That of a bare board is 0.
pub(super) const FULL_PHASE: i32 = 256;

/// Both in one number, so that one instruction adds or multiplies them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tapered(i64);

impl Tapered {
    #[inline(always)]
    pub fn new(opening: i32, endgame: i32) -> Self {
        Self((i64::from(opening) << 32) + i64::from(endgame))
    }

    #[inline(always)]
    pub fn parts(self) -> [i32; 2] {
        let endgame = self.0 as i32;
        [((self.0 - i64::from(endgame)) >> 32) as i32, endgame]
    }

    /// Each part times its own factor.
    pub fn scaled_each(self, factors: [f32; 2]) -> Self {
        let [opening, endgame] = self.parts();
        Self::new((opening as f32 * factors[0]) as i32, (endgame as f32 * factors[1]) as i32)
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        let [opening, endgame] = self.parts();
        Self::new((opening as f32 * factor) as i32, (endgame as f32 * factor) as i32)
    }

    #[inline(always)]
    pub fn blend(self, phase: i32) -> i32 {
        let [opening, endgame] = self.parts().map(i64::from);
        (endgame + (opening - endgame) * i64::from(phase) / i64::from(FULL_PHASE)) as i32
    }
}

impl Add for Tapered {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u32> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: u32) -> Self {
        Self(self.0 * i64::from(count))
    }
}

impl Mul<bool> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, holds: bool) -> Self {
        self * u32::from(holds)
    }
}
