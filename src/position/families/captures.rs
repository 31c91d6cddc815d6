//! Captures that do not take an enemy by landing on it.

use crate::{
    board::{Bits, Side, Sq, Square},
    position::{Move, Position, Tables},
    rules::{Captures, KindSet, Method, Piece},
};

/// The indices in the compass of the steps along files and ranks.
const STRAIGHT: [usize; 4] = [0, 2, 4, 6];

impl<B: Bits> Position<B> {
    /// Whether `mv` captures without moving.
    pub(in crate::position) fn is_shot(&self, tables: &Tables<B>, mv: Move) -> bool {
        let shoots = |rule: &Captures| rule.without_moving.contains(self.mover(mv));
        tables.rules.captures.as_ref().is_some_and(shoots) && self.is_capture(mv)
    }

    /// Makes the piece that has just captured on `sq` change sides, if its kind does.
    pub(super) fn change_side(&mut self, tables: &Tables<B>, rule: &Captures, sq: Sq) {
        let (side, kind) = (self.side(), self.board.at(sq).kind());
        if self.board.of_side(side).has(sq) && (rule.changing_side - tables.royal).contains(kind) {
            self.put(sq, Piece::new(!side, kind));
            self.touch(B::bit(sq));
            self.renew(tables, Piece::new(!side, kind), sq);
        }
    }

    /// The enemies that the piece on `from` may take by `method`, wherever they stand.
    fn prey(&self, tables: &Tables<B>, rule: &Captures, method: Method, from: Sq) -> B {
        let (piece, users) = (self.board.at(from), rule.by[method as usize]);
        let kinds = match piece.kind() {
            kind if users.contains(kind) => KindSet::ALL,
            kind if rule.imitating.contains(kind) => users,
            _ => return B::EMPTY,
        };
        let of = |kinds| self.board.of_kinds(!piece.side(), kinds);
        of(kinds) & !of(tables.movement(piece).cannot_capture)
    }

    /// The enemies that the piece on `from` takes by its methods in going to `to`.
    pub(in crate::position) fn indirect_victims(&self, tables: &Tables<B>, from: Sq, to: Sq) -> B {
        let Some(rule) = &tables.rules.captures else { return B::EMPTY };
        let (piece, mut victims) = (self.board.at(from), B::EMPTY);
        for method in Method::ALL {
            let prey = self.prey(tables, rule, method, from);
            if prey.is_empty() {
                continue;
            }
            let is_imitated = !rule.by[method as usize].contains(piece.kind());
            for sq in (prey & self.struck(tables, method, from, to)).squares() {
                let imitated = tables.movement(Piece::new(piece.side(), self.board.at(sq).kind()));
                victims |= B::bit(sq).when(!is_imitated || imitated.potential(from).quiet.has(to));
            }
        }
        victims & !B::bit(to)
    }

    /// Every square in going to which the piece on `from` takes an enemy by its methods, and few others.
    pub(super) fn striking_squares(&self, tables: &Tables<B>, rule: &Captures, from: Sq) -> B {
        let (geometry, lines, side) = (&tables.geometry, &tables.lines, self.board.at(from).side());
        let each = |prey: B, squares: &dyn Fn(Sq) -> B| {
            prey.squares().fold(B::EMPTY, |all, sq| all | squares(sq))
        };
        Method::ALL.into_iter().fold(B::EMPTY, |all, method| {
            let prey = self.prey(tables, rule, method, from);
            all | match method {
                _ if prey.is_empty() => B::EMPTY,
                Method::Custodian => STRAIGHT.iter().fold(B::EMPTY, |all, &way| {
                    all | geometry.step(prey & geometry.step(self.board.of_side(side), way), way)
                }),
                Method::Withdrawal => each(prey & geometry.around[from], &|sq| lines.ray(sq, from)),
                Method::Coordination => {
                    let in_line =
                        each(self.board.of_kinds(side, tables.royal), &|king| lines.cross(king));
                    each(prey & in_line, &|sq| lines.cross(sq))
                }
                Method::Leap => each(prey, &|sq| lines.ray(from, sq)),
            }
        })
    }

