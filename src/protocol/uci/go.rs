//! The arguments of `go`.

use std::time::Duration;

use super::output::complain;
use crate::{
    board::Side,
    engine::Limits,
    error::{Error, Result},
    game::Game,
    protocol::{client::Client, commands, options::Options, searcher::Task},
};

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

pub(super) struct Go {
    pub task: Task,
    pub perft: Option<u8>,
}

impl Go {
    pub fn parse(words: &[&str], game: &Game, options: &Options, client: &Client) -> Result<Self> {
        let has = |keyword| words.contains(&keyword);
        let after = |keyword| words.iter().skip_while(move |&&word| word != keyword).skip(1);
        let number = |keyword| {
            let parse = || commands::number(keyword, after(keyword).next().copied());
            has(keyword).then(|| parse().map(|number| number as u64)).transpose()
        };
        let count = |keyword| {
            Ok::<_, Error>(number(keyword)?.map(|count| u32::try_from(count).unwrap_or(u32::MAX)))
        };
        let time = |keyword| Ok::<_, Error>(number(keyword)?.map(Duration::from_millis));

        let mut limits = options.limits();
        let (own, increment, other) = if game.turn() == Side::White {
            ("wtime", "winc", "btime")
        } else {
            ("btime", "binc", "wtime")
        };
        if let Some(remaining) = time(own)?.or(time(other)?) {
            let moves_to_go = count("movestogo")?.filter(|&moves| moves > 0);
            let increment = time(increment)?.unwrap_or_default() + options.ponder_credit(remaining);
            limits =
                limits.clock(remaining.saturating_sub(options.overhead()), increment, moves_to_go);
        }
        limits = time("movetime")?.into_iter().fold(limits, Limits::time);
        limits = count("depth")?.into_iter().fold(limits, Limits::depth);
        limits = count("mate")?.into_iter().fold(limits, Limits::mate);
        limits = number("nodes")?.into_iter().fold(limits, Limits::nodes);

        let listed = after("searchmoves").take_while(|word| !KEYWORDS.contains(word));
        let legal = listed.filter_map(|text| {
            game.parse_move(text).map_err(|error| complain(client, &error)).ok()
        });
        let task = Task {
            limits: limits.among(legal),
            is_infinite: has("infinite"),
            is_limited: ["wtime", "btime", "movetime", "depth", "nodes", "mate"]
                .into_iter()
                .any(has),
            is_pondering: has("ponder"),
        };
        let perft = count("perft")?.map(|depth| u8::try_from(depth).unwrap_or(u8::MAX));
        Ok(Self { task, perft })
    }
}
