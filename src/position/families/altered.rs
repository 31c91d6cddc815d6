//! The moves of pieces whose tables do not tell all that they can do. They are made anew, one piece
//! at a time.

use super::{influence::Loan, specials::Mover};
use crate::{
    board::{AnyCpu, Bits, Sq},
    position::{
        Action, Blockers, Move, Position, Stage, Tables,
        movegen::{Generator, Sink},
        tables::Targets,
    },
    rules::{Captures, KindSet},
};

impl<B: Bits> Position<B> {
    /// Corrects `list[start..]`, which holds the moves that the tables give.
    #[inline(never)]
    pub(in crate::position) fn alter(
        &self,
        tables: &Tables<B>,
        list: &mut Vec<Move>,
        start: usize,
    ) {
        let (board, side) = (&self.board, self.side());
        let captures = tables.rules.captures.unwrap_or_default();
        let paralysed = self.paralysed(tables, side, board.of_side(side));
        let (mut loans, mut borrowers, mut replaced) = (Vec::new(), B::EMPTY, B::EMPTY);
        self.for_each_loan(tables, side, |loan| {
            borrowers |= loan.borrowers;
            replaced |= loan.borrowers.when(loan.replaces);
            loans.extend(loan.borrowers.any().then_some(loan));
        });
        let unusual = match captures.of_own {
            KindSet::NONE => captures.indirect() | captures.without_moving | tables.special_kinds,
            _ => KindSet::ALL,
        };
        let remade = (borrowers | board.of_kinds(side, unusual)) & !paralysed;

        // A step that could have captured aside, and did not, is in no table of targets.
        let mut steps = Vec::new();
        let is_dropped = |mv: &mut Move| match mv.action() {
            _ if !mv.leaves() => false,
            _ if paralysed.has(mv.from()) => true,
            Action::Castle => false,
            _ if replaced.has(mv.from()) => true,
            Action::Step => remade.has(mv.from()) && !self.is_standing_promotion(tables, *mv),
            _ => self.is_shot(tables, *mv),
        };
        steps.extend(list.extract_if(start.., is_dropped).filter(|mv| {
            (remade & !replaced).has(mv.from())
                && (mv.victim().is_some() || tables.movement(board.at(mv.from())).asides.is_some())
        }));

        let generator = Generator::new(AnyCpu, self, tables, Stage::All);
        for from in remade.squares() {
            let (movement, first) = (tables.movement(board.at(from)), list.len());
            let is_fresh = self.state.unmoved.has(from) && !self.is_gate_held_shut(tables, from);
            let (unmoved, open) =
                (B::bit(from).when(is_fresh), self.open_to(tables, &captures, from));
            let own = Mover { from, movement, unmoved, open, region: movement.region };
            let mut targets = B::EMPTY;
            if !replaced.has(from) {
                targets = self.own_targets(tables, &captures, own)
                    | self.special_moves(tables, own, list);
            }
            for &Loan { movement, region, .. } in
                loans.iter().filter(|loan| loan.borrowers.has(from))
            {
                let borrower =
                    Mover { movement, unmoved: B::EMPTY, region: region & own.region, ..own };
                targets |= generator.borrowed(&captures, borrower, list);
            }
            if list.len() > first {
                drop_repeats(list, from, start);
            }
            for mv in steps.iter().filter(|mv| mv.from() == from) {
                match mv.victim() {
                    Some(victim) => {
                        push_once(list, Move::step(from, mv.to()).taking(mv.action(), victim))
                    }
                    None => targets |= B::bit(mv.to()),
                }
            }
            generator.altered_steps(&captures, from, targets, list);
        }
        list.extend(self.suicides(tables).squares().map(|sq| Move::step(sq, sq)));
    }

    /// Where the piece on `from` may move, and where capture.
    fn open_to(&self, tables: &Tables<B>, captures: &Captures, from: Sq) -> Targets<B> {
        let (board, side) = (&self.board, self.side());
        let own = board.of_kinds(side, captures.of_own) & !board.of_kinds(side, tables.royal);
        let spared = board.all_of_kinds(tables.movement(board.at(from)).cannot_capture);
        Targets { quiet: board.empty(), capture: (board.of_side(!side) | own) & !spared }
    }

    fn own_targets(&self, tables: &Tables<B>, captures: &Captures, mover: Mover<B>) -> B {
        let direct =
            self.targets(tables, mover.movement, mover.from, mover.unmoved).within(mover.open);
        match captures.indirect().contains(mover.movement.piece.kind()) {
            true => direct | self.indirect_targets(tables, captures, mover.from),
            false => direct,
        }
    }
}

/// Keeps each move from `from` in `list[start..]` once, however many ways lead to it.
fn drop_repeats(list: &mut Vec<Move>, from: Sq, start: usize) {
    let mut seen = Vec::new();
    let is_repeat = |mv: &mut Move| {
        let is_known = mv.from() == from && seen.contains(mv);
        seen.extend((mv.from() == from).then_some(*mv));
        is_known
    };
    list.extract_if(start.., is_repeat).for_each(drop);
}

/// A shot does not promote, so the choices of one capture become one move.
fn push_once(list: &mut Vec<Move>, mv: Move) {
    if list.last() != Some(&mv) {
        list.push(mv);
    }
}

impl<B: Bits> Generator<'_, B, AnyCpu> {
    /// Appends the borrowed moves that are more than a step, and returns where the steps end.
    fn borrowed(&self, captures: &Captures, mover: Mover<B>, list: &mut Vec<Move>) -> B {
        let (position, tables, Mover { from, movement, region, .. }) =
            (self.position, self.tables, mover);
        let own = tables.movement(position.board.at(from));
        let mut steps = position.targets(tables, movement, from, B::EMPTY).within(mover.open)
            | position.special_moves(tables, mover, list);
        let barred = position.board.all_of_kinds(movement.cannot_hop);
        let blockers = Blockers { occupied: !self.open.quiet, unmoved: B::EMPTY, barred };
        let open = Targets { capture: mover.open.capture & self.open.capture, ..mover.open };
        let shoots = captures.without_moving.contains(own.piece.kind());
        for aside in movement.asides_from(from).iter().filter(|_| !shoots) {
            let target = aside.target(from, blockers, open) & region;
            match (aside.victims & !open.capture).is_empty() {
                true => self.promotions(own, aside.template(from), target, list),
                false => steps |= target.when(!aside.needs_victim),
            }
        }
        steps & region
    }

    /// Emits the moves from `from` to `targets`. One that captures by a method names its first victim.
    fn altered_steps(&self, captures: &Captures, from: Sq, mut targets: B, list: &mut Vec<Move>) {
        let (position, tables) = (self.position, self.tables);
        let movement = tables.movement(position.board.at(from));
        let (kind, template) = (movement.piece.kind(), Move::leaving(from));
        if captures.without_moving.contains(kind) {
            list.spread(template, targets & !self.open.quiet);
            targets &= self.open.quiet;
        }
        let striking = captures
            .indirect()
            .contains(kind)
            .then(|| position.striking_squares(tables, captures, from));
        for to in (targets & striking.unwrap_or_default()).squares() {
            if let Some(victim) = position.indirect_victims(tables, from, to).squares().next() {
                targets ^= B::bit(to);
                self.promotions(
                    movement,
                    template.taking(Action::CaptureAside, victim),
                    B::bit(to),
                    list,
                );
            }
        }
        self.promotions(movement, template, targets, list);
    }
}
