//! Where each piece can stand, and the positions that this rules out.
//!
//! People compose positions that no game leads to, so most pieces may stand anywhere. Only the rules'
//! own limits narrow that: a piece's region, a move that depends on where it stands, and a promotion
//! or a limit on drops that keeps it off the squares from which it could never move. What is allowed
//! is closed under play, so a position that is read can always be read again later in the game.

use super::{Rules, on_width};
use crate::{
    board::{PerSide, Region, Side, Square},
    error::{Error, ErrorKind, Result},
    rules::{Assumptions, Kind, KindSet, Occasion, Piece, PieceRules, Placement, RuleSet},
};

pub(super) struct Reach {
    /// By kind.
    squares: PerSide<Vec<Region>>,
    /// The kinds of which no file ever has more than may be dropped on it.
    limited: KindSet,
    holdable: KindSet,
}

impl Reach {
    pub fn new(rules: &Rules) -> Self {
        let (set, start) = (rules.set(), &rules.start().placement);
        let mut handless = set.clone();
        (handless.hands, handless.gates) = (None, None);
        if !handless.assumptions().contains(Assumptions::NOTHING_APPEARS) {
            let squares = PerSide::both(vec![Region::ALL; set.pieces.len()]);
            return Self { squares, limited: KindSet::NONE, holdable: KindSet::ALL };
        }
        let in_hand = |kind| set.piece(kind).in_hand_as.or(set.unturned(kind)).unwrap_or(kind);
        let demoted = set.hands.iter().flat_map(|hands| hands.demote_to).flat_map(|kinds| kinds.0);
        let fronts = set.kinds().filter(|&kind| set.unturned(kind).is_none());
        let held = start.held.iter().map(|piece| piece.kind());
        Self {
            squares: PerSide::from_fn(|side| squares(rules, side)),
            limited: set.kinds().filter(|&kind| keeps_its_limit(set, start, kind)).collect(),
            holdable: set.kinds().map(in_hand).chain(demoted).chain(fronts).chain(held).collect(),
        }
    }

    pub fn check(&self, placement: &Placement, rules: &RuleSet) -> Result<()> {
        let refuse = |message| Err(Error::new(ErrorKind::Fen, message));
        for placed in placement.pieces.iter().filter(|placed| placed.piece.is_piece()) {
            let (square, side, kind) = (placed.square, placed.piece.side(), placed.piece.kind());
            let name = &rules.piece(kind).name;
            if !self.squares[side][kind.index()].contains(square) {
                return refuse(format!("{side}'s {name} cannot stand on {square}"));
            } else if self.limited.contains(kind) && crowds(rules, placement, placed.piece, square)
            {
                let file = square.file_letter();
                return refuse(format!(
                    "{side}'s {name} on {square} is one too many for file {file}"
                ));
            }
        }
        match placement.held.iter().find(|piece| !self.holdable.contains(piece.kind())) {
            Some(&piece) => {
                refuse(format!("`{}` cannot be in hand: it turns back there", rules.symbol(piece)))
            }
            None => Ok(()),
        }
    }
}

/// Where `piece` can go from `from` on a board that suits it.
fn targets(rules: &Rules, piece: Piece, from: Square) -> Region {
    on_width!(rules.tables(), |tables| {
        tables.grid.region(tables.movement(piece).potential(tables.grid.sq(from)).either())
    })
}

/// For each kind, the squares on which `side` can have it.
fn squares(rules: &Rules, side: Side) -> Vec<Region> {
    let set = rules.set();
    let mut found: Vec<_> = set.kinds().map(|kind| seeds(rules, Piece::new(side, kind))).collect();
    let mut followed = vec![Region::NONE; found.len()];
    while let Some(kind) = set.kinds().find(|kind| found[kind.index()] != followed[kind.index()]) {
        let fresh = found[kind.index()] & !followed[kind.index()];
        followed[kind.index()] = found[kind.index()];
        for from in fresh.squares() {
            follow(rules, Piece::new(side, kind), from, &mut |kind, to| {
                found[kind.index()] = found[kind.index()] | to;
            });
        }
    }
    found
}

