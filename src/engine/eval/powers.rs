//! What a kind of piece threatens beyond the captures of its moves.

use crate::{
    board::{Bits, Sq},
    position::Tables,
    rules::{Contact, Kind, Method},
};

/// The share of the pieces on a board that are friends.
const FRIENDS: f32 = 0.5;
/// Paralysing a piece is taken to be worth this share of attacking it.
const PARALYSIS_SHARE: f32 = 0.6;

/// A piece on a sample board, whose pieces have no side.
pub(super) struct Stand<B> {
    pub kind: Kind,
    pub from: Sq,
    pub moves: B,
    pub occupied: B,
}

impl<B: Bits> Stand<B> {
    /// The squares on which it could take an enemy without landing there, or paralyse one.
    pub fn threats(&self, tables: &Tables<B>) -> f32 {
        if tables.rules.captures.is_none() && tables.rules.paralysis.is_empty() {
            return 0.0;
        }
        let (rule, geometry) = (tables.rules.captures.unwrap_or_default(), &tables.geometry);
        let share = |method: Method| match rule.by[method as usize] {
            users if users.contains(self.kind) => 1.0,
            _ if !rule.imitating.contains(self.kind) => 0.0,
            users => users.iter().count() as f32 / rule.indirect().iter().count() as f32,
        };
        let methods = Method::ALL.into_iter().filter(|&method| share(method) > 0.0);
        let freezes = tables.rules.paralysis.iter().filter(|it| it.contact == Contact::Adjacent);
        let frozen =
            freezes.filter(|it| it.by.is_some_and(|by| by.contains(self.kind))).map(|it| {
                let kinds = tables.rules.kinds().filter(|&kind| it.pieces.contains(kind)).count();
                let squares = geometry.spread(self.moves, 0..8).count() as f32;
                PARALYSIS_SHARE * squares * kinds as f32 / tables.rules.pieces.len() as f32
            });
        methods.map(|method| share(method) * self.struck(tables, method)).chain(frozen).sum()
    }

    fn struck(&self, tables: &Tables<B>, method: Method) -> f32 {
        let (geometry, origin) = (&tables.geometry, B::bit(self.from));
        let each = |ways: &[usize], squares: &dyn Fn(usize) -> B| {
            ways.iter().fold(B::EMPTY, |all, &way| all | squares(way)).count() as f32
        };
        let (straight, all) = ([0, 2, 4, 6], [0, 1, 2, 3, 4, 5, 6, 7]);
        match method {
            Method::Custodian => {
                let backed = |way| geometry.step(self.occupied & !origin, way + 4);
                FRIENDS
                    * each(&straight, &|way| {
                        geometry.step(self.moves, way) & backed(way) & !self.moves
                    })
            }
            Method::Withdrawal => each(&all, &|way| {
                geometry.step(origin, way + 4).when((geometry.step(origin, way) & self.moves).any())
            }),
            Method::Coordination => {
                let lines = self.moves.squares().map(|to| tables.grid.square(to));
                let [files, ranks] = lines.fold([0_u16; 2], |[files, ranks], to| {
                    [files | 1 << to.file(), ranks | 1 << to.rank()]
                });
                (files.count_ones() + ranks.count_ones()) as f32
            }
            Method::Leap => each(&all, &|way| {
                let empty = tables.squares & !self.occupied;
                geometry.run(origin, empty, way) & self.moves
                    | geometry.step(geometry.run(origin, empty, way) | origin, way)
                        & geometry.step(empty, way + 4)
            }),
        }
    }
}
