//! Rules files and networks, and the way from rules to moves.

use rutland::{
    Catalogue, Control, Engine, Game, Limits, Network, Rules, drawing::Picture, studio::Studio,
};

use safetensors::SafeTensors;

use crate::notation::{accept, play_on};

pub fn rules(name: &str, bytes: &[u8]) {
    let mut catalogue = Catalogue::new();
    let names = accept(catalogue.add_file(name, bytes, &[])).unwrap_or_default();
    for rules in names.iter().rev().take(2).filter_map(|name| accept(catalogue.rules(name))) {
        let converted = Rules::from_toml(&rules.to_toml()).expect("a converted game loads");
        let game = Game::new(&rules);
        assert_eq!(game.legal_moves().len(), Game::new(&converted).legal_moves().len());
        let game = play_on(game, bytes.len(), 24);
        // These are slow, so only some of the inputs get them.
        if bytes.len().is_multiple_of(8) {
            let file =
                serde_json::json!({ "name": "a.toml", "text": rules.to_toml(), "choices": [] });
            let request = serde_json::json!({ "file": file }).to_string();
            let card = Studio::new().answer("rules", request.as_bytes(), &Control::new(), &|_| {});
            card.expect("sound rules have a card");
            assert!(rules.lint().iter().all(|remark| !remark.to_string().is_empty()));
            let _ = Picture::of(&game).svg();
            let best = Engine::new().search(&game, &Limits::new().nodes(100)).best_move();
            assert_eq!(best.is_some(), game.legal_moves().len() > 0);
        }
    }
}

pub fn betza(bytes: &[u8]) {
    let moves = String::from_utf8_lossy(bytes);
    let file = format!(
        "format = 1\nboard = '5x6'\nstart = 'kx3/2x2/5/5/2X2/3XK'\n\
         pieces.K = {{ moves = 'K', royal = true }}\npieces.X.moves = '{moves}'"
    );
    rules("fuzz.toml", file.as_bytes());
}

pub fn network(bytes: &[u8]) {
    let was_sound = accept(Network::from_bytes(bytes)).is_some();
    let Some(network) = sealed(bytes).and_then(|bytes| accept(Network::from_bytes(&bytes))) else {
        assert!(!was_sound, "`sealed` no longer hashes as the library does");
        return;
    };
    let (game, mut engine) = (Game::builtin("gardner").expect("a built-in game"), Engine::new());
    accept(network.check(game.rules()));
    engine.set_networks([network]);
    assert!(engine.search(&game, &Limits::new().depth(1)).best_move().is_some());
}

/// A network's file with the right hashes, without which no change would get past them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let (_, header) = SafeTensors::read_metadata(bytes).ok()?;
    let (mut notes, tensors) = (header.metadata().clone()?, SafeTensors::deserialize(bytes).ok()?);
    let data = |name| Some(tensors.tensor(name).ok()?.data());
    let weights = [data("rows")?, data("output")?, data("terms")?, notes.get("terms")?.as_bytes()];
    let hashes = [
        ("checksum", fnv(&weights.concat())),
        ("fingerprint", fnv(notes.get("rules")?.as_bytes())),
    ];
    notes.extend(hashes.map(|(key, hash)| (key.to_owned(), format!("{hash:016x}"))));
    safetensors::serialize(tensors.tensors(), Some(notes)).ok()
}

fn fnv(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
