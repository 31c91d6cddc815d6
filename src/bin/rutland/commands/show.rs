//! `rutland show`.

use std::io::Write;

use rutland::{Game, Piece, Square, Squares, drawing::Picture};
use serde::Serialize;

use crate::{
    failure::{Failure, Result},
    json,
    select::PositionArgs,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Show the squares that the piece on SQUARE attacks
    #[arg(long, value_name = "SQUARE")]
    attacks: Option<String>,
    /// With --attacks: this piece alone on an empty board; lower case is Black
    #[arg(long, value_name = "SYMBOL", requires = "attacks")]
    piece: Option<String>,
    /// Print the position, its legal moves and its result as JSON
    #[arg(long)]
    json: bool,
    /// Print a picture, as an SVG file that stands alone
    #[arg(long, conflicts_with = "json")]
    svg: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let game = args.position.game()?;
    let origin = args.attacks.as_deref().map(str::parse).transpose()?;
    let piece = args.piece.as_deref().map(|symbol| game.rules().piece(symbol)).transpose()?;
    let attacks = origin.map(|square| attacks(&game, square, piece.as_ref())).transpose()?;
    if args.svg {
        return Ok(writeln!(out, "{}", picture(&game, origin.zip(attacks), piece).svg())?);
    }
    match (args.json, attacks) {
        (true, _) => json::print(&describe(&game, attacks)?, out)?,
        (false, Some(attacks)) => writeln!(out, "{attacks}")?,
        (false, None) => writeln!(out, "{game}\n\n{}\n{}", game.status(), game.fen())?,
    }
    Ok(())
}

fn attacks(game: &Game, square: Square, piece: Option<&Piece>) -> Result<Squares> {
    let rules = game.rules();
    match piece {
        _ if !rules.has_square(square) => Err(Failure::new(format!(
            "{square} is not on the {}x{} board",
            rules.files(),
            rules.ranks()
        ))),
        Some(piece) => Ok(piece.attacks_from(square)),
        None if game.piece_on(square).is_some() => Ok(game.attacks_from(square)),
        None => Err(Failure::with_help(
            format!("there is no piece on {square}"),
            "put one there with `--piece`, as in `--piece N`",
        )),
    }
}

fn picture(game: &Game, attacks: Option<(Square, Squares)>, piece: Option<Piece>) -> Picture {
    let Some((origin, targets)) = attacks else { return Picture::of(game) };
    let picture = Picture::of(game).with_attacks(origin, targets.iter());
    match piece {
        Some(piece) => picture.with_only(piece, origin),
        None => picture,
    }
}

#[derive(Serialize)]
struct Position {
    fen: String,
    check: bool,
    legal: Vec<LegalMove>,
    result: String,
    reason: Option<String>,
    claimable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    attacks: Option<Vec<String>>,
}

#[derive(Serialize)]
struct LegalMove {
    uci: String,
    san: String,
}

fn describe(game: &Game, attacks: Option<Squares>) -> Result<Position> {
    let (outcome, name) =
        (game.outcome(), |mv| Ok(LegalMove { uci: game.uci(mv)?, san: game.san(mv)? }));
    Ok(Position {
        fen: game.fen(),
        check: game.is_check(),
        legal: game.legal_moves().map(name).collect::<Result<_>>()?,
        result: outcome.map_or("*".to_owned(), |outcome| outcome.to_string()),
        reason: outcome.map(|outcome| outcome.reason().to_string()),
        claimable: outcome.is_some_and(|outcome| outcome.needs_claim()),
        attacks: attacks.map(|attacks| attacks.iter().map(|square| square.to_string()).collect()),
    })
}
