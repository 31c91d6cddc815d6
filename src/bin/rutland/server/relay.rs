//! Hands a request to the studio, and its reply back as lines of JSON. Hanging up stops the work.

use std::{convert::Infallible, sync::Arc};

use axum::{
    body::{Body, Bytes},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use rutland::{Control, studio::Studio};
use tokio::sync::mpsc;

/// Lives as long as the response does.
struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

pub async fn relay(studio: Arc<Studio>, route: String, request: Bytes) -> Response {
    let control = Control::new();
    let stopper = StopOnDrop(control.clone());
    let (sender, mut receiver) = mpsc::unbounded_channel();
    // The thread that serves requests must never wait.
    tokio::task::spawn_blocking(move || {
        // Sending fails only once the page has hung up, which also stops the work.
        let reply = studio.answer(&route, &request, &control, &|line| drop(sender.send(Ok(line))));
        drop(sender.send(reply));
    });
    match receiver.recv().await {
        Some(Ok(first)) => {
            let mut first = Some(first);
            let lines = stream::poll_fn(move |context| {
                let _held = &stopper;
                let line = match first.take() {
                    Some(first) => Some(first).into(),
                    None => receiver.poll_recv(context).map(|line| line?.ok()),
                };
                line.map(|line| Some(Ok::<_, Infallible>(line? + "\n")))
            });
            ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
        }
        Some(Err(refusal)) => {
            let status = match refusal.is_temporary() {
                true => StatusCode::TOO_MANY_REQUESTS,
                false => StatusCode::UNPROCESSABLE_ENTITY,
            };
            (status, [(CONTENT_TYPE, "application/json")], refusal.to_json()).into_response()
        }
        None => (StatusCode::INTERNAL_SERVER_ERROR, "Rutland has met a bug").into_response(),
    }
}
