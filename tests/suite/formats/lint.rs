//! What `check` finds in rules that load.

use rutland::{Catalogue, Error, Rules};

/// The line and message of each warning of the file's last game.
fn warnings(name: &str, text: &str) -> Vec<(usize, String)> {
    let mut catalogue = Catalogue::new();
    let names = catalogue.add_file(name, text.as_bytes(), &[]).unwrap();
    let rules = catalogue.rules(names.last().unwrap()).unwrap();
    let brief = |warning: &Error| (warning.line().unwrap(), warning.message().to_owned());
    rules.warnings().iter().chain(&rules.lint()).map(brief).collect()
}

/// Requires one warning of `text`, at the line that ends in `mark`.
fn assert_warns(name: &str, text: &str, mark: &str, message: &str) {
    let line = text.lines().position(|line| line.ends_with(mark)).unwrap() + 1;
    match &warnings(name, text)[..] {
        [(at, said)] if *at == line && said.contains(message) => {}
        found => panic!("{text}\n{found:?}"),
    }
}

#[test]
fn no_built_in_game_raises_an_alarm() -> Result<(), Error> {
    for name in Catalogue::new().names() {
        let rules = Rules::builtin(name)?;
        assert_eq!(rules.lint(), [], "{name}");
        // Here the rules that it inherits are its own.
        assert_eq!(warnings("game.toml", &rules.to_toml()), [], "{name}");
    }
    Ok(())
}

#[test]
fn an_inventors_mistakes_are_found_at_their_lines() {
    const BARE: &str = "castling = []\nstart = '4k3/8/8/8/8/8/8/R3K3'";
    for (base, lines, message) in [
        (
            "chess",
            "board = '8x10'\ncastling = []\nstart = '8/rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR/8' #",
            "the pawn can never play its double step",
        ),
        (
            "chess",
            "pieces.N.moves = [\n'N',\n{ step = [9, 1] }, #\n]",
            "never play one of its moves",
        ),
        (
            "chess",
            "pieces.B.moves = [\n'B',\n{ betza = 'W', from = 'none' }, #\n]",
            "one of its moves",
        ),
        ("chess", "pieces.N.moves = 'bN' #", "White's knight on b1 can never move"),
        ("chess", "pieces.N.moves = '' #", "the knight can never move"),
        ("chess", "pieces.B.region = 'rank 1' #", "White's bishop on c1 can never move"),
        (
            "chess",
            "pieces.R.moves = 'lW'\ncastling = []\nstart = 'r3k3/p7/8/8/8/8/P7/R3K2R' #",
            "move",
        ),
        ("chess", "pieces.A = { moves = 'BN' } #", "the A is never in play"),
        (
            "chess",
            "pieces.P.promotion.zone = 'rank 1' #",
            "the pawn can never reach its promotion zone",
        ),
        (
            "chess",
            "pieces.P.promotion.zone = { white = 'rank 8', black = 'rank 8' } #",
            "Black's pawn",
        ),
        ("chess", "pieces.P.promotion.to = 'P' #", "only becomes what it is"),
        (
            "chess",
            "pieces.P.promotion = [\n{ zone = 'rank 7', to = 'R' },\n{ zone = 'rank 8', to = 'Q' }, #\n]",
            "never reach its promotion zone",
        ),
        (
            "chess",
            "pieces.P.promotion = [\n{ zone = 'rank 8', to = 'R' },\n{ zone = 'a8', to = 'Q' }, #\n]",
            "an earlier promotion",
        ),
        (
            "chess",
            "start = 'r3k2r/p6p/8/8/8/8/P6P/R3K2R w Qq'\n[[castling]] #\nking = 'e1-g1'\npartner = 'h1-f1'",
            "White can never castle from e1 to g1",
        ),
        (
            "chess",
            "start = 'r3k2r/p6p/8/8/8/8/P6P/R3K1*R' #",
            "White can never castle from e1 to g1",
        ),
        (
            "chess",
            "missing = 'b1 b8' #\nstart = 'r3k2r/p6p/8/8/8/8/P6P/R3K2R'",
            "never castle from e1 to c1",
        ),
        ("chess", "pieces.K.region = 'd1-f3' #", "out of its region"),
        ("chess", "en_passant_region = 'rank 4' #", "no double step passes"),
        (
            "chess",
            "pieces.S = { moves = 'fW', pawn = true } #\npieces.P.promotion = { zone = 'rank 7', to = 'S' }",
            "never promotes",
        ),
        ("chess", "castling_by_drop = true #", "no hands"),
        ("chess", "pieces.N.cannot_hop = 'P' #", "never hops"),
        ("chess", "pieces.K.limit = 1 #", "nothing promotes"),
        ("chess", "pieces.P.drop.per_file = 1 #", "no hands"),
        (
            "chess",
            "pieces.P.moves = 'fmWfcF'\npieces.P.en_passant = true #",
            "no piece has a double step",
        ),
        ("chess", "[hands] #\nmay_check = false", "the hands are always empty"),
        ("crazyhouse", "hands.region = 'none' #", "ever leave the hand"),
        ("chess", "[gates] #", "admit nothing"),
        ("chess", "pieces.K.royal = false #", "neither side can ever win"),
        ("chess", "castling = []\nstart = '4k3/8/8/8/8/8/8/R7' #", "Black can never win"),
        ("xiangqi", "endings.goal = { pieces = 'K', region = 'rank 10' } #", "reach the goal"),
        ("chess", "endings.goal = { pieces = 'K', region = 'rank 8', count = 2 } #", "2 pieces"),
        ("chess", "endings.extinction.pieces = 'K' #", "never captured"),
        ("chess", "endings.pattern.row = 9 #", "never be formed"),
        ("chess", "endings.pattern = { block = 2, pieces = 'K' } #", "never be formed"),
        ("chess", "endings.full_board = true #", "too few pieces"),
        ("antichess", "endings.checks = 3 #", "ever be in check"),
        ("chess", "endings.repetition.claim = 6 #", "ends by itself"),
        ("losalamos", "pieces.N.moves = 'Z' #", "White mates in one from the start"),
        ("chess", "endings.goal = { pieces = 'P', region = 'rank 4' } #", "White wins in one"),
        (
            "chess",
            &format!("{BARE} #\nendings.extinction.pieces = 'Q'"),
            "over before its first move",
        ),
        ("chess", "castling = []\nstart = '4k3/4r3/8/8/8/8/8/R3K3' #", "White is in check"),
        (
            "chess",
            "castling = []\npieces.P.moves = 'fmW'\nstart = '4k1r1/8/8/8/8/P7/7r/K7' #",
            "White loses at once",
        ),
    ] {
        assert_warns(
            "game.toml",
            &format!("format = 1\nextends = '{base}'\n{lines}"),
            " #",
            message,
        );
    }
}

