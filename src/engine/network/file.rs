//! A network as a safetensors file. `docs/lab.md` describes it.

use safetensors::{Dtype, SafeTensors};

use super::{
    Contents,
    weights::{LANES, MOST_LANES, Weights},
};
use crate::game::{Fingerprint, digest};

const KIND: &str = "rutland-network";
/// That of a correction, and that of a network which stands alone.
const VERSIONS: [&str; 2] = ["1", "2"];

/// The contents, or what is wrong with the file.
pub(super) fn read(bytes: &[u8]) -> Result<Contents, String> {
    let damaged = |error| format!("it is damaged, or is no safetensors file ({error})");
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let note =
        |key| header.metadata().as_ref().and_then(|notes| notes.get(key)).map(String::as_str);
    let stands_alone = match (note("kind"), note("version")) {
        (Some(KIND), Some(version)) if VERSIONS.contains(&version) => version == VERSIONS[1],
        (Some(KIND), Some(version)) => {
            return Err(format!(
                "it has format {version}, and this Rutland reads up to format {}",
                VERSIONS[1]
            ));
        }
        _ => return Err("it is a safetensors file, but no network of Rutland's".to_owned()),
    };
    let need = |key| note(key).ok_or(format!("it is damaged: its `{key}` is missing"));
    let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let rows = tensors.tensor("rows").map_err(damaged)?;
    let output = tensors.tensor("output").map_err(damaged)?;
    let terms = tensors.tensor("terms").map_err(damaged)?;
    let (title, rules, names) = (need("title")?, need("rules")?, need("terms")?);
    if digest([rules.as_bytes()]) != need("fingerprint")? {
        return Err("it is damaged: its rules do not match their fingerprint".to_owned());
    }
    if digest([rows.data(), output.data(), terms.data(), names.as_bytes()]) != need("checksum")? {
        return Err("it is damaged: its weights do not match their checksum".to_owned());
    }
    let width = match (rows.dtype(), rows.shape(), output.dtype(), output.shape()) {
        (Dtype::I16, &[_, width @ LANES..=MOST_LANES], Dtype::I8, &[2, same])
            if width == same
                && width % LANES == 0
                && terms.dtype() == Dtype::I32
                && terms.shape() == [names.split(' ').count(), 2] =>
        {
            width
        }
        _ => return Err("it is damaged: its tensors have the wrong shape".to_owned()),
    };
    let rows: Vec<_> = rows.data().as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let output: Vec<_> = output.data().iter().map(|byte| byte.cast_signed()).collect();
    let fingerprint = Fingerprint::read(rules)
        .map_err(|error| format!("its rules cannot be read: {}", error.message()))?;
    let pairs =
        terms.data().as_chunks().0.as_chunks().0.iter().map(|pair| pair.map(i32::from_le_bytes));
    let tuning = names.split(' ').map(str::to_owned).zip(pairs).collect();
    Ok(Contents {
        title: title.to_owned(),
        fingerprint,
        tuning,
        weights: Weights { stands_alone, ..Weights::new(width, &rows, &output) },
    })
}

#[cfg(feature = "lab")]
pub(super) fn write(Contents { title, fingerprint, tuning, weights }: &Contents) -> Vec<u8> {
    let width = weights.span * LANES;
    let rows: Vec<_> =
        weights.rows.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes).collect();
    let output: Vec<_> =
        weights.output.iter().flat_map(|block| block.0).map(|weight| weight as u8).collect();
    let terms: Vec<_> =
        tuning.iter().flat_map(|&(_, parts)| parts).flat_map(i32::to_le_bytes).collect();
    let names = tuning.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ");
    let notes = [
        ("kind", KIND.to_owned()),
        ("version", VERSIONS[usize::from(weights.stands_alone)].to_owned()),
        ("title", title.clone()),
        ("rules", fingerprint.text().to_owned()),
        ("fingerprint", fingerprint.digest()),
        ("checksum", digest([&rows[..], &output, &terms, names.as_bytes()])),
        ("terms", names),
    ];
    let tensors = [
        ("rows", Dtype::I16, [weights.inputs(), width], &rows),
        ("output", Dtype::I8, [2, width], &output),
        ("terms", Dtype::I32, [tuning.len(), 2], &terms),
    ]
    .map(|(name, dtype, shape, data)| {
        (name, safetensors::tensor::TensorView::new(dtype, shape.into(), data).expect("whole rows"))
    });
    let notes = notes.map(|(key, value)| (key.to_owned(), value));
    safetensors::serialize(tensors, Some(notes.into())).expect("a header of a sound size")
}
