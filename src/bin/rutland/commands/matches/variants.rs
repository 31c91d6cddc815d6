//! Which games a match is played in.

use std::path::{Path, PathBuf};

use rutland::{Catalogue, Control, Rules, lab::Fault};

use super::{
    config::{EngineConfig, existing},
    program::Program,
};
use crate::{
    failure::{Failure, Result, warn},
    select::{CatalogueArgs, GameArgs, add_file},
};

/// One of the games of a match.
pub struct Variant {
    pub rules: Rules,
    /// Where the rules are from, unless they are built in.
    pub file: Option<PathBuf>,
}

#[derive(Default)]
pub struct Variants {
    pub catalogue: Catalogue,
    pub played: Vec<Variant>,
    /// The games that were asked for but cannot be played, each with the reason.
    pub skipped: Vec<(String, String)>,
}

impl Variants {
    pub fn load(names: &[String], rules_file: Option<&Path>) -> Result<Self> {
        let mut variants = Self::default();
        let added = match rules_file {
            Some(path) if names.is_empty() => return variants.add_all(path).map(|()| variants),
            Some(path) => add_file(&mut variants.catalogue, path, &[])?,
            None => Vec::new(),
        };
        let choices = names.iter().cloned().map(Some).chain(names.is_empty().then_some(None));
        for choice in choices.map(|game| GameArgs { game, catalogue: CatalogueArgs::default() }) {
            match (choice.game_file(), &choice.game) {
                (Some(path), _) => variants.add_all(path)?,
                (None, Some(name)) => {
                    let is_added =
                        added.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
                    variants
                        .add(variants.catalogue.rules(name)?, rules_file.filter(|_| is_added))?;
                }
                (None, None) => variants.add(choice.rules()?, None)?,
            }
        }
        Ok(variants)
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
        self.played.push(Variant { rules, file: file.map(existing).transpose()? });
        Ok(())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.played.iter().position(|variant| variant.rules.name().eq_ignore_ascii_case(name))
    }

    /// Starts each engine once, to learn its name, check its settings and leave out the games that
    /// it lacks. Asked for such a game, an engine would go on playing the one before.
    pub fn try_engines(&mut self, engines: &mut [EngineConfig; 2], control: &Control) -> Result {
        engines.iter().try_for_each(|engine| self.check_variant_names(engine))?;
        for engine in engines.iter_mut() {
            let mut files: Vec<_> =
                self.played.iter().map(|variant| variant.file.clone()).collect();
            files.sort();
            files.dedup();
            for file in files {
                engine.name = self.try_engine(engine, file.as_deref(), control)?;
            }
        }
        if engines[0].name == engines[1].name {
            engines[0].name += " (first)";
            engines[1].name += " (second)";
        }
        if let ([], [(_, reason), ..]) = (&self.played[..], &self.skipped[..]) {
            return Err(Failure::with_help(
                format!("there is no game that both engines play: {reason}"),
                "tell an engine its name for a game with `variant=NAME`, or its file with `rules=FILE`",
            ));
        }
        self.warn_of_skipped();
        Ok(())
    }

    pub fn warn_of_skipped(&self) {
        for (name, reason) in &self.skipped {
            warn(&format_args!("warning: leaving out {name}: {reason}"));
        }
    }

    /// Tries the games of `file`, and returns the engine's name.
    fn try_engine(
        &mut self,
        engine: &EngineConfig,
        file: Option<&Path>,
        control: &Control,
    ) -> Result<String> {
        let program = engine.program.display().to_string();
        let Program(mut player) =
            Program::start(engine, file, control).map_err(|fault| match fault {
                Fault::Forfeit(_, what) => Failure::new(format!("the engine {program} {what}")),
                _ => Failure::new("interrupted"),
            })?;
        let given = Some(&engine.name).filter(|name| !name.is_empty());
        let name = given.or(player.link().name.as_ref()).cloned().unwrap_or(program);
        if let Some(objection) =
            engine.options.iter().find_map(|(key, value)| player.objection(key, value))
        {
            return Err(Failure::new(format!("{name} {objection}")));
        }
        let lacks =
            |it: &mut Variant| it.file.as_deref() == file && player.variant(&it.rules).is_none();
        for variant in self.played.extract_if(.., lacks) {
            let ours = variant.rules.name();
            let theirs = engine.variant(ours).unwrap_or(ours);
            self.skipped.push((ours.to_owned(), format!("{name} has no game `{theirs}`")));
        }
        let mut variants = self.played.iter().filter(|it| it.file.as_deref() == file);
        if !engine.options.is_empty()
            && let Some(complaint) = variants.find_map(|it| {
                player.configure(&it.rules);
                player.complaint()
            })
        {
            return Err(Failure::new(format!("{name} says: {complaint}")));
        }
        Ok(name)
    }

    fn check_variant_names(&self, engine: &EngineConfig) -> Result {
        engine.variants.iter().try_for_each(|(ours, theirs)| match ours {
            None if self.played.len() > 1 => Err(Failure::with_help(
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
