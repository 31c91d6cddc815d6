//! Reading and writing PGN.

use std::{
    io::{self, BufReader, Read},
    time::Duration,
};

use rutland::{
    Catalogue, Error, ErrorKind, Game, Rules,
    pgn::{Reader, Record},
};

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(text.as_ref()).collect()
}

fn only(text: impl AsRef<[u8]>) -> Result<Record, Error> {
    let mut records = read(text);
    assert_eq!(records.len(), 1, "{records:?}");
    records.remove(0)
}

/// The half-moves of each good game, and the line of each broken one.
fn outline(text: &str) -> Vec<Result<usize, Option<usize>>> {
    let shape = |record: Result<Record, Error>| {
        record.map(|record| record.plies().len()).map_err(|error| error.line())
    };
    read(text).into_iter().map(shape).collect()
}

fn movetext(record: &Record) -> Result<String, Error> {
    let text = record.to_pgn()?;
    Ok(text.split_once("\n\n").expect("a blank line follows the tags").1.trim().replace('\n', " "))
}

#[test]
fn annotations_are_read_and_written_back() -> Result<(), Error> {
    let record = only(
        "{Start} 1.e4! {Best. [%clk 0:02:59.4]} (1.d4 d5 ({Or} 1...Nf6 2.c4) 2.-- e5) (1.c4) e5 $10
         2.Nf3?!± ; Hm\n Nc6 += 1-0 {Resigns}",
    )?;
    let first = &record.plies()[0];
    assert_eq!((first.comment.as_str(), &first.nags[..]), ("Best.", &[1][..]));
    assert_eq!(first.clock, Some(Duration::from_millis(179_400)));
    assert_eq!(first.variations[0].plies[2].played, None);
    assert_eq!(
        movetext(&record)?,
        "{Start} 1. e4 $1 {Best. [%clk 0:02:59.4]} (1. d4 d5 ({Or} 1... Nf6 2. c4) 2. -- e5) \
         (1. c4) 1... e5 $10 2. Nf3 $6 $16 {Hm} 2... Nc6 $14 {Resigns} 1-0"
    );
    assert_eq!(only(record.to_pgn()?)?.plies(), record.plies());
    Ok(())
}

#[test]
fn moves_are_read_as_people_type_them() -> Result<(), Error> {
    let clean = only("1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 1/2-1/2")?;
    for text in [
        "1.e4 ♞f6 2.♙e5 d5 3.exd6 e.p. e6 4.dxc7 ♝e7 5.cxb8♕ 0–0 ½–½",
        "1 e2-e4, Ng8-f6 2 e5 2. ... d5 3 e5xd6 3…e6 4 dxc7 Be7 (=) 5 cxb8(Q) 0-0 1/2 - 1/2",
        "e4 Nf6 e5 d5 exd6 e6\u{a0}dxc7 Be7 cxb8Q O-O 1/2\n\u{1a}",
    ] {
        assert_eq!(only(text)?.to_pgn()?, clean.to_pgn()?, "{text}");
    }
    Ok(())
}

#[test]
fn every_encoding_and_line_ending_reads_alike() -> Result<(), Error> {
    let text = "\u{feff}[White \"Réti\"]\r\n\r\n1. Nf3 {très\r\nbien} *\r\n\r\n1. e5 *";
    let files: [Vec<u8>; 6] = [
        text.into(),
        text.replace("\r\n", "\r").into(),
        text.chars().skip(1).map(|character| character as u8).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().skip(1).flat_map(u16::to_le_bytes).collect(),
    ];
    for (file, buffer) in files.iter().flat_map(|file| [(file, 1), (file, 4096)]) {
        let mut reader = Reader::new(BufReader::with_capacity(buffer, &file[..]));
        let record = reader.next().expect("there is a game")?;
        assert_eq!(record.tag("White"), Some("Réti"));
        assert_eq!(record.plies()[0].comment, "très\nbien");
        assert_eq!(reader.next().expect("there are two").unwrap_err().line(), Some(6));
        assert!(reader.next().is_none());
    }
    Ok(())
}

