//! SAN and LAN as pyffish writes them. It has one letter for each way of moving.

use crate::{
    board::Sq,
    notation::{coordinate, moment::Moment, san},
    position::Move,
    rules::{Kind, PieceRules},
};

/// The turned pieces of shogi whose letter is not their initial.
const LETTERS: [(&str, &str); 2] = [("dragon horse", "H"), ("tokin", "G")];

pub(in crate::notation) fn san(moment: &Moment, mv: Move) -> String {
    write(moment, mv, |piece, is_capture| {
        let from = moment.square(mv.from());
        let stands = |piece: &PieceRules| piece.pawn && piece.standing_promotion.is_some();
        let origin = if is_capture && piece.is_some_and(|piece| piece.pawn) {
            from.file_letter().to_string()
        } else if piece.is_some_and(stands) && mv.becomes().is_some() && mv.from() != mv.to() {
            from.to_string()
        } else {
            origin(moment, mv)
        };
        origin + if is_capture { "x" } else { "" }
    })
}

pub(in crate::notation) fn lan(moment: &Moment, mv: Move) -> String {
    write(moment, mv, |_, is_capture| {
        format!("{}{}", moment.square(mv.from()), if is_capture { 'x' } else { '-' })
    })
}

/// `middle` gives what stands between the letter and the target, from the piece and whether it
/// captures. A pass is a move of what stands on the square by which it is written, if anything does.
fn write(
    moment: &Moment,
    mv: Move,
    middle: impl Fn(Option<&PieceRules>, bool) -> String,
) -> String {
    if mv.partner().is_some() || moment.telling_victim(mv).is_some() {
        return san::write(moment, mv);
    }
    let mut text = match mv.dropped() {
        Some((_, placed)) => letter(moment, placed) + "@",
        None => {
            let kind = kind_on(moment, mv.from());
            let named = kind.filter(|&kind| !moment.piece(kind).pawn);
            named.map(|kind| letter(moment, kind)).unwrap_or_default()
                + &middle(kind.map(|kind| moment.piece(kind)), moment.position.is_capture(mv))
        }
    };
    moment.square(mv.to()).spell(&mut text);
    if let Some(kind) = moment.promotion(mv) {
        text.extend(["=", &letter(moment, kind)]);
    }
    text += &san::extra(moment, mv);
    text.extend(san::check_sign(moment, mv));
    text
}

fn kind_on(moment: &Moment, sq: Sq) -> Option<Kind> {
    Some(moment.position.at(sq)).filter(|piece| piece.is_piece()).map(|piece| piece.kind())
}

/// A piece that is turned over has the letter of the piece that it moves like.
fn letter(moment: &Moment, kind: Kind) -> String {
    let piece = moment.piece(kind);
    if !piece.symbol.starts_with('+') {
        return piece.alias.as_ref().unwrap_or(&piece.symbol).clone();
    }
    let is_alike = |other: &&PieceRules| {
        !other.symbol.starts_with('+')
            && other.moves.len() == piece.moves.len()
            && other.moves.iter().all(|way| piece.moves.contains(way))
    };
    let alike = moment.rules.pieces.iter().find(is_alike).map(|other| other.symbol.as_str());
    let own = LETTERS.iter().find(|(name, _)| *name == piece.name).map(|&(_, letter)| letter);
    let initial = || piece.name.trim_start_matches('+').chars().take(1).collect::<String>();
    alike.or(own).map_or_else(|| initial().to_uppercase(), str::to_owned)
}

/// As little of the starting square as tells the move from the same one by another piece of its
/// letter. One that would have to promote otherwise, or build another wall, is not the same.
fn origin(moment: &Moment, mv: Move) -> String {
    let letter_on = |sq| kind_on(moment, sq).map(|kind| letter(moment, kind));
    let rest = |mv: Move| {
        let (text, from) = (coordinate::write(moment, mv), moment.square(mv.from()).to_string());
        text.strip_prefix(&from).map(str::to_owned)
    };
    let is_rival = |other: &&Move| {
        (other.to(), other.extra()) == (mv.to(), mv.extra())
            && other.from() != mv.from()
            && other.dropped().is_none()
            && letter_on(other.from()) == letter_on(mv.from())
            && rest(**other) == rest(mv)
    };
    let rivals = moment.legal.iter().filter(is_rival).map(|other| moment.square(other.from()));
    let (rivals, from) = (rivals.collect::<Vec<_>>(), moment.square(mv.from()));
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|rival| rival.file() != from.file()) {
        from.file_letter().to_string()
    } else if rivals.iter().all(|rival| rival.rank() != from.rank()) {
        (from.rank() + 1).to_string()
    } else {
        from.to_string()
    }
}
