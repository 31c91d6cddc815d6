//! `rutland train`, its two halves, and the networks that they make.

use std::{collections::BTreeMap, fs, thread, time::Duration};

use rutland::{
    Control, Engine, Error, ErrorKind, Game, Limits, Network, Platform, Rules, Score,
    lab::{Budget, Design, Fit, Progress, SelfPlay, Shard, Training, fit_evaluation},
};
use serde_json::Value;

use super::ticks;
use crate::desk::Desk;

const NETWORK: &[u8] = include_bytes!("../../fixtures/formats/gardner.safetensors");
const ALONE: &[u8] = include_bytes!("../../fixtures/formats/gardner-alone.safetensors");
const GAMES: &str = include_str!("../../fixtures/lab/gardner-games.txt");

/// The stored games with White's scores 6.4 pawns too high, which the rules alone cannot know.
fn biased_games() -> Result<Shard, Error> {
    let shift = |word: &str| match word.split_once(':') {
        Some((mv, score)) => format!("{mv}:{}", score.parse::<i32>().unwrap() + 640),
        None => word.to_owned(),
    };
    let lines = GAMES.lines().map(|line| match line.starts_with('#') {
        true => line.to_owned(),
        false => line.split(' ').map(shift).collect::<Vec<_>>().join(" "),
    });
    Shard::parse("biased", lines.collect::<Vec<_>>().join("\n").as_bytes())
}

/// What a search of the start finds with `network`: its score and its nodes.
fn opinion(network: Option<&Network>) -> (i32, u64) {
    let mut engine = Engine::new();
    engine.set_networks(network.cloned());
    let analysis = engine.search(&Game::builtin("gardner").unwrap(), &Limits::new().depth(5));
    let Score::Centipawns(score) = analysis.score() else { panic!("there is no mate") };
    (score, analysis.nodes)
}

#[test]
fn a_fit_learns_what_the_rules_do_not_say_and_the_next_builds_on_that() -> Result<(), Error> {
    let (rules, shard) = (Rules::builtin("gardner")?, biased_games()?);
    let start = |origin| Fit::new(&rules, origin, [Ok::<_, Error>(shard.clone())].into_iter());
    let mut first = start(None)?;
    first.run(&Budget::new(), |_| {});
    let (loss, network) = (first.loss().unwrap(), first.network());
    assert!(loss < 0.5 * first.baseline_loss().unwrap(), "{first}");
    assert!(opinion(Some(&network)).0 > opinion(None).0 + 200);

    let mut second = start(Some(&network))?;
    assert!((second.loss().unwrap() / loss - 1.0).abs() < 0.1, "{first} and {second}");
    second.run(&Budget::new(), |_| {});
    assert!(second.loss().unwrap() < 0.5 * second.baseline_loss().unwrap(), "{second}");
    Ok(())
}

#[test]
fn a_network_that_stands_alone_is_fitted_to_compressed_games_and_built_on() -> Result<(), Error> {
    let desk = Desk::new("alone");
    desk.run("selfplay gardner --games 3 --nodes 50 --seed 1 --out games.txt");
    desk.run("selfplay gardner --games 3 --nodes 50 --seed 1 --out games.gz");
    let bytes = |name| fs::read(desk.0.join(name)).unwrap();
    assert_eq!(Shard::parse("games", &bytes("games.gz"))?.to_string(), desk.read("games.txt"));

    desk.run("fit gardner --alone --lanes 32 --lessons 2000 --data games.gz --out first");
    desk.run("fit gardner --net first --lanes 64 --data games.gz games.txt --out second");
    let design = |name| Ok::<_, Error>(Design::like(Some(&Network::from_bytes(&bytes(name))?)));
    assert_eq!((design("first")?, design("second")?), (Design::alone(32)?, Design::alone(64)?));
    desk.refuses("fit gardner --lanes 100 --data games.gz --out third", "a multiple of 32");
    desk.write("torn.gz", &bytes("games.gz")[..200]);
    desk.refuses("fit gardner --data torn.gz --out third", "damaged or cut short");
    Ok(())
}

