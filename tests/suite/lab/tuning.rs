//! `rutland tune`, and the options that a tuner sets.

use rutland::{Error, lab::Spsa};

use crate::desk::Desk;

const TUNING: &[u8] = include_bytes!("../../fixtures/formats/tuning-1.json");

#[test]
fn a_tuning_goes_on_from_its_file() -> Result<(), Error> {
    let desk = Desk::new("tune");
    desk.write("tuning.json", TUNING);
    let said =
        desk.run("tune gardner minishogi --nodes 50 --games 12 --threads 2 --out tuning.json");
    assert!(
        said.starts_with("tuning.json: 12 of 12 games") && said.contains("razor_margin"),
        "{said}"
    );
    assert_eq!(Spsa::from_json("sample", TUNING)?.games(), 8);
    assert_eq!(Spsa::from_json("saved", desk.read("tuning.json").as_bytes())?.games(), 12);

    desk.write("notes.json", "{}");
    desk.refuses("tune gardner --out notes.json", "is not a tuning");
    Ok(())
}

#[test]
fn the_engine_takes_each_number_that_openbench_is_given() {
    let desk = Desk::new("tunables");
    let list = desk.run("tune --openbench");
    let search = |column: usize| {
        let fields = list.lines().map(|line| line.split(", ").collect::<Vec<_>>());
        let options = fields.map(|it| format!("setoption name {} value {}\n", it[0], it[column]));
        let said =
            desk.feed("", &format!("uci\n{}go depth 6\n", options.collect::<String>())).stdout;
        let said = String::from_utf8(said).unwrap();
        assert!(!said.contains("no option") && !said.contains("is a number from"), "{said}");
        said.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let [usual, least, most] = [2, 3, 4].map(search);
    assert!(usual != least && usual != most);
}
