use super::*;
use crate::{Control, Engine, Game, lab::SelfPlay};

const GAMES: &[u8] = include_bytes!("../../../../tests/fixtures/formats/gardner-games.txt");

fn sample_games(_: usize) -> Result<Shard, Error> {
    Shard::parse("games", GAMES)
}

/// A fit to twenty copies of the sample games, in groups of so many bytes.
fn new_fit(design: Design, group_bytes: usize) -> Result<Fit, Error> {
    let rules = sample_games(0)?.rules()?;
    let harvester =
        Harvester { teacher: blank_network(&rules), rules, stands_alone: design.stands_alone };
    let course =
        Course::new(harvester, (20, &sample_games), group_bytes, &Budget::new().workers(1))?;
    Ok(Fit::of(course, design))
}

#[test]
fn a_fit_that_is_resumed_ends_as_one_that_is_not() -> Result<(), Error> {
    let new = || new_fit(Design::alone(32)?.lessons(500), 5_000);
    let ([mut whole, mut halted, mut resumed], control) =
        ([new()?, new()?, new()?], Control::new());
    whole.run_on(&sample_games, &Budget::new(), &mut |_| {})?;
    halted.run_on(&sample_games, &Budget::new().control(&control), &mut |share| {
        if share > 0.5 {
            control.stop();
        }
    })?;
    resumed.resume(&halted.checkpoint());
    assert!(resumed.step > 0 && !resumed.is_done());
    resumed.run_on(&sample_games, &Budget::new(), &mut |_| {})?;
    assert!(resumed.learners == whole.learners);
    Ok(())
}

#[test]
fn a_fit_is_the_same_on_any_number_of_threads() -> Result<(), Error> {
    let learners = |threads| {
        let mut fit = new_fit(Design::alone(64)?.lessons(5_000), GROUP_BYTES)?;
        fit.batch = 4 * PART;
        fit.units = fit.units.drain(..2).map(|(unit, _)| unit).zip([1, 2]).collect();
        fit.run_on(&sample_games, &Budget::new().threads(threads), &mut |_| {})?;
        Ok::<_, Error>(fit.learners)
    };
    assert!(learners(1)? == learners(3)?);
    Ok(())
}

#[test]
fn games_beyond_the_memory_are_all_seen_a_few_at_a_time() -> Result<(), Error> {
    let [whole, tight] = [GROUP_BYTES, 1].map(|bytes| new_fit(Design::like(None), bytes));
    let sizes = |fit: Fit| fit.units.iter().map(|(unit, _)| unit.size()).collect::<Vec<_>>();
    let (whole, tight) = (sizes(whole?), sizes(tight?));
    assert_eq!(tight.iter().sum::<usize>(), whole.iter().sum::<usize>());
    assert!(tight.iter().all(|&size| 20 * size == whole[0]));
    Ok(())
}

#[test]
fn lessons_teach_a_network_what_the_pieces_are_worth() -> Result<(), Error> {
    let (rules, budget) = (Rules::builtin("gardner")?, Budget::new().games(30).seed(1));
    let shard = SelfPlay::new(&rules).nodes(20).play(&budget, |_| {});
    let (design, read) = (Design::alone(32)?.lessons(40_000), |_| Ok::<_, Error>(shard.clone()));
    let mut fit = StreamingFit::new(&rules, None, design, 1, read, &budget)?;
    fit.run(&budget, |_| {})?;
    let mut engine = Engine::untrained();
    engine.set_networks([Network::from_bytes(&fit.network().to_bytes())?]);
    let mut score =
        |black| {
            Ok::<_, Error>(engine.evaluate(&Game::from_fen(
                &rules,
                &format!("{black}/ppppp/5/PPPPP/RNBQK w - - 0 1"),
            )?))
        };
    let [level, knight, queen] = [score("rnbqk")?, score("r1bqk")?, score("rnb1k")?];
    assert!(level + 100 < knight && knight + 100 < queen, "{level}, {knight}, {queen}");
    Ok(())
}

#[test]
fn a_network_that_is_widened_starts_as_it_was() -> Result<(), Error> {
    let (rules, mut narrow) =
        (sample_games(0)?.rules()?, new_fit(Design::alone(32)?.lessons(500), GROUP_BYTES)?);
    narrow.run_on(&sample_games, &Budget::new(), &mut |_| {})?;
    let wide = Fit::prepare(
        &rules,
        Some(&narrow.network()),
        Design::alone(96)?,
        (1, &sample_games),
        &Budget::new(),
    )?;
    let [before, after] = [&narrow, &wide].map(|fit| {
        let mut engine = Engine::untrained();
        engine.set_networks([fit.network()]);
        Game::from_fen(&rules, "r1b1k/pp1pp/2p2/PPPPP/RNBQK w - - 0 1")
            .map(|game| engine.evaluate(&game))
    });
    assert_eq!((before?, Design::like(Some(&wide.network())).lanes), (after?, 96));
    Ok(())
}
