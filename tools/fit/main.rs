//! Fits the weights of the rules-only evaluation to files from `rutland selfplay --rules-only`,
//! and prints the new `src/engine/eval/weights.txt`.

mod table;

use std::{error::Error, fs, path::PathBuf};

use clap::Parser;
use rutland::lab::{Regression, Shard, WEIGHTS};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
#[command(about = "Fit the evaluation's weights to self-play in many games")]
struct Args {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// How strongly each weight is held to its present value
    #[arg(long, default_value_t = 1.0)]
    caution: f64,
}

fn main() -> Result {
    let (args, mut regression) = (Args::parse(), Regression::default());
    for path in &args.files {
        regression.add(&Shard::parse(fs::read(path)?)?)?;
    }
    let mut table = table::Table::parse(WEIGHTS)?;
    let width = table.width();
    regression.fit(&mut table.values, width, args.caution);
    print!("{table}");
    Ok(())
}