#[test]
fn a_broken_game_costs_no_other() {
    for broken in [
        "[Event \"b\"] 1. e4 e4 2. d4 *",
        "[Event \"b\"] 1. e4 (1. d4 d5 *",
        "[Event \"b\"] 1. e4 (1. d5) *",
        "[Event \"b\"] 1. e4 ) e5 *",
        "[Event \"b\"] 1. e4 { never closed *",
        "[Event \"b\"] { never closed 1. e4 *",
        "[Event \"b\"] 1. e4 [oops] e5 *",
        "[Event \"b\"] 1. e4 $999 *",
        "[Event \"b\"] 1. Nf3 a6 2. d4 a5 3. Nd2 *",
        "[Event \"b\"] 1. e4 f5 2. Qh5+ -- *",
        "[Event b]\n[Site \"?\"]\n1. e4 *",
        "[Variant \"no such game\"] 1. e4 *",
        "[FEN \"8/8 w\"] 1. e4 *",
    ] {
        for last in ["1. d4 *", "1. d4 {fine} *"] {
            let text = format!("[Event \"a\"]\n1. e4 e5 *\n{broken}\n[Event \"c\"]\n{last}\n1. a5");
            let end = text.lines().count();
            assert_eq!(outline(&text), [Ok(2), Err(Some(3)), Ok(1), Err(Some(end))], "{text}");
        }
    }
}

#[test]
fn games_end_without_results_tags_or_moves() {
    assert_eq!(outline("1. e4 e5\n1. d4 d5 2. c4"), [Ok(2), Ok(3)]);
    assert_eq!(outline("[Event \"a\"]\n\n[Event \"b\"]\n\n[Site \"c\"]\n1. e4"), [Ok(0), Ok(1)]);
    assert_eq!(outline("1. e4 {as in\n[Event \"a\"]\n} e5 *\n{The end}"), [Ok(2)]);
    assert_eq!(outline("1. e4 e4\n1. d4 d5 2. c4"), [Err(Some(1)), Ok(3)]);
    assert_eq!(outline(" \n"), []);
}

#[test]
fn a_curly_quote_is_named() {
    let error = only("[White “Tal”]\n1. e4 *").unwrap_err();
    assert!(error.help().is_some_and(|help| help.contains("curly quote")), "{error}");
}

