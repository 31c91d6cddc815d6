//! Which games a match is played in.

use std::path::{Path, PathBuf};

use rutland::{Catalogue, Rules};

use super::{
    entrant::{Entrant, existing},
    player::{Fault, Player},
    process::Patience,
};
use crate::{
    failure::{Failure, Result, warn},
    protocol::is_shuffled,
    select::{CatalogueArgs, GameArgs, add_file},
};

/// One of the games of a match.
pub struct Event {
    pub rules: Rules,
    /// Where the rules are from, unless they are built in.
    pub file: Option<PathBuf>,
    /// Whether castling is as in Chess960.
    pub is_shuffled: bool,
}

#[derive(Default)]
pub struct Lineup {
    pub catalogue: Catalogue,
    pub events: Vec<Event>,
    /// The games that were asked for but cannot be played, each with the reason.
    pub skipped: Vec<(String, String)>,
}

impl Lineup {
    pub fn load(names: &[String], rules_file: Option<&Path>) -> Result<Self> {
        let mut lineup = Self::default();
        let added = match rules_file {
            Some(path) if names.is_empty() => return lineup.add_all(path).map(|()| lineup),
            Some(path) => add_file(&mut lineup.catalogue, path, &[])?,
            None => Vec::new(),
        };
        let choices = names.iter().cloned().map(Some).chain(names.is_empty().then_some(None));
        for choice in choices.map(|game| GameArgs { game, catalogue: CatalogueArgs::default() }) {
            match (choice.game_file(), &choice.game) {
                (Some(path), _) => lineup.add_all(path)?,
                (None, Some(name)) => {
                    let is_added =
                        added.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
                    lineup.add(lineup.catalogue.rules(name)?, rules_file.filter(|_| is_added))?;
                }
                (None, None) => lineup.add(choice.rules()?, None)?,
            }
        }
        Ok(lineup)
    }

    /// Adds every game of a file. One that is broken is left out, unless it is the only one.
    fn add_all(&mut self, path: &Path) -> Result {
        let names = add_file(&mut self.catalogue, path, &[])?;
        for name in &names {
            match self.catalogue.rules(name) {
                Ok(rules) => self.add(rules, Some(path))?,
                Err(error) if names.len() == 1 => return Err(error.into()),
                Err(error) => self.skipped.push((name.clone(), error.message().to_owned())),
            }
        }
        match names.len() {
            0 => Err(Failure::new(format!("{} holds no game", path.display()))),
            _ => Ok(()),
        }
    }

    fn add(&mut self, rules: Rules, file: Option<&Path>) -> Result {
        if self.position(rules.name()).is_some() {
            return Err(Failure::new(format!("the game `{}` is named twice", rules.name())));
        }
        let is_shuffled = is_shuffled(&rules);
        self.events.push(Event { rules, file: file.map(existing).transpose()?, is_shuffled });
        Ok(())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.events.iter().position(|event| event.rules.name().eq_ignore_ascii_case(name))
    }

    /// Starts each engine once, to learn its name, check its settings and leave out the games that
    /// it lacks. Asked for such a game, an engine would go on playing the one before.
    pub fn audition(&mut self, entrants: &mut [Entrant; 2], patience: Patience) -> Result {
        entrants.iter().try_for_each(|entrant| self.check_variant_names(entrant))?;
        for entrant in entrants.iter_mut() {
            let mut files: Vec<_> = self.events.iter().map(|event| event.file.clone()).collect();
            files.sort();
            files.dedup();
            for file in files {
                let mut player = start(entrant, file.as_deref(), patience)?;
                let lacks = |event: &mut Event| {
                    event.file == file && player.variant(entrant, event).is_none()
                };
                for event in self.events.extract_if(.., lacks) {
                    let name = event.rules.name();
                    let theirs = entrant.variant(name).unwrap_or(name);
                    self.skipped.push((
                        name.to_owned(),
                        format!("{} has no game `{theirs}`", entrant.name),
                    ));
                }
                let mut events = self.events.iter().filter(|event| event.file == file);
                if !entrant.options.is_empty()
                    && let Some(complaint) =
                        events.find_map(|event| player.complaint(entrant, event))
                {
                    return Err(Failure::new(format!("{} says: {complaint}", entrant.name)));
                }
            }
        }
        if entrants[0].name == entrants[1].name {
            entrants[0].name += " (first)";
            entrants[1].name += " (second)";
        }
        if let ([], [(_, reason), ..]) = (&self.events[..], &self.skipped[..]) {
            return Err(Failure::with_help(
                format!("there is no game that both engines play: {reason}"),
                "tell an engine its name for a game with `variant=NAME`, or its file with `rules=FILE`",
            ));
        }
        for (name, reason) in &self.skipped {
            warn(&format_args!("warning: leaving out {name}: {reason}"));
        }
        Ok(())
    }

    fn check_variant_names(&self, entrant: &Entrant) -> Result {
        entrant.variants.iter().try_for_each(|(ours, theirs)| match ours {
            None if self.events.len() > 1 => Err(Failure::with_help(
                format!("`variant={theirs}` does not say which of the games it is for"),
                format!("write `variant.GAME={theirs}`"),
            )),
            Some(ours) if self.position(ours).is_none() => {
                Err(Failure::new(format!("`{ours}` is not one of the games of this match")))
            }
            _ => Ok(()),
        })
    }
}

fn start(entrant: &mut Entrant, file: Option<&Path>, patience: Patience) -> Result<Player> {
    let program = entrant.program.display().to_string();
    let player = Player::start(entrant, file, patience).map_err(|fault| match fault {
        Fault::Offence(_, what) => Failure::new(format!("the engine {program} {what}")),
        Fault::Stopped => Failure::new("interrupted"),
    })?;
    if entrant.name.is_empty() {
        entrant.name = player.name.clone().unwrap_or(program);
    }
    match entrant.options.iter().find_map(|(name, value)| player.objection(name, value)) {
        Some(objection) => Err(Failure::new(format!("{} {objection}", entrant.name))),
        None => Ok(player),
    }
}
