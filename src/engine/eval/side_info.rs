//! One pass over a side's pieces: it scores each by itself, and gathers what the other terms need.

use super::{
    Evaluator,
    profile::{LIGHT, MOST_MOVES, Profile, TIERS},
    survey::Class,
    tapered::Tapered,
    terms::Term::*,
};
use crate::{
    board::{Bits, Cpu, Side, Sq},
    position::{Blockers, Movement, Position, Rays, Targets},
    rules::{Assumptions, Piece},
};

#[derive(Clone, Copy)]
pub(super) struct SideInfo<B> {
    pub side: Side,
    pub has_move: bool,
    pub score: Tapered,
    pub pieces: B,
    pub pawns: B,
    /// The files that they stand on, and those beside these.
    pub pawn_files: B,
    pub pawn_flanks: B,
    /// Those that no enemy pawn can stop.
    pub passed: B,
    pub kings: B,
    /// Those that can neither move nor capture.
    pub paralysed: B,
    /// The lines to its first king, and the squares around that king.
    pub rays: Option<Rays<B>>,
    pub king_ring: B,
    pub by_tier: [B; TIERS],

    pub attacks: B,
    pub attacks_twice: B,
    pub pawn_attacks: B,
    pub king_attacks: B,
    pub tier_attacks: [B; TIERS],
    /// The empty squares that it can move to, and those of them that are a goal for the piece.
    pub moves: B,
    pub arrivals: B,
    /// Where its pawns can step to.
    pub pawn_steps: B,

    /// The squares on which its light pieces, and its others, can give check.
    pub checks: [B; 2],
    /// Its pieces that attack the enemy's king ring, and their attacks there.
    pub ring_attackers: u32,
    pub ring_attacks: u32,
    /// The guessed value of its pieces, pawns apart.
    pub material: i32,
    /// The number of its pieces in hand.
    pub held: u32,
}

impl<B: Bits> SideInfo<B> {
    #[inline(always)]
    pub fn king(&self) -> Option<Sq> {
        self.rays.map(|rays| rays.target)
    }

    /// Its pieces other than pawns and kings.
    #[inline(always)]
    pub fn officers(&self) -> B {
        self.pieces & !(self.pawns | self.kings)
    }

    #[inline(always)]
    fn attack(&mut self, squares: B) {
        self.attacks_twice |= self.attacks & squares;
        self.attacks |= squares;
    }
}

impl<B: Bits> Evaluator<B> {
    /// Finds the kings and the pawns' attacks, to which the enemy's pieces refer.
    #[inline(always)]
    pub(super) fn side_info(
        &self,
        cpu: impl Cpu,
        position: &Position<B>,
        side: Side,
    ) -> SideInfo<B> {
        let (tables, board) = (&*self.tables, &position.board);
        let kings = self.pseudo_royals.kings(tables, position, side);
        let mut us = SideInfo {
            side,
            has_move: side == position.side(),
            score: Tapered::default(),
            pieces: board.of_side(side),
            pawns: self.pawns_of(board, side),
            pawn_files: B::EMPTY,
            pawn_flanks: B::EMPTY,
            passed: B::EMPTY,
            kings,
            paralysed: B::EMPTY,
            rays: None,
            king_ring: B::EMPTY,
            by_tier: [B::EMPTY; TIERS],
            attacks: B::EMPTY,
            attacks_twice: B::EMPTY,
            pawn_attacks: B::EMPTY,
            king_attacks: B::EMPTY,
            tier_attacks: [B::EMPTY; TIERS],
            moves: B::EMPTY,
            arrivals: B::EMPTY,
            pawn_steps: B::EMPTY,
            checks: [B::EMPTY; 2],
            ring_attackers: 0,
            ring_attacks: 0,
            material: 0,
            held: 0,
        };
        if !tables.assumes(Assumptions::POWERS_ARE_FIXED) {
            us.paralysed = position.paralysed(tables, side, us.pieces);
            us.attack(position.borrowed_attacks(tables, side, us.paralysed));
        }
        if kings.any() {
            us.rays = Some(Rays::new(cpu, tables, kings.first(), board.occupied()));
            us.king_ring = self.distances.near[kings.first()].king_ring;
        }
        for sq in kings.squares() {
            us.score += self.king_squares[side][sq];
        }
        let enemy_pawns = self.pawns_of(board, !side);
        for kind in self.pawn_kinds[side].iter() {
            self.add_pawns(cpu, position, Piece::new(side, kind), enemy_pawns, &mut us);
        }
        us
    }

