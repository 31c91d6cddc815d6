//! Games as the page needs them: the catalogue, and all that there is to show of one game's rules.

use axum::{
    Json,
    extract::{Path, State},
    http::header::CONTENT_TYPE,
    response::IntoResponse,
};
use rutland::{
    BoardStyle, Catalogue, Game, Rules, ScriptChoice, Side, Summary,
    describe::{self, Mark, Movement, Topic},
    drawing::{self, Artwork, Picture},
};
use serde_json::{Map, Value, json};

use super::{
    Shared, assets,
    library::{RulesFile, Source},
    position::side_name,
    problem::{Answer, Problem, aside},
};

pub async fn games() -> Answer<Json<Value>> {
    aside(|| {
        let catalogue = Catalogue::new();
        let entry = |name| {
            let Summary { name, title, description, files, ranks, .. } = catalogue.summary(name)?;
            Ok(json!({
                "name": name,
                "title": title,
                "description": description,
                "files": files,
                "ranks": ranks,
            }))
        };
        catalogue.names().into_iter().map(entry).collect::<Answer<_>>().map(Json)
    })
    .await
}

/// The start position of a built-in game.
pub async fn picture(Path(name): Path<String>) -> Answer<impl IntoResponse> {
    let svg = aside(move || Ok(Picture::of(&Game::builtin(&name)?).svg())).await?;
    Ok(([(CONTENT_TYPE, assets::SVG)], svg))
}

/// The games in a file, each with the choices that it offers. They need not be sound.
pub async fn contents(Json(file): Json<RulesFile>) -> Answer<Json<Value>> {
    aside(move || {
        let mut catalogue = Catalogue::new();
        let names = file.add_to(&mut catalogue)?;
        let choice = |ScriptChoice { name, values, selected, .. }: &ScriptChoice| {
            json!({ "name": name, "values": values, "selected": selected })
        };
        let entry = |name: &String| {
            let choices: Value = catalogue.choices(name).iter().map(choice).collect();
            json!({ "name": name, "choices": choices })
        };
        Ok(Json(names.iter().map(entry).collect()))
    })
    .await
}

pub async fn rules(State(studio): Shared, Json(source): Json<Source>) -> Answer<Json<Value>> {
    aside(move || Ok(Json(describe(&studio.library.rules(&source)?)))).await
}

fn describe(rules: &Rules) -> Value {
    let (artwork, landmarks) = (Artwork::new(rules), describe::landmarks(rules));
    let pieces =
        [Side::White, Side::Black].into_iter().flat_map(|side| describe::movements(rules, side));
    let pieces = pieces.map(|it| (it.piece.to_string(), describe_piece(&it, &artwork)));
    let topic = |topic: Topic| json!({ "title": topic.title, "sentences": topic.sentences });
    json!({
        "name": rules.name(),
        "title": rules.title(),
        "description": rules.description(),
        "files": rules.files(),
        "ranks": rules.ranks(),
        "squares": rules.squares().map(|square| square.to_string()).collect::<Value>(),
        "start": Game::new(rules).fen(),
        "board": drawing::empty_board(rules),
        "wall": { "name": landmarks.wall.unwrap_or("wall"), "image": drawing::wall(rules) },
        "hasWalls": landmarks.wall.is_some(),
        "hasLines": rules.board_style() == BoardStyle::Lines,
        "piecesPoint": rules.board_style() == BoardStyle::Wedges,
        "hands": landmarks.hands.iter().map(ToString::to_string).collect::<Value>(),
        "pieces": pieces.collect::<Map<_, _>>(),
        "topics": describe::topics(rules).into_iter().map(topic).collect::<Value>(),
        "toml": rules.to_toml(),
        "warnings": rules.warnings().iter().cloned().map(Problem::from).collect::<Vec<_>>(),
    })
}

fn describe_piece(movement: &Movement, artwork: &Artwork) -> Value {
    let Movement { piece, is_in_play, sentences, radius, marks, .. } = movement;
    let mark = |mark: &Mark| {
        json!({
            "right": mark.right,
            "up": mark.up,
            "moves": mark.moves,
            "captures": mark.captures,
            "special": mark.is_conditional,
        })
    };
    json!({
        "name": piece.name(),
        "side": side_name(piece.side()),
        "isInPlay": is_in_play,
        "image": artwork.image(piece),
        "words": sentences,
        "radius": radius,
        "marks": marks.iter().map(mark).collect::<Value>(),
    })
}
