//! Keys that the format does not have. Fairy-Stockfish passes over them all, but a game must not be
//! played without a rule that its author wrote down.

/// Keys that serve Fairy-Stockfish's own evaluation and GUIs, and have no bearing on the rules.
pub(super) const IDLE_KEYS: [&str; 5] =
    ["pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg", "nnueAlias"];

/// The words of which forks and older releases make the names of their rules.
const RULE_WORDS: &str = "bare blast capture captures castling changing check checked checking \
    checkmate checks connect connection cylindrical destruct drop drops duck extinction flag fold \
    freeze gates gating general hex hop illegal insert hostage jump laser liberty mate mobility morph \
    multimove multimoves orientation pass passant petrify points potion potions promoted promotion \
    pulling push pushing region removal repetition rotate rotation royal rule stacked stalemate step \
    steps surround swap toroidal trap type types wall walling";

/// Whether `key` is meant as a rule: one of `known` misspelt, or a fork's.
pub(super) fn is_rule(key: &str, known: &[String]) -> bool {
    const LONGEST_KEY: usize = 80;
    if key.len() > LONGEST_KEY {
        return false;
    }
    let plain = key.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let is_near = |name: &str| {
        let slack = (plain.len() + 1) / 3;
        name.len().abs_diff(plain.len()) <= slack
            && strsim::osa_distance(&plain, &name.to_lowercase()) <= slack
    };
    let is_rule_word = |word: &String| RULE_WORDS.split(' ').any(|known| known == word);
    !IDLE_KEYS.into_iter().any(is_near)
        && (known.iter().any(|name| is_near(name)) || words(key).iter().any(is_rule_word))
}

/// The words of a key in camel case, in lower case.
fn words(key: &str) -> Vec<String> {
    let (mut spaced, mut follows_small) = (String::new(), false);
    for character in key.chars() {
        spaced.extend((follows_small && character.is_uppercase()).then_some(' '));
        spaced.push(character.to_ascii_lowercase());
        follows_small = character.is_lowercase();
    }
    spaced.split(|c: char| !c.is_alphabetic()).map(str::to_owned).collect()
}
