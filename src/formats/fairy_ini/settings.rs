//! A game in the format's own terms, one field for each key. They live no longer than the reading.

use std::collections::BTreeMap;

use super::slots::{self, Slot};
use crate::{
    board::{PerSide, Region, Shape, Side},
    rules::{BoardStyle, Capability, Flipping, KindSet, Landing, Verdict, WallSite},
};

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub board: BoardSettings,
    pub pieces: PieceSettings,
    pub promotion: PromotionSettings,
    pub castling: CastlingSettings,
    pub drops: DropSettings,
    pub play: PlaySettings,
    pub draws: DrawSettings,
    pub wins: WinSettings,
}

/// The rank `number`, counted from 1, of the largest board.
pub(super) fn rank(number: u8) -> Region {
    Shape::new(16, 16).rank(number - 1)
}

fn pawns() -> PerSide<KindSet> {
    PerSide::both(KindSet::of(slots::PAWN))
}

/// Declares a struct of settings together with its defaults.
macro_rules! settings {
    ($name:ident { $($(#[$doc:meta])* $field:ident: $type:ty $(= $default:expr)?,)* }) => {
        #[derive(Clone)]
        pub(super) struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: settings!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

settings!(BoardSettings {
    files: u8 = 8,
    ranks: u8 = 8,
    style: BoardStyle,
    start: String = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".to_owned(),
});

#[derive(Clone)]
pub(super) struct PieceType {
    /// In upper case.
    pub letter: char,
    pub moves: Vec<Capability>,
    /// Its Betza string has an `e`, wherever that stands.
    pub takes_en_passant: bool,
}

settings!(PieceSettings {
    types: BTreeMap<Slot, PieceType>,
    /// Empty for no restriction.
    regions: BTreeMap<Slot, PerSide<Region>>,
    double_step: bool = true,
    double_step_region: PerSide<Region> = PerSide([rank(2), rank(7)]),
    triple_step_region: PerSide<Region>,
    en_passant_region: PerSide<Region> = PerSide::both(Region::ALL),
    en_passant_types: PerSide<KindSet> = pawns(),
    clock_types: PerSide<KindSet> = pawns(),
    diagonal_lines: Region,
    soldier_rank: u8 = 1,
    mutually_immune: KindSet,
    petrifying: KindSet,
    immobility_illegal: bool,
    cambodian_moves: bool,
});

settings!(PromotionSettings {
    region: PerSide<Region> = PerSide([rank(8), rank(1)]),
    pawn_types: PerSide<KindSet> = pawns(),
    /// What a promoted pawn is in hand.
    main_pawn: PerSide<Option<Slot>> = PerSide::both(Some(slots::PAWN)),
    results: PerSide<KindSet>,
    limits: BTreeMap<Slot, u8>,
    /// What a type moves as once it is turned over.
    backs: BTreeMap<Slot, Slot>,
    in_place: bool,
    on_capture: bool,
    pawns_must: bool = true,
    pieces_must: bool,
    demotion: bool,
});

// Files and ranks are counted from 1.
settings!(CastlingSettings {
    enabled: bool = true,
    shuffled: bool,
    by_drop: bool,
    opposite: bool,
    short_file: u8 = 7,
    long_file: u8 = 3,
    rank: u8 = 1,
    king_file: u8 = 5,
    king: PerSide<Option<Slot>> = PerSide::both(Some(slots::KING)),
    short_rook_file: u8 = 16,
    long_rook_file: u8 = 1,
    rooks: PerSide<KindSet> = PerSide::both(KindSet::of(slots::ROOK)),
    winning: Vec<char>,
});

settings!(DropSettings {
    enabled: bool,
    free: bool,
    two_boards: bool,
    captures_to_hand: bool,
    keeps_promoted: bool,
    must: bool,
    must_types: KindSet = KindSet::ALL,
    checks: bool = true,
    pawns_on_first_rank: bool,
    pawns_in_zone: bool,
    landing: Option<Landing>,
    opening: Region,
    region: PerSide<Region> = PerSide::both(Region::ALL),
    rooks_on_first_rank: bool,
    bishops_on_both_colours: bool,
    promoted: bool,
    not_doubled: Option<Slot>,
    not_doubled_count: u8 = 1,
    gating: bool,
    gates_admit: bool,
});

settings!(PlaySettings {
    checking: bool = true,
    must_capture: bool,
    stand_ground: bool,
    flying_general: bool,
    bikjang: bool,
    pass: PerSide<bool>,
    pass_on_stalemate: PerSide<bool>,
    blast: bool,
    blast_immune: KindSet,
    blast_petrifies: bool,
    flipping: Option<Flipping>,
    /// Where a wall goes, and whether it wanders.
    walling: Option<(WallSite, bool)>,
    wall_region: PerSide<Region> = PerSide::both(Region::ALL),
    wall_or_move: bool,
});

#[derive(Clone, Copy)]
pub(super) enum MaterialCounting {
    Janggi,
    Unweighted,
    DrawOdds(Side),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    Makruk,
    Cambodian,
    Asean,
}

settings!(DrawSettings {
    moves: u32 = 50,
    folds: u32 = 3,
    fold_value: Verdict = Verdict::Draw,
    fold_value_is_whites: bool,
    perpetual_check: bool,
    move_repetition: bool,
    chasing: bool,
    stalemate: Verdict = Verdict::Draw,
    stalemate_by_count: bool,
    material: Option<MaterialCounting>,
    full_board: bool,
    counting: Option<Counting>,
});

settings!(WinSettings {
    checkmate: Verdict = Verdict::Loss,
    no_pawn_drop_mate: bool,
    shatar_mate: bool,
    extinction: Option<Verdict>,
    extinction_claim: bool,
    pseudo_royal: bool,
    duple_check: bool,
    extinction_types: Vec<KindSet>,
    extinction_count: u8,
    extinction_rival_count: u8,
    flag_types: PerSide<KindSet> = PerSide::both(KindSet::ALL),
    flag_region: PerSide<Region>,
    flag_count: u8 = 1,
    flag_blocked: bool,
    flag_move: bool,
    flag_safe: bool,
    check_counting: bool,
    connect: u8,
    connect_block: u8,
    collinear: u8,
    connect_types: KindSet = KindSet::ALL,
    connect_ranks: bool = true,
    connect_files: bool = true,
    connect_diagonals: bool = true,
    connect_regions: [PerSide<Region>; 2],
    connect_value: Verdict = Verdict::Win,
});
