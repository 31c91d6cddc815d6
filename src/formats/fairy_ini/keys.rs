//! Every key of the format, and the setting that it changes.

use super::{
    sections::Section,
    settings::*,
    slots::{self, Slot},
    strangers::IDLE_KEYS,
    values::Values,
};
use crate::{
    board::{PerSide, Region, Shape, Side},
    error::{Error, Result, Source},
    formats::betza::{self, Dialect},
    rules::{BoardStyle, Flipping, KindSet, Landing, Verdict, WallSite},
};

/// `settings` as `section` changes them.
pub(super) fn apply(
    mut settings: Settings,
    section: &Section,
    source: &Source,
    warnings: &mut Vec<Error>,
) -> Result<Settings> {
    let values = &mut Values::new(section, source);
    board(values, &mut settings.board)?;
    for slot in slots::all() {
        piece_type(values, slot, &mut settings)?;
    }
    values.know_letters(&settings.pieces.types);
    // The older and the broader keys come first, so that the exact ones override them.
    older_keys(values, &mut settings)?;
    pieces(values, &mut settings.pieces)?;
    promotion(values, &mut settings.promotion)?;
    castling(values, &mut settings.castling)?;
    drops(values, &mut settings.drops)?;
    play(values, &mut settings.play)?;
    draws(values, &mut settings.draws)?;
    wins(values, &mut settings.wins)?;
    warnings.extend(values.finish(&section.strays)?);
    Ok(settings)
}

fn board(values: &mut Values, board: &mut BoardSettings) -> Result<()> {
    values.set("maxFile", &mut board.files, Values::line)?;
    values.set("maxRank", &mut board.ranks, Values::line)?;
    values.shape = Shape::new(board.files, board.ranks);
    values.set("startFen", &mut board.start, |_, text| Ok(text.to_owned()))?;
    values.set("variantTemplate", &mut board.style, |_, text| {
        Ok(match text.to_ascii_lowercase().as_str() {
            "shogi" => BoardStyle::Wedges,
            "xiangqi" | "janggi" => BoardStyle::Lines,
            "makruk" | "shatranj" => BoardStyle::Plain,
            _ => BoardStyle::Checkered,
        })
    })?;
    IDLE_KEYS.into_iter().for_each(|key| values.ignore(key));
    Ok(())
}

fn piece_type(values: &mut Values, slot: Slot, settings: &mut Settings) -> Result<()> {
    let key = slots::key(slot);
    for side in Side::BOTH {
        let region_key =
            format!("mobilityRegion{side}{}{}", key[..1].to_ascii_uppercase(), &key[1..]);
        if let Some(region) = values.get(&region_key, Values::region)? {
            settings.pieces.regions.entry(slot).or_default()[side] = region;
        }
    }
    let Some(piece) = values.get(&key, |values, text| parse_piece(values, slot, text))? else {
        return Ok(());
    };
    // A type that is removed, or whose letter is given out again, is no longer promoted to.
    let types = &mut settings.pieces.types;
    let displaced = piece.as_ref().map_or(Some(slot), |new| {
        types.iter().find(|(_, old)| old.letter == new.letter).map(|(&old, _)| old)
    });
    if let Some(displaced) = displaced {
        types.remove(&displaced);
        settings.promotion.results =
            settings.promotion.results.map(|&results| results - KindSet::of(displaced));
    }
    if let Some(piece) = piece {
        if piece.takes_en_passant {
            settings.pieces.en_passant_types =
                settings.pieces.en_passant_types.map(|&takers| takers | KindSet::of(slot));
        }
        types.insert(slot, piece);
    }
    Ok(())
}

/// `p`, `p:fmWfcF`, or `-` for no such piece.
fn parse_piece(values: &mut Values, slot: Slot, text: &str) -> Result<Option<PieceType>> {
    let (letter, given) =
        text.split_once(':').map_or((text, None), |(letter, moves)| (letter.trim(), Some(moves)));
    if matches!(letter, "-" | "") {
        return Ok(None);
    }
    let Some(letter) = letter.parse::<char>().ok().filter(char::is_ascii_alphabetic) else {
        return Err(
            values.error(letter, format!("a piece is one letter from a to z, not `{letter}`"))
        );
    };
    let moves = match (given, slots::usual_moves(slot)) {
        (Some(given), Some(_)) if slot != slots::KING => {
            return Err(values
                .error(given, "a predefined piece has its own moves")
                .with_help("define this one as `customPiece1`"));
        }
        (Some(given), _) => {
            let mut remarks = Vec::new();
            let moves = betza::parse_noting(given, Dialect::FairyStockfish, &mut remarks)
                .map(|it| it.capabilities);
            remarks.into_iter().for_each(|remark| values.remark(given, remark));
            moves.map_err(|fault| values.fault(given, fault))?
        }
        (None, Some(usual)) => {
            betza::parse(usual, Dialect::FairyStockfish).map_err(|fault| fault.error)?
        }
        (None, None) => {
            return Err(values
                .error(text, "a custom piece needs its moves")
                .with_help(format!("for example, `{letter}:RN`")));
        }
    };
    let takes_en_passant = given.is_some_and(|given| given.contains('e'));
    Ok(Some(PieceType { letter: letter.to_ascii_uppercase(), moves, takes_en_passant }))
}

