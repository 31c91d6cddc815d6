//! A bound on the long work that runs at once.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{Answer, Refusal};
use crate::Control;

pub struct Seats {
    count: usize,
    taken: Mutex<Vec<Weak<Control>>>,
}

/// The right to work, until it is dropped.
pub type Seat = Arc<Control>;

impl Seats {
    pub fn new(count: usize) -> Self {
        Self { count, taken: Mutex::default() }
    }

    /// Work that has been stopped is about to end, so its seat is free and nobody has to wait.
    pub fn take(&self, control: &Control) -> Answer<Seat> {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        taken.retain(|seat| seat.upgrade().is_some_and(|control| !control.is_stopped()));
        if taken.len() == self.count {
            return Err(Refusal::busy());
        }
        let seat = Arc::new(control.clone());
        taken.push(Arc::downgrade(&seat));
        Ok(seat)
    }
}
