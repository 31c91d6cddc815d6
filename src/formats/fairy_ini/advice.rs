//! What a section's keys come to in the finished game: where each rule is written, and which keys
//! were lost on the way.

use std::sync::Arc;

use super::{
    sections::Section,
    settings::{Settings, rank},
    slots,
};
use crate::{
    board::{PerSide, Region},
    error::{Error, Source, span_of},
    formats::places::{self, Places, nth},
    rules::RuleSet,
};

/// How a key begins, and the path of its rule. Of two keys for one rule, the later here counts.
const PATHS: [(&str, &str); 22] = [
    ("startFen", "start"),
    ("castling", "castling"),
    ("mustCapture", "forced_capture"),
    ("pieceDrops", "hands"),
    ("dropRegion", "hands.region"),
    ("dropPromoted", "hands.either_face"),
    ("gating", "gates"),
    ("wallingRule", "walls"),
    ("wallingRegion", "walls.region"),
    ("blastOnCapture", "blast"),
    ("checkCounting", "endings.checks"),
    ("checkmateValue", "endings.checkmate"),
    ("stalematePieceCount", "endings.stalemate_by_count"),
    ("adjudicateFullBoard", "endings.full_board"),
    ("extinctionPieceTypes", "endings.extinction"),
    ("flagPiece", "endings.goal"),
    ("whiteFlag", "endings.goal.region"),
    ("blackFlag", "endings.goal.region"),
    ("flagRegion", "endings.goal.region"),
    ("connectRegion", "endings.pattern"),
    ("collinearN", "endings.pattern"),
    ("connectN", "endings.pattern"),
];

/// The first entry of `section` whose key begins with `stem` and that does not turn its rule off.
fn entry<'s>(section: &Section<'s>, stem: &str) -> Option<(&'s str, &'s str)> {
    section.entries.iter().copied().find(|(key, value)| {
        key.get(..stem.len()).is_some_and(|head| head.eq_ignore_ascii_case(stem))
            && !["false", "none", "-", "0", ""].iter().any(|off| off.eq_ignore_ascii_case(value))
    })
}

pub(super) fn places(
    settings: &Settings,
    section: &Section,
    source: &Arc<Source>,
    rules: &RuleSet,
) -> Places {
    let mut places = Places::new(source);
    let span = |stem: &str| entry(section, stem).map(|(_, value)| span_of(value, &source.text));
    places.mark(Places::GAME, Some(section.name_span.clone()));
    for (stem, path) in PATHS {
        span(stem).into_iter().for_each(|span| places.mark(path, Some(span)));
    }
    if settings.drops.two_boards {
        places.mark("hands.keep_captures", None);
    }
    let zone = span("promotionRegion").or(span("promotionRank"));
    let long_step = span("doubleStepR").or(span("tripleStepRegion")).or(span("doubleStep"));
    for piece in &rules.pieces {
        let path = places::of_piece(piece);
        let has_letter = |letter: char| piece.symbol.chars().eq([letter]);
        let slot = settings.pieces.types.iter().find(|(_, known)| has_letter(known.letter));
        let own = slot.map(|(&slot, _)| slots::key(slot)).and_then(|name| {
            let found = section.entries.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(&name));
            found.map(|(_, value)| span_of(value, &source.text))
        });
        places.mark(&path, own.clone());
        places.mark(format!("{path}.promotion.zone"), zone.clone());
        let is_ready_made = slot.is_some_and(|(&slot, _)| slots::usual_moves(slot) == Some(""));
        places.mark(format!("{path}.moves"), own.filter(|_| !is_ready_made));
        if let Some(index) = piece.moves.iter().position(|way| way.exposes).filter(|_| piece.pawn) {
            places.mark(nth(&format!("{path}.moves"), index), long_step.clone());
        }
    }
    places
}

/// Warnings of keys that do nothing without another, and of defaults that suit only eight ranks.
pub(super) fn warnings(
    settings: &Settings,
    section: &Section,
    source: &Source,
    rules: &RuleSet,
) -> Vec<Error> {
    let (drops, wins) = (&settings.drops, &settings.wins);
    let has_hands = rules.hands.is_some();
    let has_flag = wins.flag_region != PerSide::default();
    let needs = [
        ("capturesToHand", has_hands, "`pieceDrops = true`"),
        ("mustDrop", has_hands, "`pieceDrops = true`"),
        ("freeDrops", has_hands, "`pieceDrops = true`"),
        ("dropRegion", has_hands, "`pieceDrops = true`"),
        ("enclosingDrop", has_hands, "`pieceDrops = true`"),
        ("seirawanGating", drops.gating, "`gating = true`"),
        ("flagPiece", has_flag, "a `flagRegion`"),
        (
            "extinctionPieceTypes",
            wins.extinction.is_some() || wins.pseudo_royal,
            "`extinctionValue`",
        ),
        ("extinctionValue", !wins.extinction_types.is_empty(), "`extinctionPieceTypes`"),
        ("wallingRegion", rules.walls.is_some(), "a `wallingRule`"),
        ("blastImmuneTypes", rules.blast.is_some(), "`blastOnCapture = true`"),
        ("doubleStepRegion", settings.pieces.double_step, "`doubleStep = true`"),
        ("castling", !rules.castling.moves.is_empty(), "a king and a rook on the castling rank"),
    ];
    let mut warnings = Vec::new();
    for (stem, _, need) in needs.into_iter().filter(|(_, is_met, _)| !is_met) {
        if let Some((key, _)) = entry(section, stem) {
            let message = format!("`{key}` has no effect without {need}");
            warnings.push(source.error(span_of(key, &source.text), message));
        }
    }
    let placement = rules.start.split_whitespace().next().unwrap_or_default();
    let promotes = settings.promotion.results != PerSide::default()
        && rules.pieces.iter().any(|piece| piece.pawn && placement.contains(&piece.symbol));
    let is_default = |regions: PerSide<Region>| regions == PerSide([rank(8), rank(1)]);
    if let Some((_, value)) = entry(section, "maxRank")
        && promotes
        && rules.shape.ranks != 8
        && is_default(settings.promotion.region)
        && entry(section, "promotionR").is_none()
    {
        let message = "White's pawns still promote on rank 8, which is not the last rank";
        let help = format!("write `promotionRegionWhite = *{}`", rules.shape.ranks);
        warnings.push(source.error(span_of(value, &source.text), message).with_help(help));
    }
    warnings
}