#[test]
fn the_samples_of_the_later_formats_open() -> Result<(), Error> {
    let packed =
        Shard::parse("packed", include_bytes!("../../fixtures/formats/gardner-games.txt.gz"))?;
    let plain = Shard::parse("plain", include_bytes!("../../fixtures/formats/gardner-games.txt"))?;
    assert_eq!(packed.to_string(), plain.to_string());

    let mut engine = Engine::untrained();
    let network = Network::from_bytes(ALONE)?;
    assert_eq!(Design::like(Some(&network)), Design::alone(32)?);
    engine.set_networks([network]);
    let game = Game::builtin("gardner")?.with_fen("rnb1k/ppppp/5/PPPPP/RNBQK w - - 0 1")?;
    let score = engine.search(&game, &Limits::new().depth(1)).score();
    assert!(matches!(score, Score::Centipawns(400..1_500)), "{score}");
    Ok(())
}

#[test]
fn the_shared_evaluation_moves_with_the_games() -> Result<(), Error> {
    let present = include_str!("../../../src/engine/eval/weights.txt");
    let fitted = fit_evaluation([biased_games()], 1.0)?;
    let pairs = present.split_whitespace().zip(fitted.split_whitespace());
    let change = |(old, new): (&str, &str)| match (old.parse::<f64>(), new.parse::<f64>()) {
        (Ok(old), Ok(new)) => (new - old).abs(),
        _ if old == new => 0.0,
        _ => panic!("`{old}` has become `{new}`"),
    };
    assert!(pairs.map(change).sum::<f64>() > 20.0 && fitted.len() == present.len());
    Ok(())
}

#[test]
fn training_builds_on_the_network_that_it_is_given() -> Result<(), Error> {
    let desk = Desk::new("origin");
    desk.write("given", NETWORK);
    desk.refuses("train gardner --time 1s --out given --rules-only", "holds a network already");
    desk.run("train gardner --time 10ms --threads 1 --out net --net given");
    let origin =
        Network::from_bytes(&fs::read(desk.0.join("net.work/origin.safetensors")).unwrap())?;
    assert_eq!(opinion(Some(&origin)), opinion(Some(&Network::from_bytes(NETWORK)?)));
    assert_ne!(opinion(Some(&origin)), opinion(None));
    Ok(())
}

#[test]
fn a_seed_settles_a_shard_whatever_the_threads() {
    let desk = Desk::new("seeds");
    let shard = |seed, threads| {
        let amount = "--games 5 --nodes 50";
        desk.run(&format!(
            "selfplay gardner {amount} --seed {seed} --threads {threads} --out games"
        ));
        desk.read("games")
    };
    assert_eq!(shard(1, 1), shard(1, 3));
    assert_ne!(shard(1, 1), shard(2, 1));
}

#[test]
fn self_play_keeps_its_time_within_a_game_and_within_a_search() -> Result<(), Error> {
    let self_play = SelfPlay::new(&Rules::builtin("chess")?);
    let (budget, clock) = ticks(150);
    let shard = self_play.play(&budget, |_| {});
    assert!(clock.now().as_millis() < 170 && shard.games() == 1);
    assert!(shard.to_string().contains("\n* "), "{shard}");

    let (budget, clock) = ticks(60);
    assert_eq!(self_play.nodes(u64::MAX).play(&budget, |_| {}).games(), 0);
    assert!(clock.now().as_millis() < 80);
    Ok(())
}

#[test]
fn a_training_that_is_stopped_at_each_stage_goes_on_and_ends_in_time() -> Result<(), Error> {
    let (rules, mut store) = (Rules::builtin("gardner")?, BTreeMap::new());
    for stop_at in ["Round 1: playing", "Round 1: fitting", "Round 1: testing", "Measuring"] {
        let (control, mut training) = (Control::new(), Training::open(&rules, &mut store, None)?);
        let result = training.run(&ticks(5_000).0.control(&control), |progress| {
            if matches!(progress, Progress::Activity(it) if it.starts_with(stop_at)) {
                control.stop();
            }
        });
        assert_eq!(result?, None, "{stop_at}");
    }
    let mut training = Training::open(&rules, &mut store, None)?;
    assert!(training.run(&ticks(5_000).0, |_| {})?.is_some());
    assert!((4_800..5_500).contains(&training.time().as_millis()), "{:?}", training.time());
    Network::from_bytes(&store[Training::BEST])?.check(&rules)?;
    assert!(Shard::parse("first", &store["games-00001.gz"])?.games() > 0);
    Ok(())
}

