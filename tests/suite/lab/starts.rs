//! Games whose rules shuffle the pieces get a new start each time.

use std::collections::BTreeSet;

use rutland::{
    Error, Game, Rules,
    lab::{Balance, Budget, Fit, Shard, Starts},
    pgn::Reader,
};

use crate::desk::Desk;

const RULES: &str = "format = 1\nextends = 'gardner'\nshuffle.squares = 'first rank'\n";

fn desk(name: &str) -> Desk {
    let desk = Desk::new(&format!("starts {name}"));
    desk.write("mine.toml", RULES);
    desk
}

fn numbered(number: u64) -> String {
    Game::from_start(&Rules::from_toml(RULES).unwrap(), number).unwrap().fen()
}

#[test]
fn the_terminal_draws_starts_by_seed_or_takes_a_number() {
    let desk = desk("terminal");
    let starts = |more: &str| -> Vec<String> {
        let command = format!("play mine.toml --terminal --side both {more}");
        let printed = desk.answer(&command, "fen\nnew\nfen\nnew 7\nnew 120\nfen\n");
        assert!(printed.contains("Start 7 of 120") && printed.contains("has no start 120"));
        printed.lines().filter(|line| line.contains('/')).map(|line| line[2..].into()).collect()
    };
    let seeded = starts("--seed 1");
    assert!(seeded == starts("--seed 1") && seeded[0] != seeded[1] && seeded[2] == numbered(7));
    assert_eq!(starts("--start 3"), [3, 3, 7].map(numbered));
    desk.refuses("play gardner --terminal --start 1", "not shuffled");
}

#[test]
fn both_games_of_a_pair_have_one_start() {
    let desk = desk("match");
    let starts = |more: &str| -> Vec<String> {
        desk.write("games.pgn", "");
        desk.run(&format!("match mine.toml --depth 1 --max-moves 1 --pgn games.pgn {more}"));
        Reader::new(desk.read("games.pgn").as_bytes()).map(|it| it.unwrap().start().fen()).collect()
    };
    let drawn = starts("--games 4 --seed 1");
    assert!(drawn[0] == drawn[1] && drawn[1] != drawn[2] && drawn[2] == drawn[3]);
    assert_eq!(starts("--games 2 --start 5"), [5, 5].map(numbered));
}

#[test]
fn a_shard_holds_the_start_of_each_game() {
    let desk = desk("selfplay");
    let starts = |more: &str| -> BTreeSet<String> {
        desk.run(&format!("selfplay mine.toml --games 4 --nodes 20 --seed 1 --out games {more}"));
        let text = desk.read("games");
        text.lines()
            .filter_map(|line| Some(line.strip_prefix('{')?.split_once('}')?.0.into()))
            .collect()
    };
    assert_eq!(starts("--start 9"), [numbered(9)].into());
    assert!(starts("").len() > 2);
    desk.run("fit mine.toml --data games --out net");
}

#[test]
fn stored_games_of_chess960_serve_it_and_chess_alike() -> Result<(), Error> {
    let text = include_str!("../../fixtures/formats/chess960-games.txt");
    let shard = Shard::parse("games", text.as_bytes())?;
    assert_eq!(shard.to_string(), text);
    let [shuffled, plain] = ["chess960", "chess"].map(|name| {
        let origin = rutland::Network::builtin()
            .into_iter()
            .find(|it| it.check(&shard.rules().unwrap()).is_ok());
        Fit::new(
            &Rules::builtin(name)?,
            origin.as_ref(),
            [Ok::<_, Error>(shard.clone())].into_iter(),
        )
    });
    let positions = shuffled?.positions();
    assert!(positions > 20 && positions == plain?.positions());
    Ok(())
}

#[test]
fn a_study_names_a_start_that_is_a_forced_win() -> Result<(), Error> {
    // The rook reaches its goal at once from the b-file, and otherwise a move later.
    let rules = Rules::from_toml(
        "format = 1\nextends = 'gardner'\nstart = 'r3k/5/5/5/R3K'\n\
         shuffle.squares = 'first rank'\nendings.goal = { pieces = 'R', region = 'b3' }",
    )?;
    let budget = Budget::new().games(8).seed(1);
    let all = Balance::study(&rules, &budget, |_| {});
    assert!(all.to_string().contains("from shuffled starts"), "{all}");
    assert!(all.warnings().iter().any(|it| it.starts_with("Start ") && it.contains("forced win")));

    let is_at_once =
        |&number: &u64| Game::from_start(&rules, number).is_ok_and(|it| it.fen().contains("/1R"));
    let number = (0..rules.start_count()).find(is_at_once).unwrap();
    let one = Balance::study(Starts::only(&rules, number)?, &budget, |_| {});
    let warning = format!("Start {number}: White has a forced win: mate in 1");
    assert!(one.to_string().contains(&warning), "{one}");
    Ok(())
}
