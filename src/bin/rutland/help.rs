//! The examples in `--help`.

use clap::Command;

/// A command line, and what it does.
type Example = (&'static str, &'static str);

/// For `rutland --help`.
const FIRST_STEPS: &[Example] = &[
    ("play", "Chess in the browser"),
    ("play rutland", "Duke of Rutland's Chess, on 14x10"),
    ("convert rutland > mine.toml", "Start a game of your own..."),
    ("play mine.toml", "...and play it"),
    ("analyze --moves \"e4 e5 Qh5\"", "The best reply"),
];

/// For each command's own help, which shows those that start with its name.
const BY_COMMAND: &[Example] = &[
    ("play shogi", "In the browser"),
    ("play xiangqi --terminal", "In the terminal"),
    ("play --terminal --resume xiangqi.pgn", "Go on with a saved game"),
    ("play --rules variants.ini pocketknight", "A game of a Fairy-Stockfish file"),
    ("analyze --moves \"e4 e5 Qh5\"", "The best reply"),
    ("analyze crazyhouse --movetime 5000 --json", "For a script"),
    ("solve --fen \"kbK5/pp6/1P6/8/8/8/8/R7 w\" -s \"#2\"", "Morphy's mate in two"),
    ("solve circe --fen \"k5B1/8/n7/RK6/8/8/8/8 b\" -s h#2", "A helpmate in Circe"),
    ("endgame --material KBNvK", "Mate in at most 33 moves"),
    ("endgame mine.toml", "Which pieces can mate a bare king"),
    ("endgame --fen \"8/8/8/5k2/8/7P/4K3/8 b\"", "The result of each move"),
    ("puzzles mine.toml --count 20 --out puzzles.pgn", "For a game that is a minute old"),
    ("show rutland --attacks f5 --piece C", "Where a concubine goes"),
    ("show shogi --svg > shogi.svg", "A picture"),
    ("rules ultima", "In words"),
    ("rules mine.toml --html mine.html", "A page to print"),
    ("link mine.toml --site https://example.org/rutland/", "Your game, for a friend"),
    ("link shogi --moves \"c3c4 g7g6\"", "A position, for `rutland play` on this computer"),
    ("perft --depth 5", "Prints 4865609"),
    ("perft xiangqi --depth 3 --divide", "The count after each move"),
    ("pgn games.pgn", "One line for each game"),
    ("pgn - --json < games.pgn", "JSON Lines, from standard input"),
    ("load variants.ini", "As a GUI's command for the engine"),
    ("games", "The built-in games"),
    ("games --rules variants.ini", "And those of a file"),
    ("check mine.toml variants.ini Gross.cvc", "Any of the three formats"),
    ("convert rutland > mine.toml", "Start a game of your own"),
    ("convert Gross.cvc", "A ChessV script as TOML"),
    ("balance mine.toml --html mine.html", "Two minutes, with charts"),
    ("balance capablanca --time 10m --json", "Narrower intervals, for a script"),
    ("train mine.toml --time 30m --out mine.safetensors", "Run it again to resume"),
    ("selfplay mine.toml --seed 7 --games 5000 --out 7.txt", "One shard"),
    ("fit mine.toml --data 1.txt 2.txt --out mine.safetensors", "From two shards"),
    ("tune chess shogi atomic --out tuning.json", "Run it again to resume"),
    ("completions bash >> ~/.bashrc", "Bash"),
    ("completions fish > ~/.config/fish/completions/rutland.fish", "Fish"),
];

/// `command` with examples after its help, and after that of each subcommand that has none.
pub fn with_examples(command: Command) -> Command {
    command.after_help(section(FIRST_STEPS.iter())).mut_subcommands(|subcommand| {
        let is_its = |(line, _): &&Example| line.split(' ').next() == Some(subcommand.get_name());
        let examples: Vec<_> = BY_COMMAND.iter().filter(is_its).collect();
        match examples.is_empty() || subcommand.get_after_help().is_some() {
            true => subcommand,
            false => subcommand.after_help(section(examples.into_iter())),
        }
    })
}

fn section<'e>(examples: impl Iterator<Item = &'e Example> + Clone) -> String {
    let width = examples.clone().map(|(line, _)| line.len()).max().unwrap_or(0);
    let rows = examples.map(|(line, purpose)| format!("\n  rutland {line:width$}  {purpose}"));
    format!("Examples:{}", rows.collect::<String>())
}

#[cfg(test)]
pub fn example_lines() -> impl Iterator<Item = &'static str> {
    FIRST_STEPS.iter().chain(BY_COMMAND).map(|(line, _)| *line)
}
