//! Random combinations of the rule families.

use super::{
    Draft,
    dice::{list, no, number, one_in, pick, quoted, sided, table, word, yes},
};

const VERDICTS: &[&str] = &["win", "draw", "loss"];

impl Draft {
    /// Adds each family once in `odds`, and the rarer ones less often.
    pub(super) fn add_families(&mut self, odds: u32) {
        self.has_families = true;
        if !self.is_chess && one_in(odds) {
            self.kings = pick(&[0, 0, 2]);
        }
        // A FEN has one field for gates and castling rights. It can tell them apart only without a
        // k-file, and while a right is held exactly as long as the gates of its two pieces are open.
        let has_gates = one_in(odds) && (self.home.is_none() || self.files <= 10);
        let has_free_rights = self.home.is_some() && !has_gates;
        if one_in(odds / 2) || has_gates && one_in(2) {
            self.add_hands();
        }
        if self.has_hands && has_free_rights && !self.is_shuffled && one_in(2) {
            self.set("castling_by_drop", yes());
        }
        if has_gates {
            self.add_gates();
        } else if self.files * self.ranks.min(15) <= 100 && one_in(odds) {
            self.add_walls();
        }
        let blast = [
            (2, "spares", self.kinds()),
            (4, "immune", self.kinds()),
            (5, "leaves_walls", yes()),
            (2, "partner_shields", yes()),
        ];
        let groups = list(&[self.kinds(), self.kinds()][..pick(&[1, 2])]);
        let heirs = [(3, "at_most", number(1..=3)), (3, "not_all_attacked", yes())];
        for (rarity, key, value) in [
            (1, "blast", table(&[], &blast)),
            (1, "last_royal", table(&[("pieces", groups)], &heirs)),
            (2, "flipping", word(&["enclosed", "adjacent", "adjacent if supported"])),
            (2, "forced_capture", yes()),
            (2, "no_checks", yes()),
            (2, "stand_ground", yes()),
            (1, "facing_kings", word(&["forbidden", "challenge"])),
            (1, "passing", sided(|| word(&["always", "when stuck"]))),
            (2, "en_passant_region", self.region()),
            (1, "opposite_castling", has_free_rights.to_string()),
        ] {
            if one_in(odds * rarity) {
                self.set(key, value);
            }
        }
        if !self.text.contains("keep_captures = true") && one_in(odds) {
            self.set("rebirth", table(&[], &[(3, "except", self.kinds())]));
        }
        self.add_endings(odds);
    }

    /// Unusual captures, paralysis and lending. They come after the other families, and keep clear of
    /// the combinations that are refused.
    pub(super) fn add_powers(&mut self) {
        self.needs_plain_pieces = true;
        let has = |keys: &[&str]| keys.iter().any(|key| self.text.contains(&format!("\n{key} =")));
        let (arrives, flips) = (has(&["blast", "flipping", "walls", "gates"]), has(&["flipping"]));
        let counts_en_passant = !has(&["en_passant_region"]);
        let mut ways = vec![(3, "changing_side", self.kinds())];
        ways.extend(
            (!self.is_shuffled && (self.is_chess || self.home.is_none()))
                .then(|| (3, "of_own", self.kinds())),
        );
        if !arrives && one_in(3) {
            ways[0] = (1, "without_moving", self.kinds());
            self.has_shots = true;
        } else {
            let methods = ["custodian", "withdrawing", "coordinating", "leaping", "imitating"];
            ways.extend(methods.map(|method| (2, method, self.kinds_from(2))));
        }
        if !one_in(3) {
            self.set("captures", table(&[], &ways));
        }
        if one_in(2) {
            let (by, contact) =
                (pick(&[quoted("same kind"), self.kinds()]), word(&["adjacent", "behind"]));
            // The reference does not know that a capture en passant is an attack.
            let contact = if counts_en_passant && one_in(2) {
                self.set("en_passant_region", quoted("a1"));
                quoted("attack")
            } else {
                contact
            };
            let keys = [(2, "pieces", self.kinds()), (3, "suicide", yes())];
            self.set("paralysis", table(&[("by", by), ("contact", contact)], &keys));
        }
        if one_in(2) {
            let keys = [
                (2, "pieces", self.kinds()),
                (2, "by", self.kinds()),
                (2, "replaces", yes()),
                (4, "region", self.region()),
            ];
            self.set(
                "lending",
                table(&[("contact", word(&["attack", "adjacent", "behind"]))], &keys),
            );
        }
        if !flips && !self.has_shots && one_in(6) {
            self.set("flipping", quoted("attacked"));
        }
    }

    /// Turns of several moves, for the pieces of chess. Returns whether the other families allow them.
    pub(super) fn add_turns(&mut self) -> bool {
        let keys = [
            (3, "first", number(1..=2)),
            (4, "growth", number(1..=1)),
            (3, "check", quoted("forbidden")),
            (2, "en_passant_again", yes()),
        ];
        self.set("turns", table(&[("moves", sided(|| number(1..=3)))], &keys));
        let alternating = ["bare_king", "last_chance", "race", "challenge", "endings.castling"];
        !alternating.iter().any(|key| self.text.contains(key))
    }

