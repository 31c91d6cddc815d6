//! The game that the command line asked for. Its file is the only one that the server reads.

use std::{borrow::Cow, fs::File, io::Read, path::PathBuf};

use axum::{
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::MOST_REQUEST_BYTES;

/// What the page opens with.
pub struct Launch {
    /// The game's name; `None` for the only game of `file`, whatever it is called by then.
    pub game: Option<String>,
    /// The rules file to follow.
    pub file: Option<PathBuf>,
    /// The choices made for a ChessV script.
    pub choices: Vec<(String, String)>,
}

/// The page learns the file's name, and not its folder.
#[derive(Serialize)]
struct Description<'l> {
    game: Option<&'l str>,
    file: Option<Cow<'l, str>>,
    choices: &'l [(String, String)],
}

impl Launch {
    pub(super) fn describe(&self) -> Response {
        let file = self.file.as_ref().and_then(|path| Some(path.file_name()?.to_string_lossy()));
        let description = Description { game: self.game.as_deref(), file, choices: &self.choices };
        let json = serde_json::to_string(&description).expect("plain data");
        ([(CONTENT_TYPE, "application/json")], json).into_response()
    }

    /// The file as it is now.
    pub(super) async fn contents(&self) -> Response {
        let path = self.file.clone();
        let read = move || {
            let path = path.ok_or("Rutland was started without a file")?;
            let mut contents = Vec::new();
            File::open(&path)
                .and_then(|file| file.take(MOST_REQUEST_BYTES as u64).read_to_end(&mut contents))
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            Ok::<_, String>(contents)
        };
        match tokio::task::spawn_blocking(read).await.expect("reading does not panic") {
            Ok(contents) => contents.into_response(),
            Err(message) => (StatusCode::NOT_FOUND, message).into_response(),
        }
    }
}
