//! The rules that masks cannot express. They work on the list of moves, and may try each one out.

use crate::{
    board::{Bits, Grid, PerSide, Side},
    position::{Move, Position, Stage, Tables, legality::Prefilter, tables::Movement},
    rules::{KindSet, Passing, RuleSet, Sudden},
};

/// What is known before any position about the work that restricting takes.
pub(crate) struct Restricts<B> {
    /// Some rule applies to every position.
    always: bool,
    /// Some rule applies to some: see [`Position::restricts_now`].
    sometimes: bool,
    /// Some rule applies while the mover holds one of these kinds.
    watched_drops: KindSet,
    pub compels_captures: bool,
    /// No rule applies but that each move builds a wall.
    pub only_builds: bool,
    /// The guarded king neither slides nor promotes, so its moves can be judged all at once.
    pub king_only_leaps: PerSide<bool>,
    /// There are moves that no piece's table holds: passes, and promotions in place.
    pub has_odd_moves: bool,
    /// A capture can remove the capturer.
    pub captures_destroy: bool,
    has_royalty: bool,
    has_bare_king: bool,
    has_standing: bool,
    has_even_drops: bool,
    pub opening: B,
    pub wall_region: PerSide<B>,
}

impl<B: Bits> Restricts<B> {
    pub fn new(rules: &RuleSet, kings: PerSide<Option<&Movement<B>>>) -> Self {
        let any_piece = |test: fn(&_) -> bool| rules.pieces.iter().any(test);
        let (conduct, bits) = (&rules.conduct, |region| Grid::on(&rules.shape, region));
        let has_royalty = rules.last_royal.is_some() || any_piece(|piece| piece.royal);
        let has_bare_king = rules.endings.sudden.contains(&Sudden::BareKing);
        let has_standing = any_piece(|piece| piece.standing_promotion.is_some());
        let has_even_drops = any_piece(|piece| piece.drop.both_colours);
        let watched_drops = match &rules.hands {
            Some(hands) if !hands.may_check || has_even_drops => KindSet::ALL,
            Some(hands) => hands.forced | rules.kinds_where(|piece| piece.royal),
            None => KindSet::NONE,
        };
        let is_endless = rules.hands.as_ref().is_some_and(|hands| hands.endless);
        let always = has_royalty && kings.0.iter().any(Option::is_none)
            || has_standing
            || conduct.no_checks
            || conduct.passing.0.contains(&Passing::WhenStuck)
            || is_endless && !watched_drops.is_empty();
        let admits = rules.gates.as_ref().is_some_and(|gates| gates.admit);
        let sometimes = has_bare_king || admits || conduct.stand_ground;
        let is_free = !always && !sometimes && watched_drops.is_empty() && !conduct.forced_capture;
        Self {
            always: always || rules.walls.is_some(),
            sometimes,
            watched_drops,
            compels_captures: conduct.forced_capture,
            only_builds: is_free
                && !has_royalty
                && rules.walls.as_ref().is_some_and(|walls| !walls.instead_of_move),
            king_only_leaps: kings
                .map(|king| king.is_some_and(|king| king.only_leaps() && king.eventful.is_empty())),
            has_odd_moves: has_standing || conduct.passing.0.contains(&Passing::Always),
            captures_destroy: rules.blast.is_some() || any_piece(|piece| piece.petrifies),
            has_royalty,
            has_bare_king,
            has_standing,
            has_even_drops,
            opening: rules.hands.as_ref().map_or(B::EMPTY, |hands| bits(hands.opening)),
            wall_region: rules
                .walls
                .as_ref()
                .map_or(PerSide::default(), |walls| walls.region.map(|&region| bits(region))),
        }
    }

    pub fn are_none(&self) -> bool {
        !self.always && !self.sometimes && self.watched_drops.is_empty() && !self.compels_captures
    }
}

impl<B: Bits> Position<B> {
    /// Whether the generator's moves may not be exactly the legal ones.
    #[inline(always)]
    pub(in crate::position) fn needs_restricting(&self, tables: &Tables<B>) -> bool {
        tables.restricts.always
            || tables.king[self.side()].is_some_and(|king| self.board.of(king).has_several())
            || !(self.held.kinds(self.side()) & tables.restricts.watched_drops).is_empty()
            || tables.restricts.sometimes && self.restricts_now(tables)
    }

    #[inline(always)]
    fn restricts_now(&self, tables: &Tables<B>) -> bool {
        self.usable_gates(tables).any()
            || self.must_bare_the_enemy(tables)
            || tables.rules.conduct.stand_ground && self.is_check(tables)
    }

    #[inline(always)]
    pub fn must_bare_the_enemy(&self, tables: &Tables<B>) -> bool {
        tables.restricts.has_bare_king && self.is_bare(tables, self.side())
    }

