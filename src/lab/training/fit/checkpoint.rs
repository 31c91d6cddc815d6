//! A fit that is under way, as a safetensors file.

use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use super::{Fit, model::Slab};

impl Fit {
    /// What tells this fit from others.
    fn identity(&self) -> String {
        format!("{}, {} positions, {} steps", self.design, self.positions(), self.steps())
    }

    /// All that [`Fit::resume`] needs.
    pub(in crate::lab) fn checkpoint(&self) -> Vec<u8> {
        let blocks = self.learners.iter().flat_map(|it| &it.state).flat_map(Slab::blocks);
        let bytes: Vec<_> =
            blocks.flat_map(|block| block.0).flat_map(|number| number.to_le_bytes()).collect();
        let tensor = TensorView::new(Dtype::F32, vec![bytes.len() / size_of::<f32>()], &bytes);
        let notes =
            [("step".to_owned(), self.step.to_string()), ("fit".to_owned(), self.identity())];
        let tensors = [("state", tensor.expect("whole numbers"))];
        safetensors::serialize(tensors, Some(notes.into())).expect("a small header")
    }

    /// Goes on from `checkpoint`, if that is of the same fit.
    pub(in crate::lab) fn resume(&mut self, checkpoint: &[u8]) {
        let read = || {
            let (_, header) = SafeTensors::read_metadata(checkpoint).ok()?;
            let note = |key| header.metadata().as_ref()?.get(key);
            let tensor = SafeTensors::deserialize(checkpoint).ok()?.tensor("state").ok()?;
            (*note("fit")? == self.identity()).then_some((note("step")?.parse().ok()?, tensor))
        };
        let Some((step, tensor)) = read() else { return };
        let blocks =
            self.learners.iter_mut().flat_map(|it| &mut it.state).flat_map(Slab::blocks_mut);
        for (number, &bytes) in
            blocks.flat_map(|block| &mut block.0).zip(tensor.data().as_chunks().0)
        {
            *number = f32::from_le_bytes(bytes);
        }
        self.step = step;
        self.learners.iter_mut().for_each(|learner| learner.assemble(&self.layout));
    }
}
