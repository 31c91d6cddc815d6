//! A fit that is under way, as a safetensors file.

use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use super::{Dataset, LANES, Learner};

impl<'a> Learner<'a> {
    /// All that [`Learner::resume`] needs.
    pub fn checkpoint(&self) -> Vec<u8> {
        let numbers = self.values.iter().chain(self.means.iter().flatten()).flatten();
        let bytes: Vec<_> = numbers.flat_map(|number| number.to_le_bytes()).collect();
        let tensor = TensorView::new(Dtype::F32, vec![3, self.values.len(), LANES], &bytes);
        let notes = [("step", self.step), ("positions", self.data.positions())];
        let notes = notes.map(|(key, count)| (key.to_owned(), count.to_string()));
        let tensors = [("state", tensor.expect("three arrays of one size"))];
        safetensors::serialize(tensors, Some(notes.into())).expect("a small header")
    }

    /// The fit that `checkpoint` was made of, if that was one to the same `data`.
    pub fn resume(data: &'a Dataset, checkpoint: &[u8]) -> Option<Self> {
        let (mut learner, (_, header)) =
            (Self::new(data), SafeTensors::read_metadata(checkpoint).ok()?);
        let count = |key| header.metadata().as_ref()?.get(key)?.parse::<usize>().ok();
        let tensor = SafeTensors::deserialize(checkpoint).ok()?.tensor("state").ok()?;
        if count("positions")? != data.positions()
            || tensor.shape() != [3, learner.values.len(), LANES]
        {
            return None;
        }
        let numbers = learner.values.iter_mut().chain(learner.means.iter_mut().flatten()).flatten();
        for (number, &bytes) in numbers.zip(tensor.data().as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        learner.step = count("step")?;
        learner.assemble();
        Some(learner)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{Error, lab::Shard};

    #[test]
    fn a_fit_that_is_resumed_ends_as_one_that_is_not() -> Result<(), Error> {
        let shard =
            Shard::parse(include_str!("../../../tests/fixtures/formats/gardner-games.txt"))?;
        let mut data = Dataset::new(&shard.rules()?, Default::default());
        (0..20).try_for_each(|_| data.add(&shard))?;
        let (mut whole, mut halted) = (Learner::new(&data), Learner::new(&data));
        whole.learn(1, Duration::MAX);
        halted.learn(1, Duration::ZERO);
        let mut resumed = Learner::resume(&data, &halted.checkpoint()).expect("its own checkpoint");
        assert!(0.0 < resumed.progress() && resumed.progress() < 1.0);
        resumed.learn(1, Duration::MAX);
        assert!(resumed.values == whole.values);
        Ok(())
    }
}
