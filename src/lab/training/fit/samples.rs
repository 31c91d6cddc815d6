//! Positions to fit a network to, as its inputs.

use crate::{board::Bits, engine::network::Inputs, position::Position};

#[derive(Clone, Copy)]
struct Entry {
    /// Where its inputs are.
    start: u32,
    count: u16,
    base: i16,
    target: f32,
}

/// One position, from the side to move.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub inputs: &'a [u16],
    /// The evaluation that the network adds to.
    pub base: f32,
    /// The mover's prospects, from 0 to 1.
    pub target: f32,
}

#[derive(Clone, Default)]
pub(super) struct Samples {
    entries: Vec<Entry>,
    inputs: Vec<u16>,
}

impl Samples {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.inputs[..])
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Sample<'_> {
        let Entry { start, count, base, target } = self.entries[index];
        let inputs = &self.inputs[start as usize..][..count.into()];
        Sample { inputs, base: base.into(), target }
    }

    pub fn push<B: Bits>(
        &mut self,
        inputs: &Inputs,
        position: &Position<B>,
        base: i32,
        target: f64,
    ) {
        let start = self.inputs.len();
        inputs.observe(position, |feature| {
            self.inputs.push(inputs.index(position.side(), feature) as u16)
        });
        self.entries.push(Entry {
            start: start as u32,
            count: (self.inputs.len() - start) as u16,
            base: base as i16,
            target: target as f32,
        });
    }

    pub fn append(&mut self, more: &Self) {
        let offset = self.inputs.len() as u32;
        self.entries.extend(
            more.entries.iter().map(|entry| Entry { start: entry.start + offset, ..*entry }),
        );
        self.inputs.extend(&more.inputs);
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.inputs.clear();
    }
}