#[test]
fn any_text_stays_inside_its_tag_or_comment() -> Result<(), Error> {
    let mut record = only(r#"[Event "The "Open""] [Site "C:\games\"]"#)?;
    assert_eq!(
        (record.tag("event"), record.tag("Site")),
        (Some("The \"Open\""), Some("C:\\games\\"))
    );
    record.set_tag("White", "a\"]\n[FEN \"\\")?;
    record.set_comment("} 1. e4 {");
    let again = only(record.to_pgn()?)?;
    assert_eq!(again.tag("White"), Some("a\"] [FEN \"\\"));
    assert_eq!((again.comment(), again.plies().len()), (") 1. e4 (", 0));
    assert!(record.set_tag("two words", "").is_err() && record.set_tag("fen", "").is_err());
    Ok(())
}

#[test]
fn a_variant_is_known_by_any_usual_spelling() -> Result<(), Error> {
    for (spelling, name) in [
        ("Standard", "chess"),
        ("From Position", "chess"),
        ("Chess 960", "chess960"),
        ("Fischer Random", "chess960"),
        (" RUTLAND ", "rutland"),
        ("Omega Chess", "omega"),
        ("Three-check", "3check"),
        ("3Check", "3check"),
        ("King of the Hill", "kingofthehill"),
        ("Racing Kings", "racingkings"),
        ("Crazyhouse960", "crazyhouse"),
        ("S-Chess", "seirawan"),
        ("Kyotoshogi", "kyotoshogi"),
    ] {
        let record = only(format!("[Variant \"{spelling}\"] *"))?;
        assert_eq!(record.game().rules().name(), name);
    }
    Ok(())
}

#[test]
fn other_programs_spellings_of_moves_are_read() -> Result<(), Error> {
    let shogi = "4k4/9/9/2+P6/9/9/9/1+B5R1/4K4[P] w";
    for (variant, fen, theirs, ours) in [
        ("Shogi", shogi, "Gc7 Kd9 Rh8=D Ke9 Hb3", "1. +Pc7 Kd9 2. Rh8=+R Ke9 3. +Bb3 *"),
        ("Shogi", shogi, "P*e4", "1. P@e4 *"),
        ("Janggi", "", "Ke2 Hc8", "1. -- Nc8 *"),
        ("Duck", "", "e2e4,e4d5 e7-e5,d4", "1. e4,d5 e5,d4 *"),
        ("Seirawan", "", "b1c3h Nf6/E", "1. Nc3/H Nf6/E *"),
    ] {
        let record = only(format!("[Variant \"{variant}\"] [FEN \"{fen}\"] {theirs}"))?;
        assert_eq!(movetext(&record)?, ours);
    }
    // A bishop cannot go there, and `B` does not stand for a promoted one.
    assert!(only(format!("[Variant \"Shogi\"] [FEN \"{shogi}\"] Bb3")).is_err());
    Ok(())
}

#[test]
fn a_reader_can_be_told_of_other_games() -> Result<(), Error> {
    let mut catalogue = Catalogue::new();
    catalogue.add_file(
        "amazon queen.toml",
        b"format = 1\nextends = \"chess\"\npieces.Q.moves = \"QN\"",
        &[],
    )?;
    let reader = Reader::new(&b"[Variant \"Amazon Queen\"] 1. Qc3 * 1. g5 *"[..]);
    let reader = reader.with_catalogue(catalogue).with_default_rules(Rules::builtin("rutland")?);
    let records: Vec<_> = reader.collect::<Result<_, _>>()?;
    let names: Vec<_> = records.iter().map(|record| record.game().rules().name()).collect();
    assert_eq!(names, ["amazon-queen", "rutland"]);
    Ok(())
}

#[test]
fn a_home_made_game_carries_its_rules() -> Result<(), Error> {
    let rules = Rules::from_toml(
        "format = 1\nname = \"chess\"\ntitle = \"Échecs_100% [\\\"x\\\"]\"\nextends = \"chess\"\npieces.Q.moves = \"QN\"",
    )?;
    let mut game = Game::new(&rules);
    game.play("Qc3")?;
    let text = Record::new(&game).to_pgn()?;
    assert!(text.lines().all(|line| line.is_ascii() && line.len() < 255));
    let record = only(&text)?;
    assert_eq!(record.game().rules().to_toml(), rules.to_toml());
    assert_eq!(record.to_pgn()?, text);

    let cut: Vec<_> = text.lines().filter(|line| !line.starts_with("[VariantRules2 ")).collect();
    assert!(only(cut.join("\n")).unwrap_err().message().contains("`VariantRules2`"));
    Ok(())
}

#[test]
fn random_games_of_every_built_in_game_come_back() -> Result<(), Error> {
    let (catalogue, mut random) = (Catalogue::new(), fastrand::Rng::with_seed(1));
    let shuffled = Rules::builtin("rutland")?.with_shuffled_castling();
    for rules in catalogue.names().into_iter().map(|name| catalogue.rules(name)).chain([shuffled]) {
        let mut game = Game::new(&rules?);
        for _ in 0..120 {
            let Some(mv) = random.choice(game.legal_moves()) else { break };
            game.play_move(mv)?;
        }
        let text = Record::new(&game).to_pgn()?;
        assert!(text.lines().all(|line| line.len() < 80 || line.starts_with("[FEN ")), "{text}");
        let record = only(&text)?;
        assert!(record.game().history().eq(game.history()), "{text}");
        assert_eq!(record.game().rules().to_toml(), game.rules().to_toml());
    }
    Ok(())
}

#[test]
fn a_game_past_a_limit_is_refused_alone() {
    for (huge, limit) in [
        (format!("1. e4 {}", "(1. d4 ".repeat(300)), "200 deep"),
        (format!("1. {}", "e".repeat(500)), "100 characters"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(5_001), "20000 half-moves"),
        ("[A \"b\"]\n".repeat(10_002) + "*", "10000 tags"),
        (format!("e4 {}", format!("{{{}}}\n", "a".repeat(1 << 20)).repeat(9)), "8 MB"),
    ] {
        let records = read(huge + "\n[Event \"next\"] 1. e4 *");
        assert!(records[0].as_ref().is_err_and(|error| error.message().contains(limit)), "{limit}");
        assert!(matches!(records[1..], [Ok(_)]));
    }
}

#[test]
fn a_game_that_never_ends_is_refused_without_waiting_for_its_end() {
    struct Endless(&'static str);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.as_bytes().read(buffer)
        }
    }
    for (line, limit) in [("Nf3 Nf6 Ng1 Ng8\n", "20000 half-moves"), ("[A \"b\"]\n", "10000 tags")]
    {
        let first = Reader::new(BufReader::new(Endless(line))).next().expect("a game");
        assert!(first.is_err_and(|error| error.message().contains(limit)), "{limit}");
    }
}

