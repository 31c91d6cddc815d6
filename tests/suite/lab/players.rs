//! Matches between players in this process.

use std::time::Duration;

use rutland::{
    Engine, Error, Game, Limits, Move, Rules, Side,
    lab::{
        Budget, EnginePlayer, Fault, Match, MoveRequest, Offence, Openings, Participant, Player,
        Reply, TimeControl,
    },
};

/// It plays `chosen` or else the first legal move, and says that it took a second.
struct Plodder {
    chosen: Option<Move>,
}

impl Player for Plodder {
    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        let mut reply = Reply::new(self.chosen.or(request.game().legal_moves().next()).unwrap());
        reply.time = Some(Duration::from_secs(1));
        Ok(reply)
    }
}

fn plodder(chosen: Option<Move>) -> Participant<'static> {
    Participant::new("Plodder", move |_| Ok(Plodder { chosen }))
}

#[test]
fn the_engine_beats_a_player_of_ones_own() -> Result<(), Error> {
    let engine = Participant::new("Engine", |_| {
        Ok(EnginePlayer::new(Engine::new(), Limits::new().depth(4)))
    });
    let contest = Match::new(engine, plodder(None), [Openings::new(&Rules::builtin("gardner")?)]);
    let mut records = Vec::new();
    let report =
        contest.play(&Budget::new().games(3).seed(1), |game, _| records.push(game.record()));
    assert!(report.is_complete() && report.tally().wins() == 4, "{report}");
    let second = records.swap_remove(1)?;
    assert_eq!((second.tag("Black"), second.tag("Result")), (Some("Engine"), Some("0-1")));
    Ok(())
}

#[test]
fn the_referee_keeps_the_clocks_and_the_rules() -> Result<(), Error> {
    let start = Game::builtin("chess")?;
    let clock = TimeControl::new(Duration::from_millis(2_500), Duration::ZERO);
    for (offender, margin, offence, plies) in [
        (plodder(None).time_control(clock), 0, Offence::Time, 4),
        (plodder(None).time_control(clock), 600, Offence::Time, 6),
        (plodder(Some(start.parse_move("e4")?)), 0, Offence::IllegalMove, 2),
    ] {
        let openings = Openings::new(start.rules()).random_plies(0);
        let contest = Match::new(offender, plodder(None), [openings]);
        let mut endings = Vec::new();
        contest.margin(Duration::from_millis(margin)).play(&Budget::new().games(2), |game, _| {
            endings.extend(game.forfeit().map(|it| (it.0, it.1, game.game().history().len())));
        });
        assert_eq!(endings[0], (Side::White, offence, plies));
    }
    Ok(())
}

#[test]
fn an_opening_must_be_legal_in_its_match_and_leave_a_game() -> Result<(), Error> {
    let mut openings = Openings::new(&Rules::builtin("chess")?);
    let other = Rules::from_toml("format = 1\nextends = 'chess'\npieces.Q.moves = 'QN'")?;
    for (line, is_taken) in [("e4 e5", true), ("Qc3", false), ("f3 e5 g4 Qh4", false)] {
        let mut game = Game::new(&other);
        game.play_line(line)?;
        assert_eq!(openings.add(&game).is_ok(), is_taken, "{line}");
    }
    assert_eq!(openings.book_size(), 1);
    Ok(())
}
