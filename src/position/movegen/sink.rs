//! Where generated moves go. They arrive as sets, so that counting them takes one instruction.

use crate::{board::Bits, position::Move};

pub(in crate::position) trait Sink {
    /// The moves that it has had.
    fn size(&self) -> usize;

    fn one(&mut self, mv: Move);

    /// `template` ending on each of `targets`.
    fn spread<B: Bits>(&mut self, template: Move, targets: B);

    /// Steps to each of `targets` from `delta` bits before it.
    fn shifted<B: Bits>(&mut self, delta: i16, targets: B);
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }

    #[inline(always)]
    fn spread<B: Bits>(&mut self, template: Move, targets: B) {
        for to in targets.squares() {
            self.push(template.ending_on(to));
        }
    }

    #[inline(always)]
    fn shifted<B: Bits>(&mut self, delta: i16, targets: B) {
        for to in targets.squares() {
            self.push(Move::step(to.minus(delta), to));
        }
    }
}

#[derive(Default)]
pub(in crate::position) struct Count(pub u32);

impl Sink for Count {
    #[inline(always)]
    fn size(&self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn spread<B: Bits>(&mut self, _: Move, targets: B) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn shifted<B: Bits>(&mut self, _: i16, targets: B) {
        self.0 += targets.count();
    }
}