    /// The squares on which `method` would take an enemy, when the piece on `from` goes to `to`.
    fn struck(&self, tables: &Tables<B>, method: Method, from: Sq, to: Sq) -> B {
        let (geometry, side) = (&tables.geometry, self.board.at(from).side());
        let friends = self.board.of_side(side) & !B::bit(from);
        match method {
            Method::Custodian => STRAIGHT.iter().fold(B::EMPTY, |struck, &direction| {
                struck
                    | geometry.step(B::bit(to), direction) & geometry.step(friends, direction + 4)
            }),
            Method::Withdrawal => {
                let is_behind = |&sq: &Sq| tables.lines.between(sq, to).has(from);
                geometry.around[from].squares().find(is_behind).map_or(B::EMPTY, B::bit)
            }
            Method::Coordination => {
                let kings = friends & self.board.of_kinds(side, tables.royal);
                let (to, grid) = (tables.grid.square(to), tables.grid);
                kings.squares().map(|king| grid.square(king)).fold(B::EMPTY, |struck, king| {
                    let corner = |file, rank| B::bit(grid.sq(Square::at(file, rank)));
                    struck | corner(to.file(), king.rank()) | corner(king.file(), to.rank())
                })
            }
            Method::Leap => tables.lines.between(from, to),
        }
    }

    /// The squares that the piece on `from` reaches only by its ways of capturing: beyond the enemies
    /// that it leaps, and on those whose capture it imitates.
    pub(super) fn indirect_targets(&self, tables: &Tables<B>, rule: &Captures, from: Sq) -> B {
        let (piece, geometry, empty) = (self.board.at(from), &tables.geometry, self.board.empty());
        let (movement, prey) =
            (tables.movement(piece), self.prey(tables, rule, Method::Leap, from));
        let mut landings = B::EMPTY;
        for direction in (0..8).filter(|_| prey.any()) {
            let leapable = prey & geometry.step(empty, direction + 4);
            let line = geometry.run(B::bit(from), empty | leapable, direction);
            landings |= geometry.run(line & leapable, line, direction) & empty;
        }
        let mut targets = landings & movement.potential(from).quiet;
        for model in
            tables.movements.of_side(piece.side()).filter(|_| rule.imitating.contains(piece.kind()))
        {
            let kind = model.piece.kind();
            let prey = self
                .board
                .of(Piece::new(!piece.side(), kind))
                .when(!movement.cannot_capture.contains(kind));
            if model.threats(from).iter().any(|&threats| (threats & prey).any()) {
                targets |= self.targets(tables, model, from, B::EMPTY).capture & prey;
            }
        }
        targets
    }

    /// The pieces of `by` that could take the enemy on `target` by a method or by imitation, with a
    /// move of their own.
    pub(super) fn indirect_attackers(&self, tables: &Tables<B>, target: Sq, by: Side) -> B {
        let Some(rule) = &tables.rules.captures else { return B::EMPTY };
        let mut found = B::EMPTY;
        for from in self.indirect_suspects(tables, rule, target, by).squares() {
            let movement = tables.movement(self.board.at(from));
            let own = self.targets(tables, movement, from, self.state.unmoved);
            let prey = self.board.of_side(!by) & !self.board.of_kinds(!by, movement.cannot_capture);
            let indirect = self.indirect_targets(tables, rule, from);
            let targets = own.quiet & self.board.empty() | own.capture & prey | indirect;
            let takes = |to| self.indirect_victims(tables, from, to).has(target);
            found |= B::bit(from).when(
                indirect.has(target)
                    || (targets & self.striking_squares(tables, rule, from)).squares().any(takes),
            );
        }
        found
    }

    /// Those, and few others.
    pub(super) fn indirect_suspects(
        &self,
        tables: &Tables<B>,
        rule: &Captures,
        target: Sq,
        by: Side,
    ) -> B {
        let (board, geometry, lines) = (&self.board, &tables.geometry, &tables.lines);
        let (friends, kind) = (board.of_side(by), board.at(target).kind());
        let users = |method: Method| {
            let users = rule.by[method as usize];
            board.of_kinds(by, if users.contains(kind) { users | rule.imitating } else { users })
        };
        let is_flanked = (geometry.around[target] & lines.cross(target) & friends).any();
        let is_in_line = (lines.cross(target) & board.of_kinds(by, tables.royal)).any();
        let mut suspects = users(Method::Custodian).when(is_flanked)
            | users(Method::Withdrawal) & geometry.around[target]
            | users(Method::Coordination).when(is_in_line);
        for from in users(Method::Leap).squares() {
            let is_open = (lines.between(from, target) & friends).is_empty();
            suspects |= B::bit(from).when(is_open && lines.ray(target, from).has(from));
        }
        for from in
            board.of_kinds(by, rule.imitating).when(board.of_side(!by).has(target)).squares()
        {
            let threats = tables.movement(Piece::new(by, kind)).threats(from);
            suspects |= B::bit(from).when(threats.iter().any(|threats| threats.has(target)));
        }
        suspects
    }
}