#[test]
fn a_stored_game_opens_whole() -> Result<(), Error> {
    let stored = include_str!("../../fixtures/formats/game.pgn");
    let record = only(stored)?;
    assert_eq!(record.game().rules().title(), "Échecs de l'amazone");
    assert_eq!(
        record.game().fen(),
        "rnb1qkabnr/ppppp1pppp/4a5/5p4/5P4/7N2/PPPPP1PPPP/RNBAQKAB1R w Kk - 2 3"
    );
    assert_eq!(record.plies()[0].clock, Some(Duration::from_secs(179)));
    assert_eq!(record.plies()[1].variations[0].plies[0].comment, "Solid.");
    Ok(())
}

#[test]
fn an_endless_or_failing_stream_ends_with_one_error() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let kinds = |input: &mut dyn Read| -> Vec<_> {
        let reader = Reader::new(BufReader::new(input));
        reader.map(|record| record.err().map(|error| error.kind())).collect()
    };
    assert_eq!(kinds(&mut io::repeat(b'a')), [Some(ErrorKind::Pgn)]);
    assert_eq!(kinds(&mut io::repeat(0)), [Some(ErrorKind::Pgn)]);
    assert_eq!(kinds(&mut b"1. e4 *\n".chain(Failing)), [None, Some(ErrorKind::Io)]);
}

#[test]
fn scrambled_text_never_panics_and_what_is_read_can_be_written() -> Result<(), Error> {
    let parts: Vec<_> =
        "e4|e5|Nf3|--|(|)|{|}|[|]|\"|\\|[A \"b\"]|\n|\r| | | |1.|…|½|1-0|*|$|$1|!|+-|;|%|é|♘|[%clk 1]"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(2);
    let text: String = (0..60_000).map(|_| parts[random.usize(..parts.len())]).collect();
    for record in read(text).into_iter().flatten().take(200) {
        assert_eq!(only(record.to_pgn()?)?.game().fen(), record.game().fen());
    }
    Ok(())
}

#[test]
fn a_game_that_xboard_saved_counts_ten_ranks_from_zero() -> Result<(), Error> {
    let record = only("[Variant \"rutland\"]\n[VariantMen \"N:N\"]\n\n1. i2 h5 2. Nd2 Nd7 *")?;
    let written = record.to_pgn()?;
    assert!(written.contains("1. i3 h6 2. Nd3 Nd8"), "{written}");
    assert_eq!(only(written)?.game().fen(), record.game().fen());
    Ok(())
}

#[test]
fn a_castling_may_be_written_as_the_move_of_the_king() -> Result<(), Error> {
    let tags = "[Variant \"rutland\"]\n[FEN \"6k7/14/14/14/14/14/14/14/14/6K6R w N\"]";
    assert!(only(format!("{tags}\n\n1. Kk1 *"))?.game().fen().contains("/9RK3 b"));
    Ok(())
}

#[test]
fn a_turn_of_several_moves_has_one_number() -> Result<(), Error> {
    let moves = "1. e4 e5 d5 2. exd5 d6 dxc7 Nf6 *";
    assert_eq!(movetext(&only(format!("[Variant \"progressive\"]\n\n{moves}"))?)?, moves);
    Ok(())
}
