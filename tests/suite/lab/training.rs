//! `rutland train`, its two halves, and the networks that they make.

use std::{fs, thread, time::Duration};

use crate::desk::Desk;
use rutland::{Engine, ErrorKind, Game, Limits, Network, Rules};
use serde_json::Value;

const NETWORK: &[u8] = include_bytes!("../../fixtures/formats/gardner.safetensors");

#[test]
fn a_tiny_run_lowers_the_loss_on_unseen_games_and_changes_the_evaluation() {
    let desk = Desk::new("tiny run");
    for seed in [1, 2] {
        desk.run(&format!(
            "selfplay minishogi --seed {seed} --games 500 --nodes 100 --out {seed}.txt"
        ));
    }
    let report = desk.run("fit minishogi --data 1.txt 2.txt --out net");
    let losses: Vec<f64> = report.split([' ', ')']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(losses[..], [_, after, before] if after < before), "{report}");
    let nodes =
        |more| desk.json(&format!("analyze minishogi --depth 6 --json {more}"))["nodes"].clone();
    assert_ne!(nodes("--net net"), nodes("--rules-only"));
}

#[test]
fn a_fit_keeps_what_the_network_that_it_builds_on_has_learnt() {
    let desk = Desk::new("building on");
    desk.run("selfplay minishogi --seed 1 --games 900 --nodes 100 --out many.txt");
    desk.run("selfplay minishogi --seed 2 --games 150 --nodes 100 --out few.txt");
    desk.run("fit minishogi --data many.txt --out first");
    let loss = |more| {
        let report = desk.run(&format!("fit minishogi --data few.txt --out second {more}"));
        report.split(' ').filter_map(|word| word.parse::<f64>().ok()).nth(1).unwrap()
    };
    assert!(loss("--net first") < loss(""));
}

#[test]
fn training_builds_on_the_network_that_it_is_given() {
    let desk = Desk::new("origin");
    desk.write("given", NETWORK);
    desk.refuses("train gardner --time 1s --out given --rules-only", "holds a network already");
    desk.run("train gardner --time 1s --threads 1 --out net --net given");
    let score = |file| {
        desk.json(&format!("analyze gardner --depth 4 --json --net {file}"))["score"].clone()
    };
    assert_eq!(score("net.work/origin.safetensors"), score("given"));
}

#[test]
fn a_seed_settles_a_shard_whatever_the_threads() {
    let desk = Desk::new("seeds");
    let shard = |seed, threads| {
        desk.run(&format!(
            "selfplay gardner --games 9 --seed {seed} --threads {threads} --out games"
        ));
        desk.read("games")
    };
    assert_eq!(shard(1, 1), shard(1, 3));
    assert_ne!(shard(1, 1), shard(2, 1));
}

#[test]
fn a_killed_run_resumes_with_its_games() {
    let desk = Desk::new("resume");
    let state =
        || serde_json::from_str::<Value>(&desk.read("net.work/state.json")).unwrap_or_default();
    let command = "train gardner --time 8s --threads 1 --out net";
    let mut first = desk.command(command).spawn().unwrap();
    while state()["shards"].as_u64() < Some(2) {
        assert!(first.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let (before, games) = (state(), desk.read("net.work/games-00002.txt"));
    desk.run("analyze gardner --depth 1 --net net");

    let second = desk.feed(command, "");
    assert!(String::from_utf8_lossy(&second.stderr).starts_with("Resuming after"));
    assert!(String::from_utf8_lossy(&second.stdout).starts_with("net has trained for"));
    assert_eq!(desk.read("net.work/games-00002.txt"), games);
    assert!(state()["seconds"].as_f64() > before["seconds"].as_f64() && state()["rounds"] == 1);
}

#[test]
fn training_overwrites_nothing_but_its_own_network() {
    let desk = Desk::new("overwrite");
    desk.write("notes.txt", "my notes");
    desk.write("net", NETWORK);
    desk.refuses("train chess --time 1s --out notes.txt", "no safetensors file");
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
    desk.write("crlf", format!("\u{feff}{}", games.replace('\n', "\r\n")));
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
        let nodes = |mut engine: Engine| engine.search(&game, &Limits::new().depth(6)).nodes;
        assert_ne!(nodes(Engine::new()), nodes(plain), "{name}");
    }
    Ok(())
}
