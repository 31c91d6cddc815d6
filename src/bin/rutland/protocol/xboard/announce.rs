//! What the engine says of itself, and of a game that XBoard does not know.

use rutland::Rules;

use super::setup;
use crate::{
    failure::Result,
    protocol::{DEFAULT_GAME, LINES, NAME, OVERHEAD, Options, SKILL, Spin, say},
};

/// Our name and XBoard's, where they differ.
const RENAMED: [(&str, &str); 2] = [(DEFAULT_GAME, "normal"), ("chess960", "fischerandom")];

/// The games whose rules XBoard has under our name.
const KNOWN: [&str; 25] = [
    "3check",
    "asean",
    "atomic",
    "berolina",
    "bughouse",
    "capablanca",
    "caparandom",
    "courier",
    "crazyhouse",
    "fischerandom",
    "giveaway",
    "gothic",
    "grand",
    "janus",
    "knightmate",
    "losers",
    "makruk",
    "nocastle",
    "normal",
    "seirawan",
    "shatranj",
    "shogi",
    "spartan",
    "suicide",
    "xiangqi",
];

pub fn our_name(theirs: &str) -> &str {
    RENAMED.iter().find(|&&(_, name)| name == theirs).map_or(theirs, |(ours, _)| ours)
}

fn their_name(ours: &str) -> &str {
    RENAMED.iter().find(|&&(name, _)| name == ours).map_or(ours, |(_, theirs)| theirs)
}

/// The answer to `protover`.
pub fn features(options: &Options) {
    say(format_args!("feature done=0 myname=\"{NAME}\""));
    say("feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 highlight=1 nps=1");
    say("feature memory=1 smp=1 colors=0 draw=0 name=0 sigint=0");
    variants(options);
    // python-chess takes the first word of an option for its name.
    for Spin { name, default, min, max } in [LINES, SKILL, OVERHEAD] {
        let name = name.replace(' ', "_");
        say(format_args!("feature option=\"{name} -spin {default} {min} {max}\""));
    }
    say("feature option=\"VariantPath -file \"");
    say("feature option=\"EvalFile -file \"");
    say("feature done=1");
}

pub fn variants(options: &Options) {
    let mut names: Vec<_> = options.game_names().into_iter().map(their_name).collect();
    // XBoard takes an engine's first game for its favourite.
    names.sort_by_key(|&name| (name != their_name(DEFAULT_GAME), name));
    names.dedup();
    say(format_args!("feature variants=\"{}\"", names.join(",")));
}

/// Teaches XBoard the board and the pieces of a game, unless it knows them.
pub fn game(rules: &Rules) -> Result {
    if KNOWN.contains(&their_name(rules.name())) { Ok(()) } else { setup::send(rules) }
}
