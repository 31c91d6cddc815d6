//! The PGN file of a match.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use rutland::{Score, Side, pgn::Record};

use super::{
    player::{Offence, Reply},
    referee::Ending,
    schedule::{Finished, Schedule},
};
use crate::{
    failure::{Failure, Result},
    wording,
};

pub struct Archive {
    path: PathBuf,
    file: File,
}

impl Archive {
    /// What the file already holds is kept.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        Ok(Self { path: path.into(), file: file.map_err(|error| unwritable(path, &error))? })
    }

    pub fn add(&mut self, finished: &Finished, schedule: &Schedule) -> Result {
        let text = record(finished, schedule)?.to_pgn()?;
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(&self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {error}", path.display()))
}

fn record(finished: &Finished, schedule: &Schedule) -> Result<Record> {
    let Finished { board, ending, .. } = finished;
    let mut record = Record::new(&board.game);
    let [white, black] =
        [Side::White, Side::Black].map(|side| &schedule.entrants[finished.entrant(side)]);
    let (termination, explanation) = explain(ending);
    record.set_tag("Event", "Engine match")?;
    record.set_tag("Date", today())?;
    record.set_tag("Round", finished.number().to_string())?;
    record.set_tag("White", &white.name)?;
    record.set_tag("Black", &black.name)?;
    let result = match ending.winner() {
        Some(Side::White) => "1-0",
        Some(Side::Black) => "0-1",
        None => "1/2-1/2",
    };
    record.set_tag("Result", result)?;
    record.set_tag("Termination", termination)?;
    let clocks =
        [white, black].map(|entrant| entrant.pace.tc.map_or("-".to_owned(), |tc| tc.to_string()));
    if clocks[0] == clocks[1] {
        record.set_tag("TimeControl", &clocks[0])?;
    } else {
        record.set_tag("WhiteTimeControl", &clocks[0])?;
        record.set_tag("BlackTimeControl", &clocks[1])?;
    }

    let opening_length = record.plies().len() - board.turns.len();
    let (opening, played) = record.plies_mut().split_at_mut(opening_length);
    opening.iter_mut().for_each(|ply| ply.comment = "book".to_owned());
    for (ply, turn) in played.iter_mut().zip(&board.turns) {
        (ply.comment, ply.clock) = (remark(&turn.reply), turn.clock);
    }
    match record.plies_mut().last_mut() {
        Some(last) => last.comment += &format!(", {explanation}"),
        None => record.set_comment(explanation),
    }
    Ok(record)
}

/// The standard's word for an ending, and a sentence.
fn explain(ending: &Ending) -> (&'static str, String) {
    match ending {
        Ending::Rules(outcome) => ("normal", wording::outcome(*outcome)),
        Ending::MoveCap => ("adjudication", "Draw: too many moves".to_owned()),
        Ending::Scores(None) => ("adjudication", "Draw: both engines say so".to_owned()),
        Ending::Scores(Some(side)) => ("adjudication", format!("{side} wins: both engines say so")),
        Ending::Forfeit { side, offence, detail } => {
            let termination = match offence {
                Offence::Crash | Offence::Hang => "abandoned",
                Offence::Time => "time forfeit",
                Offence::IllegalMove => "rules infraction",
            };
            (termination, format!("{side} {detail}"))
        }
    }
}

/// `+0.35/12 0.081s`, as other match runners write it.
fn remark(reply: &Reply) -> String {
    let time = format!("{:.3}s", reply.time.as_secs_f64());
    let score = match reply.score {
        Some(Score::Centipawns(centipawns)) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Some(Score::Mate(moves @ 1..)) => format!("+M{moves}"),
        Some(Score::Mate(moves)) => format!("-M{}", moves.unsigned_abs()),
        None => return time,
    };
    format!("{score}/{} {time}", reply.depth.unwrap_or(0))
}

fn today() -> String {
    date(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60))
}

/// The date `days` after the start of 1970.
fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970, 1);
    loop {
        let length = match month {
            2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_follow_the_calendar() {
        assert_eq!(
            [0, 11_016, 20_453].map(super::date),
            ["1970.01.01", "2000.02.29", "2025.12.31"]
        );
    }
}
