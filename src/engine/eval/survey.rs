//! What a kind of piece can do on this board, measured from its moves. No weight enters here.

use super::{distances::Distances, powers::Stand};
use crate::{
    board::{AnyCpu, Bits, PerSq, Side, Sq, Square},
    position::{Blockers, Movement, Tables},
    rules::{Piece, Sudden},
};

/// The share of squares taken to be occupied, in the opening and the endgame.
const CROWDING: [f32; 2] = [0.36, 0.18];
/// The random boards on which reach is sampled, each in its four mirror images.
const SAMPLES: usize = 8;
/// The share of a piece's reach that lies in capturing; the rest lies in moving.
const CAPTURE_SHARE: f32 = 0.65;
/// A first guess in centipawns: so much for each square of reach, and for each pair of them.
const GUESS: [f32; 2] = [56.0, 0.8];
/// Reach beyond this adds to a piece's strength only in proportion.
pub(super) const MOST_CONCENTRATION: f32 = 24.0;
/// A kind that moves by shifts and reaches less than this is a pawn.
const PAWN_REACH: f32 = 3.0;
/// A promotion that adds this many centipawns is a prize of 1.
const FULL_PRIZE: f32 = 800.0;
const GREATEST_PRIZE: f32 = 1.3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// Numerous, weak and slow: it is judged by structure, not by mobility.
    Pawn,
    Piece,
    Royal,
}

/// Numbers of squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub attacks: f32,
    pub moves: f32,
    /// Those ahead, less those behind.
    pub forward: f32,
}

impl Reach {
    pub fn total(self) -> f32 {
        mix(self.attacks, self.moves)
    }
}

fn mix(attacks: f32, moves: f32) -> f32 {
    CAPTURE_SHARE * attacks + (1.0 - CAPTURE_SHARE) * moves
}

pub(super) struct Survey<B> {
    pub piece: Piece,
    pub class: Class,
    /// From each square, and on average, in the opening and the endgame.
    pub reach: PerSq<[Reach; 2]>,
    pub average: [Reach; 2],
    /// The squares attacked on average: always, on an empty board, and only over a hurdle.
    pub leaps: f32,
    pub range: f32,
    pub hops: f32,
    /// The shares of the board within two moves, and within any number.
    pub speed: f32,
    pub freedom: f32,
    pub is_colour_bound: bool,
    pub slides_forward: bool,
    /// Roughly its value in centipawns, to rank it among the others.
    pub guess: f32,
    /// What its best promotion adds.
    pub prize: f32,
    /// The moves from each square to a promotion and to its goal, where there is a way.
    pub to_promotion: PerSq<Option<u8>>,
    pub to_goal: PerSq<Option<u8>>,
    pub goal: B,
    /// For a pawn: the squares that it walks over on its way, and those together with all it attacks.
    pub passage: PerSq<[B; 2]>,
}

/// Indexed by kind.
pub(super) fn surveys<B: Bits>(
    tables: &Tables<B>,
    distances: &Distances<B>,
    side: Side,
) -> Vec<Survey<B>> {
    let boards = CROWDING.map(|crowding| sample_boards(tables, crowding));
    let survey = |movement| Surveyor { tables, distances, movement }.survey(&boards);
    let mut surveys: Vec<_> = tables.movements.of_side(side).map(survey).collect();
    for (old, new) in tables.rules.promotions(side) {
        let gain = surveys[new.index()].guess - surveys[old.index()].guess;
        let prize = &mut surveys[old.index()].prize;
        *prize = prize.max(gain / FULL_PRIZE).min(GREATEST_PRIZE);
    }
    surveys
}

/// With the mirror images, pieces that move alike come out alike for both sides and wings.
fn sample_boards<B: Bits>(tables: &Tables<B>, crowding: f32) -> Vec<B> {
    let (shape, mut random) = (&tables.rules.shape, fastrand::Rng::with_seed(1));
    let mut squares: Vec<_> = shape.frame().squares().collect();
    let mut boards = Vec::new();
    for _ in 0..SAMPLES {
        // `Rng::shuffle` would draw other numbers on a 32-bit target, such as WebAssembly.
        (1..squares.len()).for_each(|at| squares.swap(at, random.u64(..=at as u64) as usize));
        let taken = &squares[..(crowding * squares.len() as f32).round() as usize];
        for [mirrors, flips] in [[false, false], [false, true], [true, false], [true, true]] {
            let image = |&square: &Square| {
                let turned = if mirrors { shape.reflect(square, true)? } else { square };
                if flips == mirrors { Some(turned) } else { shape.reflect(turned, false) }
            };
            boards.push(tables.bits(taken.iter().filter_map(image).collect()));
        }
    }
    boards
}

