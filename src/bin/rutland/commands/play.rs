//! `rutland play`.

use std::{
    io::{self, Write},
    path::Path,
};

use super::terminal;
use crate::{
    failure::{Result, warn},
    networks::NetArgs,
    select::GameArgs,
    server::{self, Launch, USUAL_PORT},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The port to serve the page on; 0 for any free one [default: 1747, or the next free one]
    #[arg(long, value_name = "N", conflicts_with = "terminal")]
    port: Option<u16>,
    /// Print the page's address without opening a browser
    #[arg(long, conflicts_with = "terminal")]
    no_open: bool,
    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    options: terminal::Options,
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let rules = args.game.rules()?;
    if args.terminal {
        return terminal::run(
            &rules,
            args.net.engine(&rules)?,
            &args.options,
            io::stdin().lock(),
            out,
        );
    }
    let networks = args.net.networks(&rules)?;
    let listener = server::listen(args.port)?;
    let address = listener.local_addr()?;
    if args.port.is_none() && address.port() != USUAL_PORT {
        warn(&format!("Port {USUAL_PORT} is in use. Games saved there will not appear here."));
    }
    let url = format!("http://{address}/");
    writeln!(out, "{} is at {url}\nPress Ctrl-C to stop.", rules.title())?;
    out.flush()?;
    if !args.no_open && open::that_detached(&url).is_err() {
        warn(&"No browser could be started: open that address in one.");
    }
    server::serve(listener, launch(&args.game, rules.name()), networks)
}

fn launch(args: &GameArgs, name: &str) -> Launch {
    let file = args.catalogue.rules.as_deref().or(args.game_file()).map(Path::to_owned);
    let is_named = file.is_none() || args.game.is_some() && args.game_file().is_none();
    Launch { game: is_named.then(|| name.to_owned()), file, choices: args.catalogue.set.clone() }
}