fn older_keys(values: &mut Values, settings: &mut Settings) -> Result<()> {
    let ranks = settings.board.ranks;
    // The ranks from `first` to `last` as each side counts them.
    let band = |first: u8, last: u8| {
        let own = |side, number: u8| if side == Side::White { number } else { ranks + 1 - number };
        PerSide::from_fn(|side| {
            (first..=last.min(ranks))
                .fold(Region::NONE, |band, number| band | rank(own(side, number)))
        })
    };
    if let Some(first) = values.get("promotionRank", Values::line)? {
        settings.promotion.region = band(first, ranks);
    }
    match (
        values.get("doubleStepRankMin", Values::line)?,
        values.get("doubleStepRank", Values::line)?,
    ) {
        (None, None) => {}
        (first, last) => {
            settings.pieces.double_step_region = band(first.unwrap_or(2), last.unwrap_or(2))
        }
    }
    for (side, colour) in [(Side::White, "white"), (Side::Black, "black")] {
        values.set(
            &format!("{colour}Flag"),
            &mut settings.wins.flag_region[side],
            Values::region,
        )?;
        values.set(
            &format!("{colour}DropRegion"),
            &mut settings.drops.region[side],
            Values::region,
        )?;
    }
    values.set_sided("castlingRookPiece", &mut settings.castling.rooks, Values::types)?;
    if values.get("dropOnTop", Values::flag)? == Some(true) {
        settings.drops.landing = Some(Landing::Stacked);
    }
    values.set_sided("pawnTypes", &mut settings.promotion.main_pawn, Values::first_type)?;
    [
        &mut settings.promotion.pawn_types,
        &mut settings.pieces.en_passant_types,
        &mut settings.pieces.clock_types,
    ]
    .into_iter()
    .try_for_each(|types| values.set_sided("pawnTypes", types, Values::types))
}

fn pieces(values: &mut Values, pieces: &mut PieceSettings) -> Result<()> {
    values.set_sided("doubleStepRegion", &mut pieces.double_step_region, Values::region)?;
    values.set_sided("tripleStepRegion", &mut pieces.triple_step_region, Values::region)?;
    values.set_sided("enPassantRegion", &mut pieces.en_passant_region, Values::region)?;
    values.set_sided("enPassantTypes", &mut pieces.en_passant_types, Values::types)?;
    values.set_sided("nMoveRuleTypes", &mut pieces.clock_types, Values::types)?;
    values.set("diagonalLines", &mut pieces.diagonal_lines, Values::region)?;
    values.set("soldierPromotionRank", &mut pieces.soldier_rank, Values::line)?;
    values.set("mutuallyImmuneTypes", &mut pieces.mutually_immune, Values::types)?;
    values.set("petrifyOnCaptureTypes", &mut pieces.petrifying, Values::types)?;
    values.flags([
        ("doubleStep", &mut pieces.double_step),
        ("immobilityIllegal", &mut pieces.immobility_illegal),
        ("cambodianMoves", &mut pieces.cambodian_moves),
    ])?;
    // Turning the double step off forgets its squares, for heirs too.
    if !pieces.double_step {
        pieces.double_step_region = Default::default();
    }
    Ok(())
}

fn promotion(values: &mut Values, promotion: &mut PromotionSettings) -> Result<()> {
    values.set_sided("promotionRegion", &mut promotion.region, Values::region)?;
    values.set_sided("promotionPawnTypes", &mut promotion.main_pawn, Values::first_type)?;
    values.set_sided("promotionPawnTypes", &mut promotion.pawn_types, Values::types)?;
    values.set_sided("promotionPieceTypes", &mut promotion.results, Values::types)?;
    promotion.limits.extend(
        values
            .get("promotionLimit", |values, text| values.pairs(text, Values::count))?
            .unwrap_or_default(),
    );
    for (front, back) in values
        .get("promotedPieceType", |values, text| values.pairs(text, Values::first_type))?
        .unwrap_or_default()
    {
        match back {
            Some(back) => promotion.backs.insert(front, back),
            None => promotion.backs.remove(&front),
        };
    }
    values.flags([
        ("sittuyinPromotion", &mut promotion.in_place),
        ("piecePromotionOnCapture", &mut promotion.on_capture),
        ("mandatoryPawnPromotion", &mut promotion.pawns_must),
        ("mandatoryPiecePromotion", &mut promotion.pieces_must),
        ("pieceDemotion", &mut promotion.demotion),
    ])
}

