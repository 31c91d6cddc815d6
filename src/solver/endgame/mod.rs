//! Distance-to-mate tables.
//!
//! [`retrograde`] builds the table of one [`material`], laid out by an [`index`]. A [`library`] keeps
//! those of one game, if its rules have the [`support`].

mod bench;
mod ending;
mod index;
mod library;
mod material;
mod mating;
mod retraction;
mod retrograde;
mod shelf;
mod support;
mod symmetry;
mod table;
mod value;

use std::{panic::RefUnwindSafe, sync::Arc, time::Duration};

use self::{
    bench::Bench,
    ending::Census,
    library::{Library, Supply},
    material::{Diagram, MOST_MEN, Material},
    value::Value,
};
pub use self::{
    ending::Ending,
    mating::{Force, MatingMaterial},
    value::Prospect,
};
use super::{
    effort::{Effort, Watch},
    tree,
};
use crate::{
    board::{Bits, Side},
    error::{Error, ErrorKind, Result},
    game::{Game, Move, Rules, on_width},
    rules::{Kind, Piece},
};

/// The bytes of tables that stay in memory from one call to the next.
const MOST_KEPT: usize = 256 << 20;
/// What reading an ending's tables from storage may take, for each way to place its men.
const READING: Duration = Duration::from_nanos(10);

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Endgame, message)
}

/// Where tables are kept from one run to the next. It is a cache: a table that is missing or damaged
/// is built again.
pub trait Storage: Send + Sync + RefUnwindSafe {
    /// What was last stored as `name`, if that can be read.
    fn load(&self, name: &str) -> Option<Vec<u8>>;

    /// Keeps `bytes` as `name`, which is fit for a file's, if it can.
    fn store(&self, name: &str, bytes: &[u8]);
}

/// The exact results of endings with few men, in any game whose rules need no more than the squares of
/// the men and the side to move. Move counters are ignored.
///
/// ```
/// use rutland::{Game, solver::{Effort, Endgames, Prospect}};
///
/// let game = Game::builtin("losalamos")?.with_fen("k5/6/2K3/6/6/5R w")?;
/// let mut endgames = Endgames::new();
/// assert_eq!(endgames.ending(game.rules(), "KRvK", &Effort::new())?.longest_mate, Some(12));
/// assert_eq!(endgames.probe(&game, &Effort::new())?.prospect, Prospect::Win(2));
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Default)]
pub struct Endgames {
    storage: Option<Arc<dyn Storage>>,
    /// For the rules that were last asked about.
    library: Option<Library>,
}

/// What the tables say of one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// For the side to move.
    pub prospect: Prospect,
    /// Every legal move with what it comes to for that side, the best first.
    pub moves: Vec<(Move, Prospect)>,
    /// The quickest win against the longest defence. In a draw it is one move that holds it.
    pub line: Vec<Move>,
}

impl Endgames {
    /// Tables that are kept in memory alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tables that are looked for in `storage`, and put there once built.
    pub fn with_storage(storage: Arc<dyn Storage>) -> Self {
        Self { storage: Some(storage), library: None }
    }

    /// What `material`, such as `KRvK`, comes to. Its table is built if need be, with those that
    /// captures and promotions lead to.
    pub fn ending(&mut self, rules: &Rules, material: &str, effort: &Effort) -> Result<Ending> {
        let watch = effort.start();
        let (library, supply) = self.open(rules, Some(&watch))?;
        let material = Material::parse(material, rules.set(), &library.shelf.order)?;
        ending(library, material, supply)
    }

    /// The result of the position of `game`. The tables that it needs are built.
    pub fn probe(&mut self, game: &Game, effort: &Effort) -> Result<Probe> {
        let watch = effort.start();
        let (library, supply) = self.open(game.rules(), Some(&watch))?;
        probe(library, game, supply)
    }

    /// The same, if the tables are there already. The line ends where it would need one more.
    pub fn look_up(&mut self, game: &Game) -> Option<Probe> {
        self.look_up_within(game, Duration::MAX)
    }

    /// The same, but tables that may take more than `time` to read count only if they are in memory.
    pub(crate) fn look_up_within(&mut self, game: &Game, time: Duration) -> Option<Probe> {
        let men = on_width!(&game.core, |core| core.position.board.pieces().count());
        let places = (game.rules().squares().count() as u64).checked_pow(men)?;
        if men as usize > MOST_MEN || places / 4 > u32::MAX.into() {
            return None;
        }
        let (library, mut supply) = self.open(game.rules(), None).ok()?;
        supply.storage.take_if(|_| READING.mul_f64(places as f64) > time);
        probe(library, game, supply).ok()
    }

    /// Which of White's pieces can force mate on a bare king. What `effort` does not reach is left
    /// open; it is an error only if the game has no tables, or Black no king.
    pub fn mating_material(&mut self, rules: &Rules, effort: &Effort) -> Result<MatingMaterial> {
        Ok(MatingMaterial { forces: self.forces(rules, &mating::kinds(rules), effort)? })
    }

