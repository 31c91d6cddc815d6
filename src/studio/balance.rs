//! A balance study: the share of it that is done, and then its report.

use std::{sync::Arc, thread, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    Answer,
    source::{Shelf, Source},
};
use crate::{
    Control, Platform,
    lab::{self, Balance, Budget},
};

const LONGEST_STUDY: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BalanceRequest {
    source: Source,
    seconds: u64,
}

/// What self-play shows of a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Study {
    warnings: Vec<String>,
    sections: Vec<Section>,
    /// All of it as a page.
    html: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Section {
    heading: String,
    note: String,
    /// SVG.
    chart: String,
}

pub fn study(
    shelf: &Shelf,
    request: &BalanceRequest,
    control: &Control,
    platform: Arc<dyn Platform>,
    tell: &(dyn Fn(f64) + Sync),
) -> Answer<Study> {
    let budget = Budget::new()
        .threads(thread::available_parallelism().map_or(1, usize::from))
        .time(Duration::from_secs(request.seconds.max(1)).min(LONGEST_STUDY))
        .control(control)
        .platform(platform);
    let balance = Balance::study(&shelf.rules(&request.source)?, &budget, tell);
    let section = |lab::Section { heading, note, chart, .. }| Section { heading, note, chart };
    Ok(Study {
        warnings: balance.warnings().to_vec(),
        sections: balance.sections().into_iter().map(section).collect(),
        html: balance.to_html(),
    })
}