fn castling(values: &mut Values, castling: &mut CastlingSettings) -> Result<()> {
    for (key, line) in [
        ("castlingKingsideFile", &mut castling.short_file),
        ("castlingQueensideFile", &mut castling.long_file),
        ("castlingRank", &mut castling.rank),
        ("castlingKingFile", &mut castling.king_file),
        ("castlingRookKingsideFile", &mut castling.short_rook_file),
        ("castlingRookQueensideFile", &mut castling.long_rook_file),
    ] {
        values.set(key, line, Values::line)?;
    }
    values.set_sided("castlingKingPiece", &mut castling.king, Values::first_type)?;
    values.set_sided("castlingRookPieces", &mut castling.rooks, Values::types)?;
    values.set("castlingWins", &mut castling.winning, |values, text| {
        match text.chars().all(|c| "KQkq- ".contains(c)) {
            true => Ok(text.chars().filter(char::is_ascii_alphabetic).collect()),
            false => Err(values.error(text, "expected some of `KQkq`, or `-`")),
        }
    })?;
    values.flags([
        ("castling", &mut castling.enabled),
        ("chess960", &mut castling.shuffled),
        ("castlingDroppedPiece", &mut castling.by_drop),
        ("oppositeCastling", &mut castling.opposite),
    ])
}

fn drops(values: &mut Values, drops: &mut DropSettings) -> Result<()> {
    const LANDINGS: &[(&str, Option<Landing>)] = &[
        ("reversi", Some(Landing::Enclosing)),
        ("ataxx", Some(Landing::BesideOwn)),
        ("quadwrangle", Some(Landing::BesideOwn)),
        ("snort", Some(Landing::ApartFromEnemy)),
        ("anyside", Some(Landing::SlidIn)),
        ("top", Some(Landing::Stacked)),
        ("none", None),
    ];
    values
        .set("enclosingDrop", &mut drops.landing, |values, text| values.choice(text, LANDINGS))?;
    values.set("enclosingDropStart", &mut drops.opening, Values::region)?;
    values.set_sided("dropRegion", &mut drops.region, Values::region)?;
    values.set("mustDropType", &mut drops.must_types, Values::types)?;
    values.set("dropNoDoubled", &mut drops.not_doubled, Values::first_type)?;
    values.set("dropNoDoubledCount", &mut drops.not_doubled_count, Values::count)?;
    values.flags([
        ("pieceDrops", &mut drops.enabled),
        ("freeDrops", &mut drops.free),
        ("twoBoards", &mut drops.two_boards),
        ("capturesToHand", &mut drops.captures_to_hand),
        ("dropLoop", &mut drops.keeps_promoted),
        ("mustDrop", &mut drops.must),
        ("dropChecks", &mut drops.checks),
        ("firstRankPawnDrops", &mut drops.pawns_on_first_rank),
        ("promotionZonePawnDrops", &mut drops.pawns_in_zone),
        ("sittuyinRookDrop", &mut drops.rooks_on_first_rank),
        ("dropOppositeColoredBishop", &mut drops.bishops_on_both_colours),
        ("dropPromoted", &mut drops.promoted),
        ("gating", &mut drops.gating),
        ("seirawanGating", &mut drops.gates_admit),
    ])
}

fn play(values: &mut Values, play: &mut PlaySettings) -> Result<()> {
    const FLIPPINGS: &[(&str, Option<Flipping>)] = &[
        ("reversi", Some(Flipping::Enclosed)),
        ("ataxx", Some(Flipping::Adjacent)),
        ("quadwrangle", Some(Flipping::AdjacentIfSupported)),
        ("none", None),
    ];
    const WALLINGS: &[(&str, Option<(WallSite, bool)>)] = &[
        ("arrow", Some((WallSite::InReach, false))),
        ("duck", Some((WallSite::Anywhere, true))),
        ("edge", Some((WallSite::Edge, false))),
        ("past", Some((WallSite::Behind, false))),
        ("static", Some((WallSite::Anywhere, false))),
        ("none", None),
    ];
    values.set("flipEnclosedPieces", &mut play.flipping, |values, text| {
        values.choice(text, FLIPPINGS)
    })?;
    values.set("wallingRule", &mut play.walling, |values, text| values.choice(text, WALLINGS))?;
    values.set_sided("wallingRegion", &mut play.wall_region, Values::region)?;
    values.set_sided("pass", &mut play.pass, Values::flag)?;
    values.set_sided("passOnStalemate", &mut play.pass_on_stalemate, Values::flag)?;
    values.set("blastImmuneTypes", &mut play.blast_immune, Values::types)?;
    values.flags([
        ("checking", &mut play.checking),
        ("mustCapture", &mut play.must_capture),
        ("makpongRule", &mut play.stand_ground),
        ("flyingGeneral", &mut play.flying_general),
        ("bikjangRule", &mut play.bikjang),
        ("blastOnCapture", &mut play.blast),
        ("petrifyBlastPieces", &mut play.blast_petrifies),
        ("wallOrMove", &mut play.wall_or_move),
    ])
}