    /// The same for some `kinds`.
    pub(crate) fn forces(
        &mut self,
        rules: &Rules,
        kinds: &[Kind],
        effort: &Effort,
    ) -> Result<Vec<Force>> {
        let (watch, kings) = (effort.start(), mating::kings(rules));
        self.open(rules, None)?;
        if !kings.iter().any(|king| king.side() == Side::Black) {
            return Err(refusal("this game has no king to mate"));
        }
        let mut weigh = |kinds: &[Kind]| {
            let men = kinds.iter().map(|&kind| Piece::new(Side::White, kind)).chain(kings.clone());
            watch.spend(0).ok()?;
            let (library, supply) = self.open(rules, Some(&watch)).ok()?;
            ending(library, Material::new(men, &library.shelf.order)?, supply).ok()
        };
        let (mut forces, mut weak) = (Vec::new(), Vec::new());
        for &kind in kinds {
            let force = mating::force(rules, &[kind], weigh(&[kind]));
            if force.ending.is_some() && force.mates_in().is_none() && !rules.set().piece(kind).pawn
            {
                weak.push(kind);
            }
            forces.push(force);
        }
        for (index, &first) in weak.iter().enumerate() {
            for pair in weak[index..].iter().map(|&second| [first, second]) {
                forces.push(mating::force(rules, &pair, weigh(&pair)));
            }
        }
        Ok(forces)
    }

    fn open<'a>(
        &'a mut self,
        rules: &Rules,
        watch: Option<&'a Watch>,
    ) -> Result<(&'a mut Library, Supply<'a>)> {
        let library = Library::of(rules, self.library.take());
        let library = self.library.insert(library);
        library.support.clone()?;
        if library.shelf.bytes() > watch.map_or(MOST_KEPT, |watch| MOST_KEPT.min(watch.bytes() / 2))
        {
            library.shelf.views.clear();
        }
        Ok((library, Supply { storage: self.storage.as_deref(), watch }))
    }
}

fn ending(library: &mut Library, material: Material, supply: Supply) -> Result<Ending> {
    let (rules, name) = (library.rules.clone(), library.name(&material));
    let is_royal = |piece: &Piece| rules.set().piece(piece.kind()).royal;
    for side in Side::BOTH {
        let kings = mating::kings(&rules).into_iter().filter(is_royal);
        let usual = kings.filter(|king| king.side() == side).count();
        let found = material.of(side).filter(is_royal).count();
        if found < usual && !rules.set().can_lose_royalty(side)
            || found > usual && !rules.set().can_gain_royalty(side)
        {
            return Err(refusal(format!(
                "{name} gives {side} {found} royal pieces, but this game gives it {usual}"
            )));
        }
    }
    let bench = bench::at(&Game::new(&rules)).blank();
    library.fetch(material, &*bench, supply)?;
    let view = library.shelf.view(&material).expect("the table that was just fetched");
    let census =
        Census { rules: &rules, view, bench, diagram: Diagram::new(material, Side::White) };
    census.take().ok_or_else(|| refusal(format!("no position of this game has the men {name}")))
}

fn probe(library: &mut Library, game: &Game, supply: Supply) -> Result<Probe> {
    let mut bench = bench::at(game);
    let mut moves = Vec::new();
    // The position's own table is asked for first, so that one that is too large is refused at once.
    let own = library.value(&mut *bench, supply)?;
    for mv in game.legal_moves() {
        bench.play(mv.raw());
        let later = library.value(&mut *bench, supply);
        bench.undo();
        moves.push((mv, later?.earlier()));
    }
    moves.sort_by_key(|(_, value)| -value.merit());
    let value = moves.first().map_or(own, |&(_, best)| best);
    let mut line = Vec::from_iter(moves.first().map(|&(mv, _)| mv));
    if let (Some(&first), Some(plies)) = (line.first(), value.plies()) {
        let supply = Supply { storage: supply.watch.and(supply.storage), ..supply };
        bench.play(first.raw());
        for left in (1..plies).rev() {
            let Some(mv) = best_move(library, &mut *bench, left, supply) else { break };
            bench.play(mv);
            line.push(tree::public(game, mv));
        }
    }
    let moves = moves.into_iter().map(|(mv, value)| (mv, value.prospect())).collect();
    Ok(Probe { prospect: value.prospect(), moves, line })
}

/// A best move in a position that is decided in `plies`. Tables that are in memory are asked first.
fn best_move(
    library: &mut Library,
    bench: &mut dyn Bench,
    plies: usize,
    supply: Supply,
) -> Option<crate::position::Move> {
    let wanted = library.value(bench, supply).ok().filter(|it| it.plies() == Some(plies))?;
    let mut moves = Vec::new();
    bench.moves(&mut moves);
    [Supply { storage: None, watch: None }, supply].into_iter().find_map(|supply| {
        moves.iter().copied().find(|&mv| {
            bench.play(mv);
            let later = library.value(bench, supply);
            bench.undo();
            later.map(Value::earlier) == Ok(wanted)
        })
    })
}
