//! No command destroys a file, and none loses its work.

use std::{
    fs::{self, File, Permissions},
    io::{BufRead, BufReader},
    os::unix::fs::{PermissionsExt, symlink},
    process::{Child, Command, Output},
    thread,
    time::Duration,
};

use rutland::{lab::Shard, pgn::Reader};
use serde_json::Value;

use crate::desk::Desk;

/// White mates at once, so a study takes no time.
const RULES: &str = "format = 1\nextends = 'gardner'\nstart = 'k4/5/1K3/5/4R'\n";
const GAMES: &str = include_str!("../../fixtures/formats/gardner-games.txt");

const SELFPLAY: &str = "selfplay gardner --games 1 --nodes 10 --seed 1 --out";
const FIT: &str = "fit gardner --data games.txt --out";
const TRAIN: &str = "train gardner --time 1ms --out";
const BALANCE: &str = "balance mine.toml --games 1 --json --html";
const MATCH: &str = "match --games 2 --random-plies 0 --depth 1 --first 'sh mock.sh good' --second 'sh mock.sh good' --pgn";
const WRITERS: [&str; 5] = [SELFPLAY, FIT, TRAIN, BALANCE, MATCH];

fn desk(name: &str) -> Desk {
    let desk = Desk::new(&format!("output {name}"));
    desk.write("mine.toml", RULES);
    desk.write("games.txt", GAMES);
    desk.write("mock.sh", include_str!("../../fixtures/matches/mock.sh"));
    desk
}

fn names(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(&desk.0).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_file_of_another_kind_is_refused_before_the_work() {
    let desk = desk("kinds");
    let files = [
        ("notes.txt", "Try 1. e4 tomorrow.\n"),
        ("page.html", "<!doctype html>\n<title>My page</title>"),
        ("variants.ini", "[mine:chess]\ncustomPiece1 = \"a:N\"\n"),
    ];
    files.iter().for_each(|(name, text)| desk.write(name, text));
    desk.write("locked", "");
    fs::set_permissions(desk.0.join("locked"), Permissions::from_mode(0o444)).unwrap();
    fs::create_dir(desk.0.join("folder")).unwrap();
    let before = names(&desk);
    for command in WRITERS {
        for (name, text) in files {
            desk.refuses(&format!("{command} {name}"), "add --force");
            assert_eq!(desk.read(name), text);
        }
        desk.refuses(&format!("{command} locked --force"), "read-only");
        for path in ["folder", "missing/file", "missing/", "notes.txt/file"] {
            desk.refuses(&format!("{command} {path}"), &format!("cannot write {path}"));
        }
    }
    assert_eq!(names(&desk), before);
}

#[test]
fn an_input_is_never_an_output() {
    let desk = desk("inputs");
    desk.write("book.pgn", "1. e4 *\n");
    desk.write("net", include_bytes!("../../fixtures/formats/gardner.safetensors"));
    symlink("mine.toml", desk.0.join("soft")).unwrap();
    fs::hard_link(desk.0.join("book.pgn"), desk.0.join("hard")).unwrap();
    for command in [
        format!("{BALANCE} ./mine.toml"),
        format!("{BALANCE} soft"),
        format!("{SELFPLAY} mine.toml --rules mine.toml"),
        format!("{SELFPLAY} net --net net"),
        format!("{FIT} games.txt"),
        format!("{FIT} net --net net"),
        format!("{TRAIN} mine.toml --rules mine.toml"),
        "match --pgn hard --openings book.pgn".to_owned(),
        format!("{MATCH} mock.sh"),
        format!("{MATCH} mine.toml -- mine.toml"),
    ] {
        desk.refuses(&command.replacen(' ', " --force ", 1), "is an input of this command");
    }
    assert_eq!((desk.read("mine.toml"), desk.read("games.txt")), (RULES.into(), GAMES.into()));
}

#[test]
fn an_output_is_written_again_through_its_link_and_with_its_mode() {
    for command in WRITERS {
        let desk = desk("again");
        let (file, link) = (desk.0.join("file"), desk.0.join("link"));
        desk.write("file", "my notes\n");
        desk.write("link.part", "my draft");
        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();
        desk.run(&format!("{command} link --force"));
        assert!(desk.read("file").len() > 200, "{command}");
        if command == MATCH {
            desk.write("file", "");
        }
        desk.run(&format!("{command} link"));
        assert!(link.is_symlink() && desk.read("link.part") == "my draft", "{command}");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(!names(&desk).iter().any(|name| name.starts_with('.')));
    }
}

#[test]
fn a_shard_can_go_to_stdout_wherever_that_leads() {
    let (desk, command) = (desk("stdout"), format!("{SELFPLAY} /dev/stdout"));
    let piped = desk.run(&command);
    assert_eq!(Shard::parse("stdout", piped.as_bytes()).unwrap().games(), 1);
    desk.write("log", "before\n");
    let log = File::options().append(true).open(desk.0.join("log")).unwrap();
    assert!(desk.command(&command).stdout(log).output().unwrap().status.success());
    assert_eq!(desk.read("log"), format!("before\n{piped}"));
    desk.refuses(&format!("{TRAIN} /dev/stdout"), "needs a file");
}

#[cfg(target_os = "linux")]
#[test]
fn work_that_cannot_be_written_is_not_lost() {
    let desk = desk("full");
    for command in [BALANCE, &format!("match --json {}", &MATCH[6..])] {
        let Output { status, stdout, stderr } = desk.feed(&format!("{command} /dev/full"), "");
        assert!(String::from_utf8_lossy(&stderr).contains("cannot write /dev/full"));
        let report: Value = serde_json::from_slice(&stdout).unwrap();
        assert!(!status.success() && report["games"].as_u64() > Some(0), "{report}");
    }
    let mut command = desk.command(&format!("{SELFPLAY} /dev/full"));
    let complaint =
        String::from_utf8(command.env("TMPDIR", &desk.0).output().unwrap().stderr).unwrap();
    let copy = fs::read(complaint.split("it is saved as ").nth(1).unwrap().trim()).unwrap();
    assert_eq!(Shard::parse("copy", &copy).unwrap().games(), 1);
}

#[test]
fn games_that_are_added_to_a_pgn_file_can_be_read() {
    let (desk, whole) = (desk("pgn"), "[Event \"Kept\"]\n\n1. e4 e5 *");
    let wide = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{whole}").encode_utf16().flat_map(unit).collect()
    };
    let torn = |end: &str| format!("{whole}\n\n[Event \"Torn\"]\n{end}").into_bytes();
    for (contents, earlier) in [
        (whole.into(), 1),
        (format!("{whole}\r\n\r\n").repeat(4_000).into_bytes(), 4_000),
        (wide(u16::to_le_bytes), 1),
        (wide(u16::to_be_bytes), 1),
        (torn("[FEN \"8/8/8/8/8/k7/8/K6R w - - 0 1\"]\n"), 2),
        (torn("[FEN \"8/8/8"), 2),
        (torn("\n1. d4 {+0.2"), 2),
        (torn("\n1. d4 (1. c4 N"), 2),
    ] {
        desk.write("games.pgn", &contents);
        desk.run(&format!("{MATCH} games.pgn"));
        let file = fs::read(desk.0.join("games.pgn")).unwrap();
        let games: Vec<_> = Reader::new(&file[..]).collect();
        assert!(file.starts_with(&contents) && games[0].is_ok());
        assert_eq!(games.len(), earlier + 2, "{}", desk.read("games.pgn"));
        for game in games[earlier..].iter().map(|game| game.as_ref().unwrap()) {
            assert_eq!((game.tag("Event"), game.plies().len()), (Some("Engine match"), 8));
        }
    }
    desk.write("games.pgn", [wide(u16::to_le_bytes), b"[Event \"UTF-8\"]".to_vec()].concat());
    desk.refuses(&format!("{MATCH} games.pgn"), "could not be read");
}