fn verdict(values: &mut Values, text: &str) -> Result<Verdict> {
    values.choice(text, &[("win", Verdict::Win), ("loss", Verdict::Loss), ("draw", Verdict::Draw)])
}

fn draws(values: &mut Values, draws: &mut DrawSettings) -> Result<()> {
    const MATERIALS: &[(&str, Option<MaterialCounting>)] = &[
        ("janggi", Some(MaterialCounting::Janggi)),
        ("unweighted", Some(MaterialCounting::Unweighted)),
        ("whitedrawodds", Some(MaterialCounting::DrawOdds(Side::White))),
        ("blackdrawodds", Some(MaterialCounting::DrawOdds(Side::Black))),
        ("none", None),
    ];
    const COUNTINGS: &[(&str, Option<Counting>)] = &[
        ("makruk", Some(Counting::Makruk)),
        ("cambodian", Some(Counting::Cambodian)),
        ("asean", Some(Counting::Asean)),
        ("none", None),
    ];
    values.set("nMoveRule", &mut draws.moves, Values::number)?;
    values.set("nFoldRule", &mut draws.folds, Values::number)?;
    values.set("nFoldValue", &mut draws.fold_value, verdict)?;
    values.set("stalemateValue", &mut draws.stalemate, verdict)?;
    values.set("chasingRule", &mut draws.chasing, |values, text| {
        values.choice(text, &[("axf", true), ("none", false)])
    })?;
    values.set("materialCounting", &mut draws.material, |values, text| {
        values.choice(text, MATERIALS)
    })?;
    values
        .set("countingRule", &mut draws.counting, |values, text| values.choice(text, COUNTINGS))?;
    values.flags([
        ("nFoldValueAbsolute", &mut draws.fold_value_is_whites),
        ("perpetualCheckIllegal", &mut draws.perpetual_check),
        ("moveRepetitionIllegal", &mut draws.move_repetition),
        ("stalematePieceCount", &mut draws.stalemate_by_count),
        ("adjudicateFullBoard", &mut draws.full_board),
    ])
}

fn wins(values: &mut Values, wins: &mut WinSettings) -> Result<()> {
    values.set("checkmateValue", &mut wins.checkmate, verdict)?;
    values.set("connectValue", &mut wins.connect_value, verdict)?;
    values.set("extinctionValue", &mut wins.extinction, |values, text| {
        match text.eq_ignore_ascii_case("none") {
            true => Ok(None),
            false => verdict(values, text).map(Some),
        }
    })?;
    values.set("extinctionPieceTypes", &mut wins.extinction_types, Values::groups)?;
    values.set_sided("flagPiece", &mut wins.flag_types, Values::types)?;
    values.set_sided("flagRegion", &mut wins.flag_region, Values::region)?;
    values.set("connectPieceTypes", &mut wins.connect_types, Values::types)?;
    values.set_sided("connectRegion1", &mut wins.connect_regions[0], Values::region)?;
    values.set_sided("connectRegion2", &mut wins.connect_regions[1], Values::region)?;
    for (key, count) in [
        ("extinctionPieceCount", &mut wins.extinction_count),
        ("extinctionOpponentPieceCount", &mut wins.extinction_rival_count),
        ("flagPieceCount", &mut wins.flag_count),
        ("connectN", &mut wins.connect),
        ("connectNxN", &mut wins.connect_block),
        ("collinearN", &mut wins.collinear),
    ] {
        values.set(key, count, Values::count)?;
    }
    values.flags([
        ("shogiPawnDropMateIllegal", &mut wins.no_pawn_drop_mate),
        ("shatarMateRule", &mut wins.shatar_mate),
        ("extinctionClaim", &mut wins.extinction_claim),
        ("extinctionPseudoRoyal", &mut wins.pseudo_royal),
        ("dupleCheck", &mut wins.duple_check),
        ("flagPieceBlockedWin", &mut wins.flag_blocked),
        ("flagMove", &mut wins.flag_move),
        ("flagPieceSafe", &mut wins.flag_safe),
        ("checkCounting", &mut wins.check_counting),
        ("connectHorizontal", &mut wins.connect_ranks),
        ("connectVertical", &mut wins.connect_files),
        ("connectDiagonal", &mut wins.connect_diagonals),
    ])
}
