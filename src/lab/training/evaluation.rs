//! Fits `src/engine/eval/weights.txt`, the evaluation that all games share.

use super::{regression::Regression, shard::Shard};
use crate::{Error, engine::fitting::WEIGHTS};

/// Fits the weights of the evaluation that every game has without a network, and returns them as
/// the text of `weights.txt` in Rutland's source.
///
/// `shards` should be of many unlike games, played by their rules alone. The greater the `caution`,
/// the less each weight moves from its present value; 1 is usual.
pub fn fit_evaluation<E: From<Error>>(
    shards: impl IntoIterator<Item = Result<Shard, E>>,
    caution: f64,
) -> Result<String, E> {
    let mut regression = Regression::default();
    for shard in shards {
        regression.add(&shard?)?;
    }
    Ok(refit(&regression, caution))
}

/// The table has a row for each term, in which each column has an opening and an endgame value.
fn refit(regression: &Regression, caution: f64) -> String {
    let (heading, rows) = WEIGHTS.split_once('\n').expect("the table has a heading");
    let (mut terms, mut values) = (Vec::new(), Vec::new());
    for mut words in rows.lines().map(str::split_whitespace) {
        terms.extend(words.next());
        values.extend(words.map(|word| word.parse::<f64>().expect("the table holds numbers")));
    }
    let (width, mut text) = (values.len() / terms.len(), format!("{heading}\n"));
    regression.fit(&mut values, width, caution);
    for (term, row) in terms.iter().zip(values.chunks(width)) {
        text += &format!("{term:<16}");
        text.extend(row.chunks(2).map(|pair| format!("  {:6.1} {:6.1}", pair[0], pair[1])));
        text.push('\n');
    }
    text
}
