//! Walls that the players place.

use crate::{
    board::{AnyCpu, Bits, Cpu, Sq},
    position::{Action, Blockers, Extra, Move, Position, Tables},
    rules::{Piece, WallSite, Walls},
};

impl<B: Bits> Position<B> {
    /// Gives each of `list[start..]` its wall, or adds the walls that stand for a move.
    pub(in crate::position) fn add_walls(
        &self,
        tables: &Tables<B>,
        walls: &Walls,
        list: &mut Vec<Move>,
        start: usize,
    ) {
        let allowed = self.building_ground(tables, walls);
        let end = list.len();
        let add = |list: &mut Vec<Move>, mv: Move| {
            let sites = self.wall_sites(AnyCpu, tables, walls, mv) & allowed;
            // Making the room first spares a check of the capacity for each.
            let first = list.len();
            list.resize(first + sites.count() as usize, mv);
            for (slot, site) in list[first..].iter_mut().zip(sites.squares()) {
                *slot = mv.adding(Extra::Wall, site);
            }
        };
        if !walls.instead_of_move {
            (start..end).for_each(|index| add(list, list[index]));
            list.drain(start..end);
        } else if let Some(lowest) =
            self.board.of_side(self.side()).squares().next().filter(|_| !self.is_check(tables))
        {
            add(list, Move::pass(lowest));
        }
    }

    /// The number of moves that `moves` become once each has its wall.
    #[inline(always)]
    pub(in crate::position) fn count_walls(
        &self,
        cpu: impl Cpu,
        tables: &Tables<B>,
        walls: &Walls,
        moves: &[Move],
    ) -> u32 {
        let (allowed, mut count) = (self.building_ground(tables, walls), 0);
        for &mv in moves {
            count += (self.wall_sites(cpu, tables, walls, mv) & allowed).count();
        }
        count
    }

    /// Where the mover may build, whatever its move.
    fn building_ground(&self, tables: &Tables<B>, walls: &Walls) -> B {
        let (region, geometry) = (tables.wall_region[self.side()], &tables.geometry);
        if walls.site != WallSite::Edge {
            return region;
        }
        let inner = [0, 2, 4, 6].iter().fold(tables.squares, |inner, &direction| {
            inner & geometry.step(tables.squares, direction)
        });
        region & (!inner | geometry.spread(self.board.walls(), [0, 2, 4, 6]))
    }

    #[inline(always)]
    fn wall_sites(&self, cpu: impl Cpu, tables: &Tables<B>, walls: &Walls, mv: Move) -> B {
        let left = B::bit(mv.from()).when(mv.leaves());
        let empty = match (mv.action(), self.castle_of(mv)) {
            (Action::Pass, _) => self.board.empty(),
            (_, Some(castle)) => (self.board.empty() | castle.before) & !castle.after,
            _ => {
                (self.board.empty() | left | mv.victim().map_or(B::EMPTY, B::bit))
                    & !B::bit(mv.to())
            }
        };
        match walls.site {
            WallSite::Anywhere | WallSite::Edge => empty,
            WallSite::Behind => empty & left,
            WallSite::InReach => {
                let movement = tables.movement(Piece::new(self.side(), self.mover(mv)));
                empty
                    & movement
                        .targets(cpu, &tables.lines, mv.to(), Blockers::new(!empty, B::EMPTY))
                        .quiet
            }
        }
    }

    pub(in crate::position) fn build_wall(&mut self, tables: &Tables<B>, site: Sq) {
        if tables.rules.walls.as_ref().is_some_and(|walls| walls.wanders) {
            for old in self.board.walls().squares() {
                self.put(old, Piece::NONE);
            }
        }
        self.put(site, Piece::WALL);
    }
}
