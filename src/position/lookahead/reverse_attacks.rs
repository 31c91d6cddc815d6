//! A piece's captures read backwards: from where it would attack a given square.

use crate::{
    board::{Bits, Cpu, PerSq, Slide, Sq},
    position::{Movement, Tables},
};

/// The lines that meet on one square, which all kinds of piece share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rays<B> {
    pub target: Sq,
    occupied: B,
    /// The squares with nothing between them and the target.
    pub direct: B,
    /// Those with one piece between.
    screened: B,
}

impl<B: Bits> Rays<B> {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, tables: &Tables<B>, target: Sq, occupied: B) -> Self {
        let (mut direct, mut screened) = (B::EMPTY, B::EMPTY);
        for slide in Slide::BOTH {
            let [near, far] = match tables.has_hurdles {
                true => tables.lines.hop(cpu, slide, target, occupied, B::EMPTY),
                false => [tables.lines.slide(cpu, slide, target, occupied), B::EMPTY],
            };
            (direct, screened) = (direct | near, screened | far);
        }
        Self { target, occupied, direct: direct & tables.squares, screened }
    }
}

/// The squares from which one kind of piece might attack one square, by what that takes.
#[derive(Clone, Default)]
struct Origins<B> {
    leaps: B,
    slides: B,
    hops: B,
    /// All origins of `routes`.
    routed: B,
    routes: Vec<Approach<B>>,
}

#[derive(Clone)]
struct Approach<B> {
    origins: B,
    path: B,
    hurdles: B,
}

/// One kind's origins for every target. First moves and captures aside are left out.
pub(crate) struct ReverseAttacks<B>(PerSq<Origins<B>>);

impl<B: Bits> ReverseAttacks<B> {
    pub fn new(tables: &Tables<B>, movement: &Movement<B>) -> Self {
        let mut reverse_attacks = PerSq::<Origins<B>>::default();
        for from in tables.squares.squares() {
            let ([leaps, slides, _], origin) = (movement.threats(from), B::bit(from));
            leaps.squares().for_each(|to| reverse_attacks[to].leaps |= origin);
            slides.squares().for_each(|to| reverse_attacks[to].slides |= origin);
            movement
                .hops_from(from)
                .capture
                .squares()
                .for_each(|to| reverse_attacks[to].hops |= origin);
            for route in movement.routes_from(from).iter().filter(|route| !route.first_move) {
                for to in route.targets.capture.squares() {
                    reverse_attacks[to].add(Approach {
                        origins: origin,
                        path: route.path,
                        hurdles: route.hurdles,
                    });
                }
            }
        }
        Self(reverse_attacks)
    }

    /// The squares from which the piece would slide or hop to `target`, if the way suited it.
    #[inline(always)]
    pub fn lines(&self, target: Sq) -> B {
        self.0[target].slides | self.0[target].hops
    }

    /// The squares `among` from which the piece would attack the target of `rays`.
    #[inline(always)]
    pub fn origins(&self, rays: &Rays<B>, among: B) -> B {
        let entry = &self.0[rays.target];
        let mut origins = entry.leaps | entry.slides & rays.direct | entry.hops & rays.screened;
        if (entry.routed & among).any() {
            for route in &entry.routes {
                origins |= route.origins.when(rays.occupied & route.path == route.hurdles);
            }
        }
        origins & among
    }
}

impl<B: Bits> Origins<B> {
    fn add(&mut self, new: Approach<B>) {
        /// Routes that need the same are found next to each other, if at all.
        const RECENT: usize = 8;

        self.routed |= new.origins;
        let mut recent = self.routes.iter_mut().rev().take(RECENT);
        match recent.find(|old| (old.path, old.hurdles) == (new.path, new.hurdles)) {
            Some(old) => old.origins |= new.origins,
            None => self.routes.push(new),
        }
    }
}
