//! A balance study, streamed as its progress and then its report.

use std::{sync::Arc, time::Duration};

use axum::{Json, extract::State, response::Response};
use rutland::lab::{Balance, Budget};
use serde::Deserialize;
use serde_json::json;

use super::{
    Shared,
    library::Source,
    problem::{Answer, aside},
    stream::stream,
};

#[derive(Deserialize)]
pub struct Request {
    source: Source,
    seconds: u64,
}

pub async fn balance(State(studio): Shared, Json(request): Json<Request>) -> Answer<Response> {
    let time = Duration::from_secs(request.seconds.max(1)).min(5 * Balance::USUAL_TIME);
    let shared = Arc::clone(&studio);
    let rules = aside(move || shared.library.rules(&request.source)).await?;
    stream(&studio.laboratory, move |control, send| {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let budget = Budget::new().threads(threads).time(time).control(control);
        let found = Balance::study(&rules, &budget, |share| send(json!({ "progress": share })));
        let section = |it: rutland::lab::Section| json!({ "heading": it.heading, "note": it.note, "chart": it.chart });
        let sections: Vec<_> = found.sections().into_iter().map(section).collect();
        let report = json!({ "warnings": found.warnings(), "sections": sections, "html": found.to_html() });
        send(json!({ "progress": 1, "report": report }));
    })
    .await
}