    /// Turns `list[start..]`, which holds all of the generator's moves, into the legal ones of `stage`.
    pub(in crate::position) fn restrict(
        &mut self,
        tables: &Tables<B>,
        stage: Stage,
        list: &mut Vec<Move>,
        start: usize,
    ) {
        let (rules, side) = (&tables.rules, self.side());
        // A wall may shelter a piece that is royal only as the last of its kind, but no king.
        let builds = rules.walls.as_ref().is_some_and(|walls| !walls.instead_of_move);
        if !(builds && rules.last_royal.is_some()) {
            self.keep_royals_safe(tables, list, start);
        }
        self.keep_conduct(tables, list, start);
        self.add_entries(tables, list, start);
        if let Some(walls) = &rules.walls {
            self.add_walls(tables, walls, list, start);
        }
        let entries_matter = rules.gates.is_some()
            && (tables.has_hurdles || !(self.held.kinds(side) & tables.royal).is_empty());
        if tables.restricts.has_royalty && (rules.walls.is_some() || entries_matter) {
            self.keep(list, start, |position, mv| {
                mv.extra().is_none() || position.are_royals_safe_after(tables, mv)
            });
        }
        self.keep_unforbidden_checks(tables, list, start);

        if rules.conduct.forced_capture {
            self.prefer(list, start, |position, mv| position.is_capture(mv));
        }
        if let Some(hands) = rules.hands.as_ref().filter(|hands| hands.forced != KindSet::NONE) {
            self.prefer(list, start, |_, mv| {
                mv.dropped().is_some_and(|(held, _)| hands.forced.contains(held))
            });
        }
        if list.len() == start && rules.conduct.passing[side] == Passing::WhenStuck {
            list.extend(self.pass(tables));
        }
        if stage == Stage::Noisy {
            self.keep(list, start, |position, mv| {
                mv.becomes().is_some() || position.is_capture(mv)
            });
        }
    }

    /// Tests the moves that no guard has.
    fn keep_royals_safe(&mut self, tables: &Tables<B>, list: &mut Vec<Move>, start: usize) {
        if tables.restricts.has_royalty {
            let is_masked = self.masked_king(tables).is_some();
            let drops_royal =
                |mv: Move| mv.dropped().is_some_and(|(_, placed)| tables.royal.contains(placed));
            let prefilter = (!is_masked).then(|| Prefilter::of_own_royalty(self, tables)).flatten();
            self.keep(list, start, |position, mv| {
                is_masked && !drops_royal(mv)
                    || prefilter.as_ref().is_some_and(|prefilter| prefilter.keeps_safe(mv))
                    || position.are_royals_safe_after(tables, mv)
            });
        }
    }

    fn keep_conduct(&mut self, tables: &Tables<B>, list: &mut Vec<Move>, start: usize) {
        let side = self.side();
        if tables.restricts.has_even_drops {
            self.keep(list, start, |position, mv| position.is_even_drop(tables, mv));
        }
        if self.must_bare_the_enemy(tables) {
            self.keep(list, start, |position, mv| {
                position.after(tables, mv, |after| after.is_bare(tables, !side))
            });
        }
        if tables.rules.conduct.stand_ground {
            for king in self.checked(tables, side).squares() {
                let attackers = self.attackers_of(tables, king, !side);
                self.keep(list, start, |_, mv| {
                    !mv.leaves() || mv.from() != king || attackers == B::bit(mv.to())
                });
            }
        }
    }

    fn keep_unforbidden_checks(&mut self, tables: &Tables<B>, list: &mut Vec<Move>, start: usize) {
        let rules = &tables.rules;
        let drops_may_check = rules.hands.as_ref().is_none_or(|hands| hands.may_check);
        if !rules.conduct.no_checks && drops_may_check && !tables.restricts.has_standing {
            return;
        }
        let may_check = |position: &Self, mv: Move| {
            !rules.conduct.no_checks
                && (drops_may_check || mv.dropped().is_none())
                && !position.is_standing_promotion(tables, mv)
        };
        if list[start..].iter().all(|&mv| may_check(self, mv)) {
            return;
        }
        let prefilter = Prefilter::of_enemy_royalty(self, tables);
        self.keep(list, start, |position, mv| {
            may_check(position, mv)
                || prefilter
                    .as_ref()
                    .is_some_and(|prefilter| prefilter.gives_no_check(position, tables, mv))
                || !position.after(tables, mv, |after| after.is_check(tables))
        });
    }

    /// What `look` sees on the board after `mv`.
    fn after<T>(&mut self, tables: &Tables<B>, mv: Move, look: impl FnOnce(&Self) -> T) -> T {
        self.try_out(tables, mv);
        let seen = look(self);
        self.undo();
        seen
    }

    /// Keeps those of `list[start..]` that pass `test`.
    fn keep(
        &mut self,
        list: &mut Vec<Move>,
        start: usize,
        mut test: impl FnMut(&mut Self, Move) -> bool,
    ) {
        let mut kept = start;
        for index in start..list.len() {
            let mv = list[index];
            list[kept] = mv;
            kept += usize::from(test(self, mv));
        }
        list.truncate(kept);
    }

    /// Like `keep`, unless none would pass.
    fn prefer(&mut self, list: &mut Vec<Move>, start: usize, test: impl Fn(&Self, Move) -> bool) {
        if list[start..].iter().any(|&mv| test(self, mv)) {
            self.keep(list, start, |position, mv| test(position, mv));
        }
    }

    pub(in crate::position) fn is_bare(&self, tables: &Tables<B>, side: Side) -> bool {
        self.board.of_side(side) == self.board.of_kinds(side, tables.royal)
    }
}
