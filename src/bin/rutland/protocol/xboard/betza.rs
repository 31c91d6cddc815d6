//! A piece's moves in XBoard's Betza notation.
//!
//! What that cannot say is left out, and then only `highlight` knows the whole rule.

use rutland::Square;

use super::outline::Entry;

/// The moves of `piece`, which is an entry of `file`.
pub fn of(piece: Entry, file: Entry) -> String {
    let mut terms: Vec<_> = piece.get("moves").items().into_iter().flat_map(terms).collect();
    if piece.has("en_passant") {
        terms.iter_mut().for_each(|term| *term = term.replace('c', "ce"));
    }
    if piece.has("royal") {
        terms.extend(castlings(file));
    }
    terms.iter().fold(String::new(), |text, term| {
        // A doubled letter would read as a rider; `mc` parts the two and changes nothing.
        let gap = if text.ends_with(&term[..1]) { "mc" } else { "" };
        text + gap + term
    })
}

/// Whether two strings have the same terms.
pub fn is_same(left: &str, right: &str) -> bool {
    let sorted = |betza| {
        let mut terms: Vec<_> = split(betza).collect();
        terms.sort_unstable();
        terms
    };
    sorted(left) == sorted(right)
}

/// The terms of one entry of `moves`.
fn terms(way: Entry) -> Vec<String> {
    // XBoard has no regions, but a quiet move from a region is as a rule a piece's first.
    let limited =
        |term: String| match way.has("first_move") || way.has("from") && term.contains('m') {
            true => format!("i{term}"),
            false => term,
        };
    if let Some(betza) = way.text().or(way.get("betza").text()) {
        return split(betza).map(limited).collect();
    }
    let steps: Vec<_> = way.get("step").items().into_iter().filter_map(Entry::text).collect();
    let atom = match steps[..] {
        ["forward"] => "W",
        ["forward-right", "forward-left"] | ["forward-left", "forward-right"] => "F",
        _ => return Vec::new(),
    };
    let is_push = way.get("capture").text() == Some("never") && !way.has("via");
    let reach = way.get("max").digits().filter(|_| is_push);
    reach.map(|reach| limited(format!("fm{atom}{reach}"))).into_iter().collect()
}

/// Each term is modifiers, an atom and a range.
fn split(betza: &str) -> impl Iterator<Item = String> {
    let continues = |&left: &u8, &right: &u8| {
        left.is_ascii_lowercase() || left == right || right.is_ascii_digit()
    };
    let terms = betza.as_bytes().chunk_by(continues).filter(|term| term[0] != b' ');
    terms.map(|term| String::from_utf8_lossy(term).into_owned())
}

/// A term for each distance that the king can castle.
fn castlings(file: Entry) -> Vec<String> {
    let term = |castling: Entry| {
        let (from, to) = castling.get("king").text()?.split_once('-')?;
        let [from, to] = [from, to].map(|square| square.parse().ok().map(Square::file));
        Some(format!("isO{}", from?.abs_diff(to?)))
    };
    let mut terms: Vec<_> = file.get("castling").items().into_iter().filter_map(term).collect();
    terms.sort_unstable();
    terms.dedup();
    terms
}
