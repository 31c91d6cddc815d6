//! `rutland completions`.

use std::{io::Write, sync::LazyLock};

use clap::{Arg, builder::PossibleValuesParser};
use clap_complete::Shell;
use rutland::Catalogue;

use crate::failure::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, grammar: clap::Command, out: &mut impl Write) -> Result {
    static GAMES: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);
    let offer_games = |arg: Arg| match arg.get_id() == "game" {
        true => arg.value_parser(PossibleValuesParser::new(GAMES.names())),
        false => arg,
    };
    let mut grammar = grammar.mut_subcommands(|command| command.mut_args(offer_games));
    // The generator panics if it cannot write, as it cannot to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut grammar, env!("CARGO_BIN_NAME"), &mut script);
    Ok(out.write_all(&script)?)
}
