//! The two players.

use std::{
    fmt,
    ops::{Index, IndexMut, Not},
};

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// The player whose pieces are written in upper case and who starts from rank 1.
    White,
    /// The player whose pieces are written in lower case.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// `text` in this side's letter case.
    pub(crate) fn cased(self, text: &str) -> String {
        match self {
            Self::White => text.to_ascii_uppercase(),
            Self::Black => text.to_ascii_lowercase(),
        }
    }

    /// The side whose letter case `letter` has.
    pub(crate) fn of_letter(letter: char) -> Self {
        if letter.is_ascii_lowercase() { Self::Black } else { Self::White }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PerSide<T>(pub [T; 2]);

impl<T> PerSide<T> {
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value))
    }

    pub fn both(value: T) -> Self
    where
        T: Clone,
    {
        Self([value.clone(), value])
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> PerSide<U> {
        PerSide(self.0.each_ref().map(convert))
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