/// Calls `arrive` with what `piece` can be after a move from `from`, and where.
fn follow(rules: &Rules, piece: Piece, from: Square, arrive: &mut dyn FnMut(Kind, Region)) {
    let (side, own) = (piece.side(), rules.set().piece(piece.kind()));
    let mut rest = targets(rules, piece, from);
    for rule in own.promotions.iter().filter(|rule| rule.from[side].contains(from)) {
        let leaves = rule.on_leaving && rule.zone[side].contains(from);
        let fitting = if leaves { rest } else { rest & rule.zone[side] };
        rule.to[side].iter().for_each(|&kind| arrive(kind, fitting));
        if rule.optional {
            arrive(piece.kind(), fitting);
        }
        if rule.occasion == Occasion::AnyMove {
            // A square that is taken en passant has been passed, and so is on no edge rank.
            let escapes = !rule.by_en_passant && own.moves.iter().any(|way| way.en_passant);
            rest = rest & !(fitting & if escapes { edges(rules.set()) } else { Region::ALL });
        }
    }
    arrive(piece.kind(), rest);
    for &kind in own.standing_promotion.iter().flat_map(|rule| &rule.to[side]) {
        arrive(kind, Region::rectangle(from, from));
    }
}

/// Where `piece` starts, enters from the hand or castles to, or may be set up for want of a limit.
fn seeds(rules: &Rules, piece: Piece) -> Region {
    let (set, side, kind) = (rules.set(), piece.side(), piece.kind());
    let (own, start) = (set.piece(kind), rules.start().placement.squares_of(piece));
    let ranks = start.squares().fold(Region::NONE, |all, it| all | set.shape.rank(it.rank()));
    let shuffled = set.shuffle.as_ref().map_or(Region::NONE, |shuffle| shuffle.squares[side]);
    let mut seeds = if (start & shuffled).is_empty() { start } else { start | shuffled };
    if set.castling.shuffled {
        seeds = seeds | ranks & own.region[side];
    }
    if let Some(hands) = &set.hands {
        let gates = set.gate_rank(side).map_or(Region::NONE, |rank| set.shape.rank(rank));
        for face in [Some(kind), set.unturned(kind)].into_iter().flatten().map(|it| set.piece(it)) {
            seeds =
                seeds | (hands.region[side] | gates) & face.region[side] & face.drop.region[side];
        }
    }
    for way in set.castling.moves.iter().filter(|way| way.side == side) {
        let ends = [(way.king == kind, way.king_to), (way.partners.contains(kind), way.partner_to)];
        ends.iter().filter(|(is_there, _)| *is_there).for_each(|&(_, end)| seeds.insert(end));
    }

    let mut free = own.region[side] & set.shape.region();
    if is_bound(own, side) && !start.is_empty() {
        free = Region::NONE;
    } else if own.pawn {
        free = free & (ranks | !edges(set));
    } else if !own.moves.is_empty() && own.drop.region[side] != Region::ALL {
        free = free.squares().filter(|&from| !targets(rules, piece, from).is_empty()).collect();
    }
    (seeds | free) & set.shape.region()
}

/// Whether the board's zones govern the piece, beyond a pawn's first push.
fn is_bound(piece: &PieceRules, side: Side) -> bool {
    let mut ways = piece.moves.iter().filter(|way| way.capture.allows_capture() && !way.first_move);
    piece.region[side] != Region::ALL
        || !piece.pawn && ways.any(|way| way.from[side] != Region::ALL)
}

fn edges(rules: &RuleSet) -> Region {
    rules.shape.rank(0) | rules.shape.rank(rules.shape.ranks - 1)
}

/// Whether `kind` gets to a file only by a drop, and starts within the limit on those.
fn keeps_its_limit(rules: &RuleSet, start: &Placement, kind: Kind) -> bool {
    let piece = rules.piece(kind);
    let keeps_file = piece
        .moves
        .iter()
        .all(|way| way.leg.step.right == 0 && way.via.iter().all(|(leg, _)| leg.step.right == 0));
    let is_made = |side| rules.promotions(side).any(|(_, new)| new == kind);
    let mut starters =
        start.pieces.iter().filter(|placed| placed.piece.is_piece() && placed.piece.kind() == kind);
    piece.drop.per_file.is_some()
        && keeps_file
        && rules.unturned(kind).is_none()
        && rules.gates.is_none()
        && rules.castling.moves.is_empty()
        && !Side::BOTH.into_iter().any(is_made)
        && !starters.any(|placed| crowds(rules, start, placed.piece, placed.square))
}

/// Whether the file of `square` has more of `piece` than may be dropped on it.
fn crowds(rules: &RuleSet, placement: &Placement, piece: Piece, square: Square) -> bool {
    let on_file =
        placement.pieces.iter().filter(|it| it.piece == piece && it.square.file() == square.file());
    rules.piece(piece.kind()).drop.per_file.is_some_and(|most| on_file.count() > most.into())
}
