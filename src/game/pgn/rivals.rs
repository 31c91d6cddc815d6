//! One game's moves, read in several dialects at once until its text has decided among them.

use super::movetext::Movetext;
use crate::error::{Error, Result};

#[derive(Default)]
pub(super) struct Rivals {
    /// The readings that have met no error, the likeliest first.
    alive: Vec<Movetext>,
    /// The error of the reading that got furthest, and its count of half-moves.
    failure: Option<(usize, Error)>,
}

impl Rivals {
    /// It is an error if none of `readings` could begin.
    pub fn new(readings: impl Iterator<Item = Result<Movetext>>) -> Result<Self> {
        let mut rivals = Self::default();
        for reading in readings {
            match reading {
                Ok(movetext) => rivals.alive.push(movetext),
                Err(error) => _ = rivals.failure.get_or_insert((0, error)),
            }
        }
        rivals.check_alive().map(|()| rivals)
    }

    /// Has each reading `obey` a token. It is an error if none can.
    #[inline]
    pub fn feed<T: Clone>(
        &mut self,
        token: T,
        obey: impl Fn(T, &mut Movetext) -> Result<()>,
    ) -> Result<()> {
        if let [only] = &mut self.alive[..]
            && only.is_credible()
        {
            return obey(token, only);
        }
        let failure = &mut self.failure;
        self.alive.retain_mut(|movetext| {
            let Err(error) = obey(token.clone(), movetext) else { return true };
            let is_further = failure.as_ref().is_none_or(|(count, _)| movetext.count > *count);
            if movetext.is_credible() && is_further {
                *failure = Some((movetext.count, error));
            }
            false
        });
        self.check_alive()
    }

    fn check_alive(&mut self) -> Result<()> {
        if self.alive.is_empty() { Err(self.take_error()) } else { Ok(()) }
    }

    fn take_error(&mut self) -> Error {
        self.failure.take().expect("some dialect needs no proof, and has failed").1
    }

    /// The reading with the fewest doubtful moves.
    pub fn winner(mut self) -> Result<Movetext> {
        let credible = self.alive.drain(..).filter(Movetext::is_credible);
        credible.min_by_key(|movetext| movetext.doubts).ok_or_else(|| self.take_error())
    }
}
