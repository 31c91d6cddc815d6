//! Fits the weights of the rules-only evaluation to files from `rutland selfplay --rules-only`,
//! and prints the new `src/engine/eval/weights.txt`.

use std::{error::Error, fs, path::PathBuf};

use clap::Parser;
use rutland::lab::{Shard, fit_evaluation};

#[derive(Parser)]
#[command(about = "Fit the evaluation's weights to self-play in many games")]
struct Args {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// How strongly each weight is held to its present value
    #[arg(long, default_value_t = 1.0)]
    caution: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let read = |path: &PathBuf| -> Result<Shard, Box<dyn Error>> {
        Ok(Shard::parse(&path.to_string_lossy(), &fs::read(path)?)?)
    };
    print!("{}", fit_evaluation(args.files.iter().map(read), args.caution)?);
    Ok(())
}