#[test]
fn rules_that_a_game_inherits_and_has_no_use_for_are_no_mistake() {
    for lines in [
        "start = 'rn2k1nr/pppppppp/8/8/8/8/PPPPPPPP/RN2K1NR w - - 0 1'\npieces.P.promotion.to = 'R'",
        "pieces.P.moves = 'fmWfcF'",
        "start = 'rnbqkbnr/8/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR'",
        "hands.keep_captures = false",
    ] {
        assert_eq!(warnings("game.toml", &format!("format = 1\nextends = 'chess'\n{lines}")), []);
    }
}

#[test]
fn an_ini_file_is_warned_of_at_its_keys() {
    for (lines, message) in [
        ("doubleStepRegionWhite = *1 #\ndoubleStepRegionBlack = *8", "its double step"),
        ("promotionRegionWhite = *1 #\npromotionRegionBlack = *8", "its promotion zone"),
        ("customPiece1 = n:bN #", "can never move"),
        ("archbishop = a #", "never in play"),
        ("flagPiece = p\nflagRegionWhite = *1 #", "reach the goal"),
        ("capturesToHand = true #", "no effect without `pieceDrops = true`"),
        ("pieceDrops = true #", "always empty"),
        ("flagPiece = k #", "no effect without a `flagRegion`"),
        (
            "maxRank = 7 #\ndoubleStep = false\nstartFen = rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR",
            "still promote on rank 8",
        ),
    ] {
        assert_warns("games.ini", &format!("[a:chess]\n{lines}"), " #", message);
    }
}

#[test]
fn a_script_is_warned_of_at_its_statements() {
    for (hook, statement, message) in [
        ("AddPieceTypes", "AddPieceType(Wazir, \"Wazir\", \"W\", 150, 150);", "never in play"),
        (
            "AddRules",
            "Pawn.AddMoveCapability(MoveCapability(<1, 0>, 3, 3, false)).Condition = { q: q.Rank == 0 };",
            "its triple step",
        ),
        (
            "AddRules",
            "AddRule(BasicPromotionRule(Pawn, { Rook }, { q: q.Rank == 0 }));",
            "promotion zone",
        ),
        (
            "AddRules",
            "AddRule(LocationVictoryConditionRule(Pawn, { q: q.Rank == 0 }));",
            "the goal",
        ),
    ] {
        let script = format!("Game Test : Chess {{\n{hook} {{\n{statement} //\n}} }}");
        assert_warns("test.cvc", &script, " //", message);
    }
}
