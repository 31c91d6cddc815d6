//! A fit that is under way, as a safetensors file.

use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use super::Fit;
use crate::engine::network::weights::LANES;

impl Fit {
    /// All that [`Fit::resume`] needs.
    pub(in crate::lab) fn checkpoint(&self) -> Vec<u8> {
        let numbers = self.values.iter().chain(self.means.iter().flatten()).flatten();
        let bytes: Vec<_> = numbers.flat_map(|number| number.to_le_bytes()).collect();
        let tensor = TensorView::new(Dtype::F32, vec![3, self.values.len(), LANES], &bytes);
        let notes = [("step", self.step), ("positions", self.data.positions())];
        let notes = notes.map(|(key, count)| (key.to_owned(), count.to_string()));
        let tensors = [("state", tensor.expect("three arrays of one size"))];
        safetensors::serialize(tensors, Some(notes.into())).expect("a small header")
    }

    /// Goes on from `checkpoint`, if that is of a fit to the same positions.
    pub(in crate::lab) fn resume(&mut self, checkpoint: &[u8]) {
        let read = || {
            let (_, header) = SafeTensors::read_metadata(checkpoint).ok()?;
            let count = |key| header.metadata().as_ref()?.get(key)?.parse::<usize>().ok();
            let tensor = SafeTensors::deserialize(checkpoint).ok()?.tensor("state").ok()?;
            let fits = count("positions")? == self.positions()
                && tensor.shape() == [3, self.values.len(), LANES];
            fits.then_some((count("step")?, tensor))
        };
        let Some((step, tensor)) = read() else { return };
        let numbers = self.values.iter_mut().chain(self.means.iter_mut().flatten()).flatten();
        for (number, &bytes) in numbers.zip(tensor.data().as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        self.step = step;
        self.assemble();
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;
    use crate::{
        Control, Error,
        lab::{Budget, Shard},
    };

    fn new_fit() -> Result<Fit, Error> {
        let games = include_bytes!("../../../../tests/fixtures/formats/gardner-games.txt");
        let shard = Shard::parse("games", games)?;
        Fit::new(&shard.rules()?, None, iter::repeat_n(Ok(shard), 20))
    }

    #[test]
    fn a_fit_that_is_resumed_ends_as_one_that_is_not() -> Result<(), Error> {
        let ([mut whole, mut halted, mut resumed], control) =
            ([new_fit()?, new_fit()?, new_fit()?], Control::new());
        whole.run(&Budget::new(), |_| {});
        halted.run(&Budget::new().control(&control), |_| control.stop());
        resumed.resume(&halted.checkpoint());
        assert!(resumed.step == 1 && !resumed.is_done());
        resumed.run(&Budget::new(), |_| {});
        assert!(resumed.values == whole.values);
        Ok(())
    }

    #[test]
    fn a_fit_is_the_same_on_any_number_of_threads() -> Result<(), Error> {
        let values = |threads| {
            let mut fit = Fit { batch: 4_096, steps: 3, ..new_fit()? };
            fit.run(&Budget::new().threads(threads), |_| {});
            Ok::<_, Error>(fit.values)
        };
        assert!(values(1)? == values(3)?);
        Ok(())
    }
}
