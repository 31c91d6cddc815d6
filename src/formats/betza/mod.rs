//! Betza notation with XBoard's extensions. `docs/pieces.md` is the reference.

mod directions;
mod lower;
mod shorthand;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use self::shorthand::abbreviate;
use crate::{error::Fault, rules::Capability};

/// The most bytes in a string.
const LONGEST: usize = 20_000;

/// Whose reading to follow where programs differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// A direction on `K` or `Q` picks among their eight steps: `fK` is one step.
    XBoard,
    /// A direction on `K` or `Q` applies to `W` and to `F`: `fK` is three steps. What that
    /// program passes over is left out, with a remark.
    FairyStockfish,
}

/// The capabilities that `text` stands for, each once.
pub(crate) fn parse(text: &str, dialect: Dialect) -> Result<Vec<Capability>, Fault> {
    parse_noting(text, dialect, &mut Vec::new())
}

/// The same, with `remarks` on what was passed over or may not mean what it seems to.
pub(crate) fn parse_noting(
    text: &str,
    dialect: Dialect,
    remarks: &mut Vec<Fault>,
) -> Result<Vec<Capability>, Fault> {
    if text.len() > LONGEST {
        return Err(Fault::new(0..1, format!("a Betza string has at most {LONGEST} characters")));
    }
    let mut capabilities = Vec::new();
    for term in syntax::parse(text, dialect, remarks)? {
        capabilities.extend(lower::lower(&term, dialect, remarks)?);
        if capabilities.len() > Capability::MOST {
            return Err(too_many(&term));
        }
    }
    let mut seen = std::collections::HashSet::new();
    capabilities.retain(|capability| seen.insert(capability.clone()));
    Ok(capabilities)
}

fn too_many(term: &syntax::Term) -> Fault {
    let message =
        format!("this takes the piece past the limit of {} ways to move", Capability::MOST);
    Fault::new(term.span.clone(), message)
}
