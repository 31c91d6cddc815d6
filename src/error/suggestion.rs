//! What a misspelt word may have meant.

pub(super) fn suggestion<S: AsRef<str>>(
    word: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    const LONGEST_WORD: usize = 80;
    const LONGEST_LIST: usize = 16;

    let known: Vec<S> = known.into_iter().collect();
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let nearest = known
        .iter()
        .map(|name| (strsim::osa_distance(&word, &name.as_ref().to_lowercase()), name.as_ref()))
        .filter(|(distance, _)| *distance <= (word.len() + 1) / 3)
        .min_by_key(|(distance, _)| *distance);
    match nearest {
        Some((_, name)) => Some(format!("did you mean `{name}`?")),
        None if known.is_empty() || known.len() > LONGEST_LIST => None,
        None => {
            let names: Vec<_> = known.iter().map(|name| format!("`{}`", name.as_ref())).collect();
            Some(format!("the choices are {}", names.join(", ")))
        }
    }
}
