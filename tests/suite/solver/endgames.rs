//! Endgame tables, their files, and the engine that plays from them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use rutland::{
    Engine, ErrorKind, Game, Limits, Rules, Score,
    solver::{Effort, Endgames, Prospect, Storage},
};

use super::game;

/// The rules of the stored sample.
pub const SMALL: &str = r#"
format = 1
board = "4x4"
start = "3k/4/4/KR2"
[pieces]
K = { name = "king", moves = "K", royal = true }
R = { name = "rook", moves = "R" }
"#;

#[derive(Default)]
struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Storage for Memory {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(name).cloned()
    }

    fn store(&self, name: &str, bytes: &[u8]) {
        self.0.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
    }
}

fn longest(endgames: &mut Endgames, rules: &Rules, material: &str) -> Option<u32> {
    endgames.ending(rules, material, &Effort::new().threads(2)).unwrap().longest_mate
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    let (rules, mut endgames) = (Rules::builtin("chess").unwrap(), Endgames::new());
    for (material, moves) in [("KQvK", Some(10)), (" rk V k", Some(16)), ("KNvK", None)] {
        assert_eq!(longest(&mut endgames, &rules, material), moves, "{material}");
    }
    assert_eq!(longest(&mut endgames, &rules, "KvKR"), None);
    let lost = game("chess", "8/5k2/8/5K2/8/8/8/2R5 b");
    assert_eq!(endgames.look_up(&lost).unwrap().prospect, Prospect::Loss(7));
    let castles = game("chess", "r3k3/8/8/8/8/8/5K2/8 b q");
    assert!(matches!(endgames.look_up(&castles).unwrap().prospect, Prospect::Win(_)));
}

#[test]
fn a_rule_that_tables_cannot_represent_is_named() {
    for (name, material, rule) in [
        ("crazyhouse", "KQvK", "`hands`"),
        ("3check", "KQvK", "`endings.checks`"),
        ("circe", "KQvK", "`rebirth`"),
        ("marseillais", "KQvK", "`turns`"),
        ("alice", "KQvK", "`two_boards`"),
        ("duck", "KQvK", "`walls`"),
        ("petrified", "KQvK", "`petrifies`"),
        ("xiangqi", "KRvKN", "perpetual_check`"),
        ("chess", "QvK", "0 royal pieces"),
        ("chess", "KXvK", "`X` is not a piece"),
        ("chess", "KQK", "not the material"),
        ("chess", "KQRvKQ", "the limit is 100 MB"),
        ("chess", "KQRBvKQR", "too many positions"),
    ] {
        let effort = Effort::new().memory(100);
        let error = Endgames::new().ending(&Rules::builtin(name).unwrap(), material, &effort);
        assert!(error.as_ref().is_err_and(|it| it.message().contains(rule)), "{name}: {error:?}");
    }
}

#[test]
fn a_stored_table_is_used_and_a_damaged_one_rebuilt() {
    let (rules, storage) = (Rules::from_toml(SMALL).unwrap(), Arc::new(Memory::default()));
    let open = || Endgames::with_storage(storage.clone());
    let unbuilt = open().ending(&rules, "KRvK", &Effort::new().nodes(1)).unwrap_err();
    assert_eq!(unbuilt.kind(), ErrorKind::Stopped);
    assert_eq!(longest(&mut open(), &rules, "KRvK"), Some(7));
    assert!(open().look_up(&Game::new(&rules)).is_some());

    let files = storage.0.lock().unwrap().clone();
    let (name, whole) = files.iter().find(|(name, _)| name.ends_with("-KR-K.dtm")).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat();
    let other = files.values().find(|bytes| *bytes != whole).unwrap().clone();
    for damaged in [Vec::new(), whole[..99].to_vec(), flipped(16), flipped(whole.len() - 9), other]
    {
        storage.store(name, &damaged);
        assert!(open().look_up(&Game::new(&rules)).is_none());
        assert_eq!(longest(&mut open(), &rules, "KRvK"), Some(7));
        assert_eq!(storage.load(name).as_ref(), Some(whole));
    }
}

#[test]
fn a_table_of_the_first_format_is_read() {
    struct Sample;

    impl Storage for Sample {
        fn load(&self, _: &str) -> Option<Vec<u8>> {
            Some(include_bytes!("../../fixtures/formats/endgame-1.dtm").to_vec())
        }

        fn store(&self, name: &str, _: &[u8]) {
            panic!("{name} was built");
        }
    }
    let mut endgames = Endgames::with_storage(Arc::new(Sample));
    assert_eq!(longest(&mut endgames, &Rules::from_toml(SMALL).unwrap(), "KRvK"), Some(7));
}

#[test]
fn the_engine_plays_a_longest_ending_perfectly() {
    let (rules, mut endgames) = (Rules::builtin("losalamos").unwrap(), Endgames::new());
    let ending = endgames.ending(&rules, "KRvK", &Effort::new()).unwrap();
    let (mut game, mut engine) = (ending.longest_position.unwrap(), Engine::untrained());
    engine.set_endgames(endgames);
    assert_eq!(engine.search(&game, &Limits::new().depth(1)).score(), Score::Mate(12));
    while let Some(mv) = engine.search(&game, &Limits::new().depth(1)).best_move() {
        game.play_move(mv).unwrap();
    }
    assert!(game.is_check() && game.history().len() == 23);
}

#[test]
fn the_engine_reads_no_table_that_its_clock_cannot_afford() {
    let (rules, storage) = (Rules::builtin("losalamos").unwrap(), Arc::new(Memory::default()));
    let open = || Endgames::with_storage(storage.clone());
    let game = open().ending(&rules, "KRvK", &Effort::new()).unwrap().longest_position.unwrap();
    let mut engine = Engine::untrained();
    engine.set_endgames(open());
    let mut knows_with = |remaining| {
        let limits = Limits::new().depth(1).clock(remaining, Duration::ZERO, None);
        engine.search(&game, &limits).score() == Score::Mate(12)
    };
    let [short, long] = [Duration::from_micros(100), Duration::from_secs(60)];
    assert_eq!([short, long, short].map(&mut knows_with), [false, true, true]);
}

#[test]
fn mating_material_tries_pairs_of_the_pieces_that_fail_alone() {
    let text = format!("{SMALL}N = {{ name = 'knight', moves = 'N' }}").replace("KR2", "KRN1");
    let rules = Rules::from_toml(&text).unwrap();
    let found = Endgames::new().mating_material(&rules, &Effort::new()).unwrap();
    let verdicts = found.forces.iter().map(|force| format!("{}: {}", force.name, force.verdict()));
    let verdicts: Vec<_> = verdicts.collect();
    assert_eq!(verdicts[..2], ["rook: mate in at most 7 moves", "knight: no forced mate"]);
    assert!(verdicts.len() == 3 && verdicts[2].starts_with("knight and knight: "), "{verdicts:?}");
}
