//! PGN is written in the standard's export format, and reads back as it was.

use rutland::{
    Error,
    pgn::{Reader, Record},
};

fn read(text: &str) -> Result<Record, Error> {
    Reader::new(text.as_bytes()).next().expect("there is a game")
}

/// Writes `record`, and requires short lines that read as the same moves and notes.
fn write(record: &Record) -> Result<String, Error> {
    let text = record.to_pgn()?;
    assert_eq!(text.lines().find(|line| line.chars().count() >= 80), None);
    assert!(read(&text)?.plies() == record.plies(), "{text}");
    Ok(text)
}

#[test]
fn the_roster_comes_first_and_other_tags_in_ascii_order() -> Result<(), Error> {
    let record = read(
        "[WhiteElo \"1\"] [white \"A\"] [ECO \"A00\"] [Variant \"Atomic\"] [WhiteElo \"2\"]
         [FEN \"4k3/8/8/8/8/8/4P3/4K3 b\"] [Annotator \"B\"] Kd7 e4 1:0",
    )?;
    assert_eq!(
        write(&record)?,
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A\"]\n\
         [Black \"?\"]\n[Result \"1-0\"]\n[Annotator \"B\"]\n[ECO \"A00\"]\n\
         [FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 1\"]\n[SetUp \"1\"]\n[Variant \"Atomic\"]\n\
         [WhiteElo \"2\"]\n\n1... Kd7 2. e4 1-0\n\n"
    );
    Ok(())
}

#[test]
fn each_line_holds_as_many_tokens_as_fit() -> Result<(), Error> {
    let text = write(&read(&"Nf3 Nf6 Ng1 Ng8 ".repeat(40))?)?;
    let lines: Vec<_> = text.lines().skip(8).filter(|line| !line.is_empty()).collect();
    for pair in lines.windows(2) {
        assert!(pair[0].len() + 1 + pair[1].split(' ').next().unwrap().len() >= 80, "{text}");
    }
    Ok(())
}

#[test]
fn a_long_comment_is_broken_into_lines_and_joined_again() -> Result<(), Error> {
    let words =
        ["a", "très", "zugzwang", "100 %", "see [1]", "x\ny", "x\n\ny", "a.  b", "[%csl Ga1]"];
    let (mut record, mut random) = (read("1. e4 (1. d4) e5")?, fastrand::Rng::with_seed(3));
    for _ in 0..200 {
        let comment: Vec<_> = (0..40).map(|_| words[random.usize(..words.len())]).collect();
        record.plies_mut()[0].variations[0].plies[0].comment = comment.join(" ");
        let text = record.to_pgn()?;
        let again = read(&text)?.plies()[0].variations[0].plies[0].comment.replace(" \n", "\n");
        assert_eq!(again, comment.join(" "), "{text}");
        for line in text.lines().skip(8) {
            assert!(line.trim_end().chars().count() < 80, "{text}");
            assert!(!line.starts_with('%') && !line.starts_with("[1]") && !line.ends_with("[%csl"));
        }
    }
    Ok(())
}

#[test]
fn the_deepest_variations_and_the_longest_comments_can_be_written() -> Result<(), Error> {
    write(&read(&format!("1. e4 {}{}", "(1. d4 ".repeat(200), ")".repeat(200)))?)?;
    write(&read(&format!(
        "1. e4 {}",
        format!("{{{}}}\n", "a comment ".repeat(60_000)).repeat(2)
    ))?)?;
    Ok(())
}