    /// Chess with a lion for a queen, and the rules that go with one.
    pub(super) fn add_lion(&mut self) {
        self.set("pieces.Q.moves", word(&["KNADcaKcabK", "BsRbRfWfDfcavW", "WcaW"]));
        self.set("pieces.P.en_passant", no());
        self.set(
            "trading",
            table(&[("pieces", word(&["Q", "QN", "QR"]))], &[(2, "trifles", quoted("P"))]),
        );
        self.set("passing", sided(|| word(&["never", "by returning"])));
        if one_in(2) {
            self.set("pieces.K.royal", no());
            self.set(
                "endings.lone_king",
                table(&[("pieces", word(&["K", "KR"]))], &[(2, "trifles", quoted("PN"))]),
            );
        }
    }

    fn add_hands(&mut self) {
        let is_endless = self.files * self.ranks.min(15) <= 49 && one_in(6);
        let landings = ["enclosing", "beside own", "apart from enemy", "stacked", "slid in"];
        let mut keys = vec![
            (3, "region", self.region()),
            (3, "landing", word(&landings)),
            (8, "opening", quoted(&format!("{} {}", self.square(), self.square()))),
            (8, "forced", self.commoners()),
            (6, "may_check", no()),
            (6, "may_not_mate", self.commoners()),
        ];
        if !is_endless && self.symbols.iter().any(|symbol| symbol.starts_with('+')) {
            keys.push((3, "either_face", yes()));
        }
        let required = match is_endless {
            true => ("endless", yes()),
            false => ("keep_captures", (!one_in(4)).to_string()),
        };
        if required == ("keep_captures", yes()) {
            keys.push((2, "demote_to", sided(|| word(&["P", "P", "R"]))));
        }
        self.set("hands", table(&[required], &keys));
        self.has_hands = !is_endless;
        self.is_king_held = self.has_hands && self.kings > 0 && one_in(6);
    }

    fn add_gates(&mut self) {
        let mut keys = vec![(3, "not_in_check", yes())];
        if self.home.is_none() {
            keys.extend([
                (4, "rank", number(1..=self.ranks.min(2))),
                (2, "closed_by", self.kinds()),
            ]);
        }
        self.set("gates", table(&[("admit", self.has_hands.to_string())], &keys));
    }

    fn add_walls(&mut self) {
        let site = pick(&["anywhere", "in reach", "behind", "edge"]);
        let mut keys = vec![(3, "wanders", yes())];
        keys.extend(["anywhere", "edge"].contains(&site).then(|| (3, "instead_of_move", yes())));
        let region = if site == "behind" { quoted("all") } else { self.region() };
        self.set("walls", table(&[("site", quoted(site)), ("region", region)], &keys));
        (self.has_wall, self.needs_plain_pieces) = (one_in(2), site == "in reach");
    }

    fn add_endings(&mut self, odds: u32) {
        let mates = [(2, "not_by", self.commoners()), (2, "not_by_drop", self.commoners())];
        let points = format!("{{ {} = 3, P = 1 }}", self.kinds_from(2));
        let ties = [(2, "black_bonus", number(0..=2)), (2, "ties", word(&["white", "black"]))];
        let castling =
            (self.home.is_some() && !self.is_rotated).then(|| word(&["KQkq", "Kk", "Qq"]));
        for (rarity, key, value) in [
            (1, "extinction", self.extinction()),
            (1, "goal", self.goal()),
            (1, "pattern", self.pattern()),
            (2, "bare_king", (self.kings > 0).to_string()),
            (3, "castling", castling.unwrap_or_else(no)),
            (1, "checks", number(1..=4)),
            (2, "full_board", yes()),
            (2, "checkmate", word(VERDICTS)),
            (1, "stalemate", word(VERDICTS)),
            (2, "stalemate_by_count", yes()),
            (2, "fair_mate", table(&[], &mates)),
            (1, "tiebreak", table(&[("points", points)], &ties)),
        ] {
            if one_in(odds * rarity) {
                self.set(&format!("endings.{key}"), value);
            }
        }
    }

    fn extinction(&self) -> String {
        let groups = pick(&[quoted("*"), self.kinds(), list(&[self.kinds(), self.kinds()])]);
        let keys = [
            (4, "at_most", number(0..=2)),
            (4, "rival_at_least", number(0..=2)),
            (4, "last_chance", yes()),
            (3, "result", word(VERDICTS)),
        ];
        table(&[("pieces", groups)], &keys)
    }

    fn goal(&self) -> String {
        let timings =
            ["on arrival", "when safe", "after reply", "when safe or after reply", "race"];
        let region =
            pick(&[quoted("last rank"), quoted(&format!("{} {}", self.square(), self.square()))]);
        let required =
            [("pieces", sided(|| self.kinds())), ("region", region), ("wins", word(&timings))];
        table(&required, &[(4, "count", number(1..=2)), (4, "or_blocked", yes())])
    }

    fn pattern(&self) -> String {
        let across = quoted(&format!("rank {}", self.ranks.min(4)));
        let figure = pick(&[
            ("row", number(3..=5)),
            ("collinear", number(4..=6)),
            ("block", number(2..=2)),
            ("bridge", list(&[quoted("first rank"), across])),
        ]);
        let mut keys = vec![(2, "pieces", self.kinds()), (3, "result", word(VERDICTS))];
        let lines = [word(&["ranks", "files"]), quoted("diagonals")];
        keys.extend((figure.0 != "block").then(|| (2, "along", list(&lines[..pick(&[1, 2])]))));
        keys.extend((figure.0 == "bridge").then(|| (3, "one_way", yes())));
        table(&[figure], &keys)
    }
}
