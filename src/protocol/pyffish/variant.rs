//! A game's rules as pyffish has them.

use std::sync::{Arc, OnceLock};

use super::material::Material;
use crate::{
    board::Tier,
    error::{Error, ErrorKind, Result},
    formats::Reading,
    game::{Game, Rules},
    notation::FenDialect,
    position::Setup,
};

/// A game's rules as pyffish has them. A clone is cheap.
#[derive(Clone)]
pub struct Variant {
    pub(super) rules: Rules,
    material: Arc<OnceLock<Material>>,
}

impl Variant {
    /// pyffish's form of `rules`, in which a lack of material ends no game, and so hides no claim.
    pub fn new(rules: &Rules) -> Result<Self> {
        let mut set = rules.set().clone();
        (set.endings.insufficient_material, set.endings.dead_material) = (false, None);
        let rules = match set == *rules.set() {
            true => rules.clone(),
            false => Rules::compile(
                Reading {
                    rules: set,
                    start_place: None,
                    places: Default::default(),
                    warnings: Vec::new(),
                },
                Tier::best(),
            )?,
        };
        Ok(Self { rules, material: Arc::default() })
    }

    /// Whether captured pieces go to a partner at another board.
    pub fn has_two_boards(&self) -> bool {
        // Hands that start empty and keep no captures can only be filled by a partner.
        let starts_empty = self.rules.start().placement.held.is_empty();
        self.rules.hands().is_some_and(|hands| {
            !hands.keeps_captures && (hands.demotes || starts_empty && !hands.is_endless)
        })
    }

    pub(super) fn material(&self) -> &Material {
        self.material.get_or_init(|| Material::new(&self.rules))
    }

    /// What `fen` says, and the game that starts there.
    pub(super) fn read(&self, fen: &str) -> Result<(Setup, Game)> {
        // We read `r` as Red, who moves first, and pyffish as it does any letter but `w`.
        if let Some(side @ ("r" | "R")) = fen.split_whitespace().nth(1) {
            let message = format!("the side to move is `w` or `b`, not `{side}`");
            return Err(Error::new(ErrorKind::Fen, message));
        }
        let setup = FenDialect::Standard.read(fen, self.rules.set(), self.rules.start())?;
        let game = Game::set_up(&self.rules, &setup)?;
        Ok((setup, game))
    }
}