#[test]
fn training_keeps_out_of_a_folder_that_is_not_its_own() {
    let desk = desk("folder");
    fs::create_dir(desk.0.join("net.work")).unwrap();
    desk.write("net.work/games-00001.txt", "mine");
    desk.refuses(&format!("{TRAIN} net"), "net.work holds files, but no training");
    assert!(desk.read("net.work/games-00001.txt") == "mine" && !desk.0.join("net").exists());
}

/// Presses Ctrl-C once `child` has had half a second of a processor, however busy the machine is.
#[cfg(target_os = "linux")]
fn interrupt(child: Child) -> Output {
    let ticks = || {
        let file = File::open(format!("/proc/{}/stat", child.id())).unwrap();
        let line = BufReader::new(file).lines().next().unwrap().unwrap();
        let fields: Vec<_> = line.rsplit(") ").next().unwrap().split(' ').collect();
        assert_ne!(fields[0], "Z", "it has ended by itself");
        fields[11].parse::<u32>().unwrap()
    };
    while ticks() < 100 {
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130), "{output:?}");
    output
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_what_was_played() {
    let desk = desk("interrupt");
    let stop =
        |command: &str| interrupt(desk.command(&format!("{command} --threads 1")).spawn().unwrap());
    stop("selfplay gardner --time 1m --nodes 50 --out played.txt");
    assert!(Shard::parse("played", desk.read("played.txt").as_bytes()).unwrap().games() > 0);

    let report = stop("balance mine.toml --json --html report.html").stdout;
    assert!(serde_json::from_slice::<Value>(&report).unwrap()["games"].as_u64() > Some(0));
    assert!(desk.read("report.html").contains("<svg"));

    let said = stop("train gardner --time 5m --out net").stdout;
    assert!(String::from_utf8_lossy(&said).contains("The same command goes on"));
    let kept = fs::read(desk.0.join("net.work/games-00001.gz")).unwrap();
    assert!(Shard::parse("kept", &kept).unwrap().games() > 0);
}