#[test]
fn a_stored_training_is_read() -> Result<(), Error> {
    let state = include_bytes!("../../fixtures/lab/state.json");
    let mut store = BTreeMap::from(
        [
            ("state.json", &state[..]),
            ("games-00001.txt", GAMES.as_bytes()),
            (Training::BEST, NETWORK),
        ]
        .map(|(name, contents)| (name.to_owned(), contents.to_vec())),
    );
    let mut training = Training::open(&Rules::builtin("gardner")?, &mut store, None)?;
    let tally = training.run(&ticks(60_000).0, |_| {})?.unwrap();
    assert_eq!((training.time().as_secs(), tally.wins(), tally.losses()), (60, 9, 3));
    Ok(())
}

/// A training in `state`, whose candidate stands alone.
fn challenged(state: &str) -> BTreeMap<String, Vec<u8>> {
    let files = [
        ("state.json", state.as_bytes()),
        ("candidate.safetensors", ALONE),
        (Training::BEST, NETWORK),
    ];
    BTreeMap::from(files.map(|(name, contents)| (name.to_owned(), contents.to_vec())))
}

#[test]
fn a_challenger_that_wins_is_what_later_fits_build_on() -> Result<(), Error> {
    let state = r#"{"format":1,"seconds":1,"rounds":0,"shards":0,"challenger":32,"positions":77,
        "stage":{"gating":{"until":1.5,"tally":{"games":[0,0,500],"pairs":[0,0,0,0,250]}}}}"#;
    let mut store = challenged(state);
    let mut training = Training::open(&Rules::builtin("gardner")?, &mut store, None)?;
    training.run(&ticks(1_600).0, |_| {})?;
    assert_eq!(Design::like(Some(training.best())), Design::alone(32)?);
    let origin = Network::from_bytes(&store["origin.safetensors"])?;
    assert_eq!(Design::like(Some(&origin)), Design::alone(32)?);
    let state: Value = serde_json::from_slice(&store["state.json"]).unwrap();
    assert!(
        state["challenger"].is_null() && state["challenged_at"] == 77 && state["rounds"] == 1,
        "{state}"
    );
    Ok(())
}

#[test]
fn fits_build_on_each_kept_network_that_stands_alone_but_on_no_kept_correction() -> Result<(), Error>
{
    let rules = Rules::builtin("gardner")?;
    let state = r#"{"format":1,"seconds":1,"rounds":0,"shards":0,
        "stage":{"gating":{"until":1.5,"tally":{"games":[0,0,500],"pairs":[0,0,0,0,250]}}}}"#;
    for (candidate, is_built_on) in [(ALONE, true), (NETWORK, false)] {
        let mut store = challenged(state);
        store.remove(Training::BEST);
        store.insert("candidate.safetensors".to_owned(), candidate.to_vec());
        Training::open(&rules, &mut store, None)?.run(&ticks(1_600).0, |_| {})?;
        let opinion_of = |bytes: &[u8]| Network::from_bytes(bytes).map(|it| opinion(Some(&it)));
        let kept = opinion_of(candidate)?;
        assert_eq!(opinion_of(&store[Training::BEST])?, kept);
        assert_eq!(opinion_of(&store["origin.safetensors"])? == kept, is_built_on);
    }
    Ok(())
}

#[test]
fn a_move_in_the_match_of_a_challenger_does_not_take_the_time_of_the_training() -> Result<(), Error>
{
    let state = r#"{"format":1,"seconds":1,"rounds":0,"shards":0,"challenger":32,
        "stage":{"gating":{"until":4,"tally":{"games":[0,0,0],"pairs":[0,0,0,0,0]}}}}"#;
    let mut store = challenged(state);
    let mut notes = Vec::new();
    Training::open(&Rules::builtin("gardner")?, &mut store, None)?.run(&ticks(6_000).0, |it| {
        if let Progress::Note(note) = it {
            notes.push(note.to_owned());
        }
    })?;
    assert!(notes[1].starts_with("  Against the best so far: +"), "{notes:?}");
    Ok(())
}