struct Surveyor<'a, B> {
    tables: &'a Tables<B>,
    distances: &'a Distances<B>,
    movement: &'a Movement<B>,
}

impl<B: Bits> Surveyor<'_, B> {
    fn survey(&self, boards: &[Vec<B>; 2]) -> Survey<B> {
        let (tables, movement, piece) = (self.tables, self.movement, self.movement.piece);
        let mut potential = PerSq::default();
        let mut reach = PerSq::default();
        for from in tables.squares.squares() {
            potential[from] = movement.potential(from).either();
            reach[from] = boards.each_ref().map(|boards| self.reach(from, boards));
        }
        let home = self.habitat(&potential);
        let mean = |measure: &dyn Fn(Sq) -> f32| {
            // Summed as whole numbers, so that the order of the squares does not matter.
            let sum: i64 = home.squares().map(|sq| (measure(sq) * 1024.0) as i64).sum();
            sum as f32 / 1024.0 / home.count().max(1) as f32
        };
        let average = [0, 1].map(|phase: usize| Reach {
            attacks: mean(&|sq| reach[sq][phase].attacks),
            moves: mean(&|sq| reach[sq][phase].moves),
            forward: mean(&|sq| reach[sq][phase].forward),
        });
        let total = average[0].total().midpoint(average[1].total());
        let class = match tables.royal.contains(piece.kind()) {
            true => Class::Royal,
            false if !movement.shifts.is_empty() && total < PAWN_REACH => Class::Pawn,
            false => Class::Piece,
        };
        let (open, share) = (
            |sq| self.targets(sq, B::EMPTY)[1],
            |squares: B| squares.count() as f32 / tables.squares.count() as f32,
        );
        let dark = tables.geometry.dark;
        let zone = movement.promotions.iter().fold(B::EMPTY, |zone, rule| zone | rule.zone);
        let goal = self.goal();
        let mut to_goal = self.distances(goal);
        goal.squares().for_each(|sq| to_goal[sq] = Some(0));
        Survey {
            piece,
            class,
            average,
            leaps: mean(&|sq| (open(sq) & self.targets(sq, tables.squares)[1]).count() as f32),
            range: mean(&|sq| open(sq).count() as f32),
            hops: mean(&|sq| (movement.potential(sq).capture & !open(sq)).count() as f32),
            speed: mean(&|sq| share(potential[sq] | onward(&potential, potential[sq]))),
            freedom: share(widest_closure(&potential, home)),
            is_colour_bound: home.any()
                && home
                    .squares()
                    .all(|sq| (potential[sq] & if dark.has(sq) { !dark } else { dark }).is_empty()),
            slides_forward: mean(&|sq| (open(sq) & tables.geometry.file[sq]).count() as f32) > 2.5,
            guess: total * (GUESS[0] + GUESS[1] * total.min(MOST_CONCENTRATION)),
            prize: 0.0,
            to_promotion: self.distances(zone),
            to_goal,
            goal,
            passage: if class == Class::Pawn { self.passages() } else { PerSq::default() },
            reach,
        }
    }

    /// Where the piece on `from` moves to and where it attacks, with pieces on `occupied`.
    fn targets(&self, from: Sq, occupied: B) -> [B; 2] {
        let blockers = Blockers::new(occupied | !self.tables.squares, B::EMPTY);
        let targets = self.movement.targets(AnyCpu, &self.tables.lines, from, blockers);
        let (mut moves, mut attacks) = (targets.quiet, targets.capture);
        for aside in self.movement.asides_from(from) {
            if aside.route.is_open(occupied, false) {
                moves |= B::bit(aside.to).when(!aside.needs_victim);
                attacks |= aside.victims.when(!occupied.has(aside.to));
            }
        }
        [moves, attacks]
    }

    fn reach(&self, from: Sq, boards: &[B]) -> Reach {
        let height = |sq| self.distances.height(self.movement.piece.side(), sq);
        let (mut ahead, mut behind) = (B::EMPTY, B::EMPTY);
        for to in self.movement.potential(from).either().squares() {
            ahead |= B::bit(to).when(height(to) > height(from));
            behind |= B::bit(to).when(height(to) < height(from));
        }
        let (mut reach, each) = (Reach::default(), 1.0 / boards.len() as f32);
        for &occupied in boards {
            let [moves, attacks] = self.targets(from, occupied);
            let lead =
                |squares: B| (squares & ahead).count() as f32 - (squares & behind).count() as f32;
            reach.moves += each * moves.count() as f32;
            let stand = Stand {
                kind: self.movement.piece.kind(),
                from,
                moves: moves & !occupied,
                occupied,
            };
            reach.attacks += each * (attacks.count() as f32 + stand.threats(self.tables));
            reach.forward += each * mix(lead(attacks), lead(moves));
        }
        reach
    }

    /// The squares on which it can come to stand and still move.
    fn habitat(&self, potential: &PerSq<B>) -> B {
        let (tables, piece) = (self.tables, self.movement.piece);
        let start = self.movement.start_squares;
        let possible = match start.is_empty() || tables.rules.can_appear(piece) {
            true => tables.bits(tables.rules.piece(piece.kind()).region[piece.side()]),
            false => closure(potential, start),
        };
        possible
            .squares()
            .fold(B::EMPTY, |lively, sq| lively | B::bit(sq).when(potential[sq].any()))
    }

    /// Where it wins by arriving.
    fn goal(&self) -> B {
        let (tables, piece) = (self.tables, self.movement.piece);
        tables.rules.endings.sudden.iter().fold(B::EMPTY, |found, sudden| match sudden {
            Sudden::Goal(goal) if goal.kinds[piece.side()].contains(piece.kind()) => {
                found | tables.bits(goal.region[piece.side()])
            }
            _ => found,
        })
    }

    /// The quiet moves, at least one, that it takes from each square to land on `ends`.
    fn distances(&self, ends: B) -> PerSq<Option<u8>> {
        let mut distances = PerSq::default();
        let (mut unknown, mut front, mut moves) = (self.tables.squares, ends, 0u8);
        while front.any() {
            let enters = |&from: &Sq| (self.movement.potential(from).quiet & front).any();
            front = unknown.squares().filter(enters).fold(B::EMPTY, |next, sq| next | B::bit(sq));
            moves = moves.saturating_add(1);
            front.squares().for_each(|sq| distances[sq] = Some(moves));
            unknown &= !front;
        }
        distances
    }

    fn passages(&self) -> PerSq<[B; 2]> {
        let (mut steps, mut attacks) = (PerSq::default(), PerSq::default());
        for from in self.tables.squares.squares() {
            let targets = self.movement.potential(from);
            (steps[from], attacks[from]) = (targets.quiet, targets.capture);
        }
        let mut passages = PerSq::default();
        for from in self.tables.squares.squares() {
            let way = closure(&steps, B::bit(from));
            passages[from] = [way & !B::bit(from), way | onward(&attacks, way)];
        }
        passages
    }
}

/// The squares that one of `moves` leads to from any of `squares`.
fn onward<B: Bits>(moves: &PerSq<B>, squares: B) -> B {
    squares.squares().fold(B::EMPTY, |reached, from| reached | moves[from])
}

/// The squares that any number of `moves` lead to from `start`.
fn closure<B: Bits>(moves: &PerSq<B>, start: B) -> B {
    let (mut reached, mut fresh) = (start, start);
    while fresh.any() {
        fresh = onward(moves, fresh) & !reached;
        reached |= fresh;
    }
    reached
}

/// The largest closure of one of `starts`.
fn widest_closure<B: Bits>(moves: &PerSq<B>, mut starts: B) -> B {
    let mut widest = B::EMPTY;
    while starts.any() {
        let reached = closure(moves, B::bit(starts.first()));
        widest = std::cmp::max_by_key(widest, reached, |squares| squares.count());
        starts &= !reached;
    }
    widest
}
