//! Start positions from which each side lacks some pieces.

use fastrand::Rng;

use crate::{Game, Rules, Side, position::Setup};

/// The setups from which the one that promises the closest game is taken.
const TRIES: usize = 6;
/// The most that a side lacks of its pieces, as a share and as a number.
const MOST_SHARE: f32 = 0.3;
const MOST_LACKING: usize = 5;
/// A close game teaches most, but only this lead, either way, shows what a lead is worth.
const LEAD: i32 = 250;

pub(super) struct Handicaps<'r> {
    rules: &'r Rules,
    start: Setup,
    /// For each side, the places in the start position's list of the pieces that may be left out.
    spare: [Vec<usize>; 2],
}

impl<'r> Handicaps<'r> {
    pub fn new(start: &'r Game) -> Self {
        let (rules, start) = (start.rules(), start.setup());
        let spare = Side::BOTH.map(|side| {
            let pieces = start.placement.pieces.iter().map(|placed| placed.piece).enumerate();
            pieces
                .filter(|(_, piece)| piece.is_piece() && piece.side() == side)
                .filter(|(_, piece)| !rules.set().piece(piece.kind()).royal)
                .map(|(index, _)| index)
                .collect()
        });
        Self { rules, start, spare }
    }

    pub fn are_possible(&self) -> bool {
        self.spare.iter().any(|spare| spare.len() > 1)
    }

    /// `score` gives a quick opinion of a position, for White.
    pub fn draw(&self, score: &mut dyn FnMut(&Game) -> i32, random: &mut Rng) -> Option<Game> {
        let aim = random.i32(-LEAD..=LEAD);
        let attempt = |_| {
            let game = Game::set_up(self.rules, &self.setup(random)).ok()?;
            let miss = score(&game).abs_diff(aim);
            game.outcome().is_none().then_some((game, miss))
        };
        let tries = if self.are_possible() { TRIES } else { 0 };
        (0..tries).filter_map(attempt).min_by_key(|&(_, miss)| miss).map(|(game, _)| game)
    }

    fn setup(&self, random: &mut Rng) -> Setup {
        let (mut setup, mut lacking) = (self.start.clone(), Vec::new());
        for spare in &self.spare {
            let most = ((spare.len() as f32 * MOST_SHARE).ceil() as usize).min(MOST_LACKING);
            let count = random.usize(..=most);
            lacking.extend(random.choose_multiple(spare.iter().copied(), count));
        }
        lacking.sort_unstable();
        for &index in lacking.iter().rev() {
            let square = setup.placement.pieces.remove(index).square;
            setup.castlings.retain(|way| way.king_from != square && way.partner_from != square);
        }
        setup
    }
}