    #[inline(always)]
    fn add_pawns(
        &self,
        cpu: impl Cpu,
        position: &Position<B>,
        piece: Piece,
        enemy_pawns: B,
        us: &mut SideInfo<B>,
    ) {
        let (pieces, empty) = (position.board.of(piece), position.board.empty());
        let (mut attacks, mut moves) = (B::EMPTY, B::EMPTY);
        for shift in self.tables.movement(piece).shifts.iter().filter(|shift| !shift.continues) {
            let reached = cpu.shift(pieces & !us.paralysed, shift.delta);
            us.attack(reached & shift.targets.capture);
            attacks |= reached & shift.targets.capture;
            moves |= reached & shift.targets.quiet;
        }
        us.score += self.weights[DoubledPawn] * (moves & pieces).count()
            + self.weights[PawnMoves] * (moves & empty).count();
        let profile = self.profile(piece);
        let [mut files, mut flanks, mut passed] = [B::EMPTY; 3];
        let mut score = Tapered::default();
        for sq in pieces.squares() {
            score += profile.on_square[sq];
            files |= self.tables.geometry.file[sq];
            flanks |= self.distances.near[sq].flanks;
            passed |= B::bit(sq).when((profile.passage[sq].watched & enemy_pawns).is_empty());
        }
        us.score += score;
        us.pawn_files |= files;
        us.pawn_flanks |= flanks;
        us.passed |= passed.when(profile.prize > 0.0);
        us.pawn_attacks |= attacks;
        us.moves |= moves & empty;
        us.pawn_steps |= moves & empty;
        us.arrivals |= moves & empty & profile.goal;
        us.by_tier[0] |= pieces;
        us.tier_attacks[0] |= attacks;
    }

    /// Value, placement and mobility of all but the pawns.
    #[inline(always)]
    pub(super) fn add_pieces(
        &self,
        cpu: impl Cpu,
        position: &Position<B>,
        us: &mut SideInfo<B>,
        enemy: &SideInfo<B>,
    ) {
        let kinds = self.tables.movements.of_side(us.side).zip(self.profiles.of_side(us.side));
        for (movement, profile) in kinds {
            let pieces = position.board.of(movement.piece) & !us.pawns;
            if pieces.any() {
                self.add_kind(cpu, position, (movement, profile), us, enemy);
            }
        }
        us.ring_attacks += (us.pawn_attacks & enemy.king_ring).count();
    }

    #[inline(always)]
    fn add_kind(
        &self,
        cpu: impl Cpu,
        position: &Position<B>,
        (movement, profile): (&Movement<B>, &Profile<B>),
        us: &mut SideInfo<B>,
        enemy: &SideInfo<B>,
    ) {
        let (tables, board) = (&*self.tables, &position.board);
        let (pieces, blockers) =
            (board.of(movement.piece), Blockers::new(board.occupied(), position.state.unmoved));
        let open = Targets { quiet: board.empty(), capture: enemy.pieces };
        // The loop has no more sums than fit the registers.
        let [mut attacks, mut twice, mut landings] = [B::EMPTY; 3];
        let mut score = profile.open_file * (pieces & !us.pawn_files).count();
        for sq in (pieces & us.paralysed).squares() {
            score += profile.on_square[sq] + profile.mobility[0];
        }
        for sq in (pieces & !us.paralysed).squares() {
            let targets = movement.targets(cpu, &tables.lines, sq, blockers);
            let moves = targets.within(open);
            let safe_moves = (moves & !enemy.pawn_attacks).count() as usize;
            score += profile.on_square[sq] + profile.mobility[safe_moves.min(MOST_MOVES)];
            let ring_attacks = (targets.capture & enemy.king_ring).count();
            us.ring_attackers += u32::from(ring_attacks > 0);
            us.ring_attacks += ring_attacks;
            twice |= attacks & targets.capture;
            attacks |= targets.capture;
            landings |= moves;
        }
        us.score += score;
        us.material += profile.material * pieces.count() as i32;
        us.attack(attacks);
        us.attacks_twice |= twice;
        us.king_attacks |= attacks.when((pieces & us.kings).any());
        us.moves |= landings & board.empty();
        us.arrivals |= landings & profile.goal;
        if profile.class == Class::Royal {
            return;
        }
        us.by_tier[profile.tier % TIERS] |= pieces;
        us.tier_attacks[profile.tier % TIERS] |= attacks;
        if let Some(rays) = &enemy.rays {
            let reverse_attacks = self.reverse_attacks(movement.piece);
            us.checks[usize::from(profile.tier > LIGHT)] |= reverse_attacks.origins(rays, landings);
            us.score +=
                self.weights[Aligned] * (reverse_attacks.lines(rays.target) & pieces).count();
        }
        if profile.is_colour_bound {
            let dark = tables.geometry.dark;
            us.score += self.weights[ColourPair] * ((pieces & dark).any() & (pieces & !dark).any());
        }
    }

    /// The pieces in hand.
    #[inline(always)]
    pub(super) fn add_hand(
        &self,
        position: &Position<B>,
        us: &mut SideInfo<B>,
        enemy: &SideInfo<B>,
    ) {
        let weights = &self.weights;
        for kind in position.held.kinds(us.side).iter() {
            let piece = Piece::new(us.side, kind);
            let (profile, count) = (self.profile(piece), position.held.count(piece));
            us.score += profile.in_hand * count + weights[HeldAgain] * (count - 1);
            us.material += profile.material * count as i32;
            us.held += count;
            let safe = profile.drop_region & position.board.empty() & !enemy.attacks;
            if profile.class == Class::Pawn && (profile.threshold & safe).any() {
                us.score += self.threat(HeldPromoter, HeldPromoterNow, us).scaled(profile.prize);
            }
        }
        if us.held > 0 {
            us.score += weights[HandSize].scaled((us.held as f32).sqrt());
        }
    }
}