#[test]
fn a_killed_run_resumes_with_its_games() {
    let desk = Desk::new("resume");
    let state =
        || serde_json::from_str::<Value>(&desk.read("net.work/state.json")).unwrap_or_default();
    let mut first = desk.command("train gardner --time 5s --threads 1 --out net").spawn().unwrap();
    while state()["shards"].as_u64() < Some(1) {
        assert!(first.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let (before, games) = (state(), desk.read("net.work/games-00001.gz"));
    desk.run("analyze gardner --depth 1 --net net");

    let second = desk.feed("train gardner --time 1s --threads 1 --out net", "");
    assert!(String::from_utf8_lossy(&second.stderr).starts_with("Resuming after"));
    assert!(String::from_utf8_lossy(&second.stdout).starts_with("net has trained for"));
    assert_eq!(desk.read("net.work/games-00001.gz"), games);
    assert!(state()["seconds"].as_f64() > before["seconds"].as_f64() && state()["rounds"] == 1);
}

#[test]
fn training_overwrites_nothing_but_its_own_network() {
    let desk = Desk::new("overwrite");
    desk.write("notes.txt", "my notes");
    desk.write("net", NETWORK);
    desk.refuses("train chess --time 1s --out notes.txt", "is not a network");
    desk.refuses("train chess --time 1s --out net", "not for Chess");
    desk.refuses("train chess --time 1s --out missing/net", "cannot write");
    desk.refuses("train chess --time 30 --out new", "with its unit");
    assert_eq!(desk.read("notes.txt"), "my notes");
    assert_eq!(fs::read(desk.0.join("net")).unwrap(), NETWORK);
}

#[test]
fn a_network_is_for_its_rules_under_any_name() -> Result<(), rutland::Error> {
    let network = Network::from_bytes(NETWORK)?;
    let with = |change| Rules::from_toml(&format!("format = 1\nextends = 'gardner'\n{change}"));
    network.check(&with("name = 'mine'\npieces.N.name = 'horse'")?)?;
    for change in ["pieces.N.moves = 'nN'", "endings.stalemate = 'loss'", "endings.checks = 3"] {
        assert_eq!(network.check(&with(change)?).unwrap_err().kind(), ErrorKind::Network);
    }
    Ok(())
}

#[test]
fn a_damaged_network_is_refused() {
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    assert!(refusal(&NETWORK[..NETWORK.len() - 1]).contains("damaged"));
    assert!(refusal(b"").contains("no safetensors file"));
    let mut flipped = NETWORK.to_vec();
    flipped[NETWORK.len() - 500] ^= 1;
    assert!(refusal(&flipped).contains("checksum"));
    let at = NETWORK.windows(11).position(|bytes| bytes == b"\"version\":\"").unwrap();
    let mut newer = NETWORK.to_vec();
    newer[at + 11] = b'9';
    assert!(refusal(&newer).contains("it has format 9"));
}

#[test]
fn a_client_is_told_of_a_network_for_another_game() {
    let desk = Desk::new("evalfile");
    desk.write("net", NETWORK);
    let talk = |game| {
        let options =
            format!("setoption name EvalFile value net\nsetoption name UCI_Variant value {game}");
        desk.answer("", &format!("uci\n{options}\nisready\nposition startpos\ngo depth 2\n"))
    };
    assert!(talk("xiangqi").contains("EvalFile is refused: the network is for"));
    assert!(!talk("gardner").contains("refused") && talk("xiangqi").contains("bestmove"));
}

#[test]
fn stored_games_are_read_and_spoilt_ones_refused() {
    let (desk, games) =
        (Desk::new("shards"), include_str!("../../fixtures/formats/gardner-games.txt"));
    desk.write("games", games);
    desk.write("crlf", format!("\u{feff}{}", games.replace('\n', "\r\n \r\n")));
    desk.write("cut", games.trim_end().trim_end_matches("end"));
    assert_eq!(
        desk.run("fit gardner --data games --out net"),
        desk.run("fit gardner --data crlf --out net")
    );
    desk.write("spoilt", games.replace("# board =", "# board"));
    desk.refuses("fit gardner --data spoilt --out net", "its rules are damaged");
    desk.refuses("fit gardner --data cut --out net", "cut short");
    desk.refuses("fit chess --data games --out net", "not played under the rules of Chess");
}

#[test]
fn each_built_in_network_is_used_for_the_game_that_it_is_named_for()
-> Result<(), Box<dyn std::error::Error>> {
    let files =
        fs::read_dir("nets")?.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> =
        files.filter_map(|file| Some(file.strip_suffix(".safetensors")?.to_owned())).collect();
    assert_eq!(names.len(), Network::builtin().len());
    for name in names {
        let (game, mut plain) = (Game::builtin(&name)?, Engine::new());
        plain.set_networks([]);
        let nodes = |mut engine: Engine| engine.search(&game, &Limits::new().depth(4)).nodes;
        assert_ne!(nodes(Engine::new()), nodes(plain), "{name}");
    }
    Ok(())
}
