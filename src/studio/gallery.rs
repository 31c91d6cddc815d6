//! The built-in games, as the gallery lists them.

use serde::Serialize;

use super::{Answer, source::Source};
use crate::{Catalogue, Game, drawing::Picture};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    name: String,
    title: String,
    description: String,
    files: u8,
    ranks: u8,
}

pub fn games() -> Answer<Vec<Summary>> {
    let catalogue = Catalogue::new();
    let summary = |name| {
        let crate::Summary { name, title, description, files, ranks, .. } =
            catalogue.summary(name)?;
        Ok(Summary { name, title, description, files, ranks })
    };
    catalogue.names().into_iter().map(summary).collect()
}

/// The start position, as SVG. A gallery of these must not push the rules in use off the shelf.
pub fn picture(source: &Source) -> Answer<String> {
    Ok(Picture::of(&Game::new(&source.compile()?)).svg())
}
