//! Fairy-Stockfish's `variants.ini`, and the built-in games that come from that program.

use rutland::{Catalogue, Error, Game, Rules};

const PARENTS: &str = include_str!("../../../src/formats/fairy_ini/parents.ini");

fn load(text: &str) -> (Catalogue, Vec<String>) {
    let mut catalogue = Catalogue::new();
    let names = catalogue.add_file("variants.ini", text.as_bytes(), &[]).unwrap();
    (catalogue, names)
}

fn game(text: &str) -> Game {
    let (catalogue, names) = load(text);
    Game::new(&catalogue.rules(names.last().unwrap()).unwrap())
}

fn error(text: &str) -> Error {
    let (catalogue, names) = load(text);
    catalogue.rules(names.last().unwrap()).unwrap_err()
}

fn moves(game: &Game) -> Vec<String> {
    let mut texts: Vec<_> = game.legal_moves().map(|mv| game.uci(mv).unwrap()).collect();
    texts.sort();
    texts
}

/// Plays one random game under both rules, and requires the same moves and positions throughout.
fn assert_play_alike(a: &Rules, b: &Rules) {
    const PLIES: usize = 80;
    let (mut a, mut b) = (Game::new(a), Game::new(b));
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..PLIES {
        // The rights that a start position grants may be written with other letters.
        let position = |game: &Game| game.fen().split(' ').next().map(str::to_owned);
        assert_eq!(position(&a), position(&b), "{a:?}");
        assert_eq!(a.legal_moves().len(), b.legal_moves().len(), "{a:?}");
        let Some(mv) = random.choice(a.legal_moves()) else { break };
        let played = b.parse_move(&a.uci(mv).unwrap()).unwrap();
        assert_eq!(a.san(mv), b.san(played), "{a:?}");
        a.play_move(mv).unwrap();
        b.play_move(played).unwrap();
    }
    assert_eq!(a.legal_moves().len() == 0, b.legal_moves().len() == 0);
    if a.legal_moves().len() == 0 {
        assert_eq!(a.outcome(), b.outcome(), "{a:?}");
    }
}

fn assert_converts(rules: &Rules) {
    let text = rules.to_toml();
    let converted = Rules::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(converted.name(), rules.name());
    assert_eq!(converted.to_toml().len(), text.len(), "{text}");
    assert_play_alike(rules, &converted);
}

#[test]
fn each_parent_plays_as_the_built_in_game_of_its_name() {
    let (catalogue, names) = load(PARENTS);
    assert!(names.len() > 121);
    for name in names {
        assert_play_alike(&Rules::builtin(&name).unwrap(), &catalogue.rules(&name).unwrap());
    }
}

#[test]
fn every_built_in_game_is_described_and_converts() {
    for name in Catalogue::new().names() {
        let rules = Rules::builtin(name).unwrap();
        assert!(rules.title() != name && rules.description().ends_with('.'), "{name}");
        assert!(rules.warnings().is_empty(), "{}", rules.warnings()[0]);
        assert_converts(&rules);
    }
}

#[test]
#[ignore = "needs the path of a variants.ini in VARIANTS_INI"]
fn every_game_of_a_real_file_converts() {
    let (catalogue, names) =
        load(&std::fs::read_to_string(std::env::var("VARIANTS_INI").unwrap()).unwrap());
    assert!(!names.is_empty());
    names.iter().for_each(|name| assert_converts(&catalogue.rules(name).unwrap()));
}

#[test]
fn a_game_inherits_from_an_earlier_one_and_from_a_built_in_one() {
    let mut game =
        game("[wide:capablanca]\npieceDrops = true\n[house:wide]\ncapturesToHand = true");
    for text in ["e4", "d5", "exd5"] {
        game.play(text).unwrap();
    }
    assert_eq!(
        game.fen(),
        "rnabqkbcnr/ppp1pppppp/10/3P6/10/10/PPPP1PPPPP/RNABQKBCNR[P] b KQkq - 0 2"
    );
}

#[test]
fn a_board_may_be_as_large_as_sixteen_squares_each_way() {
    let game = game(&format!(
        "[vast]\nmaxFile = p\nmaxRank = 16\nking = k\nrook = r\nstartFen = 15k/{}R14K",
        "16/".repeat(14)
    ));
    assert_eq!(game.legal_moves().len(), 15 + 14 + 3);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = game("[riders:chess]\ncustomPiece1 = n:NN\ndoubleStep = false");
    let saved = game(
        "\u{feff}; mine\r\n[ Riders : Chess ] \r\n\tCUSTOMPIECE1=N:NN # wow\r\n doublestep = \"False\"  \r\n",
    );
    assert_eq!(moves(&clean), moves(&saved));
    assert_eq!(clean.legal_moves().len(), 16);
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    for (text, message, help) in [
        ("[a:chess]\nmustCaptur = true", "unknown key `mustCaptur`", "`mustCapture`"),
        ("[a:chess]\nmustCapture = ture", "`ture` is not a choice here", "`true`"),
        ("\n[a:crazyhose]", "there is no game `crazyhose` to inherit from", "`crazyhouse`"),
        ("[a:chess]\nflagRegion = e4 5e", "`5e` is not a square", "`e4`"),
        ("[a:chess]\npromotionPieceTypes = qz", "`z` is not a piece of this game", "p n b r q k"),
        ("[a:chess]\nmaxRank = 17", "`17` is no rank or file", "up to 16"),
        ("[a:chess]\ncustomPiece1 = z", "a custom piece needs its moves", "`z:RN`"),
    ] {
        let error = error(text);
        assert_eq!((error.message(), error.line()), (message, Some(2)));
        assert!(error.help().unwrap().contains(help), "{error}");
    }
}

#[test]
fn a_name_that_would_not_convert_is_refused() {
    for header in ["[my game:chess]", "[\u{8}hess:chess]", "[:chess]"] {
        assert!(error(header).message().contains("one word"), "{header}");
    }
}

#[test]
fn one_bad_game_spoils_only_its_heirs() {
    let (catalogue, _) =
        load("[bad:chess]\nmustCaptur = true\n[heir:bad]\n[good:chess]\ncastling = false");
    assert!(catalogue.rules("good").is_ok());
    for name in ["bad", "heir"] {
        assert_eq!(catalogue.rules(name).unwrap_err().line(), Some(2));
    }
}

#[test]
fn a_repeated_key_and_a_square_off_the_board_are_warned_of() {
    let game = game("[a:chess]\ndoubleStep = true\ndoubleStep = false\nflagRegion = e4 e9");
    let lines: Vec<_> = game.rules().warnings().iter().map(Error::line).collect();
    assert_eq!(lines, [Some(3), Some(4)]);
    assert_eq!(game.legal_moves().len(), 12);
}

#[test]
fn lines_and_keys_that_set_nothing_are_warned_of() {
    let game = game(
        "Games for the club\n[a:chess]\nauthor = O’Brien\ncast = false\n=====\n\
         King of the hill comes next\ncustomPiece1 = n:Nz\ndoubleStep = false",
    );
    let lines: Vec<_> = game.rules().warnings().iter().flat_map(Error::line).collect();
    assert_eq!(lines, [1, 3, 4, 5, 6, 7]);
    assert_eq!(game.legal_moves().len(), 12);
}

#[test]
fn a_line_that_is_meant_as_a_rule_or_a_header_is_refused() {
    for line in [
        "must_capture = true",
        "dubleStep = false",
        "cylindrical = true",
        "selfCapture = true",
        "duckGating = true",
        "mustCapture true",
        "castling: false",
        "b:chess]",
        "b:chess",
    ] {
        assert_eq!(error(&format!("[a:chess]\n{line}")).line(), Some(2), "{line}");
    }
    assert_eq!(error("mustCapture = true\n[a:chess]").line(), Some(1));
}

#[test]
fn two_files_may_be_joined() {
    let first = "\u{feff}[a:chess]\ndoubleStep = false";
    for joint in ["\n\u{feff}", "\u{feff}", "\n\u{1a}"] {
        let joined =
            format!("{first}{joint}[a:chess]\ndoubleStep=false\n[b:a]\nknight = -\nwazir = n");
        let (catalogue, names) = load(&joined);
        assert_eq!(names, ["a", "b"]);
        assert_eq!(catalogue.rules("a").unwrap().warnings().len(), 1);
        assert_eq!(game(&joined).legal_moves().len(), 8);
    }
    assert!(error(&format!("{first}\n[a:chess]")).message().contains("defined twice"));
}

#[test]
fn a_right_to_win_by_that_the_game_lacks_does_not_keep_it_from_converting() {
    assert_converts(game("[a:chess]\ncastling = false\ncastlingWins = KQkq").rules());
}

#[test]
fn kings_that_are_immune_to_each_other_keep_apart() {
    let game = game("[a:chess]\nmutuallyImmuneTypes = k\nstartFen = 8/8/8/8/8/k7/8/K6R w");
    assert!(game.parse_move("Kb1").is_ok() && game.parse_move("Ka2").is_err());
}

#[test]
fn gates_and_walls_together_are_refused() {
    assert!(error("[a:seirawan]\nwallingRule = static").message().contains("wall"));
}

#[test]
fn a_second_pass_ends_the_count_of_moves_too() {
    let mut game = Game::builtin("janggicasual").unwrap();
    game.play("e2e2").unwrap();
    assert_eq!(game.perft(2), 31 * 32);
}

#[test]
fn a_pawn_cannot_enter_through_a_gate() {
    let game = Game::builtin("shouse").unwrap().with_fen("4k3/8/8/8/8/8/8/1N2K3[PH] w B").unwrap();
    assert!(game.parse_move("b1c3h").is_ok() && game.parse_move("b1c3p").is_err());
}

#[test]
fn a_cannon_that_would_uncover_a_rook_chases_what_the_king_guards() {
    let mut game =
        Game::builtin("xiangqi").unwrap().with_fen("5k3/9/9/9/9/9/9/9/9/3NK1cr1").unwrap();
    for text in ["d1c3", "h1h3", "c3d1", "h3h1"].repeat(2) {
        game.play(text).unwrap();
    }
    assert_eq!(game.outcome().unwrap().reason(), rutland::Reason::PerpetualChase);
}

#[test]
fn a_move_in_place_of_a_wall_reads_with_or_without_its_empty_site() {
    let game = game("[a:chess]\nwallingRule = edge\nwallOrMove = true");
    let mv = game.parse_move("e2e4").unwrap();
    assert_eq!(game.uci(mv).unwrap(), "e2e4,e4a1");
    assert_eq!(game.parse_move("e2e4,e4a1"), Ok(mv));
}
