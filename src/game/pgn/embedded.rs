//! The rules of a home-made game, carried in tags.
//!
//! The standard allows a tag 255 printable characters, so the TOML is percent-encoded and cut into
//! `VariantRules1`, `VariantRules2` and so on. `VariantRules` counts them, which shows if one is lost.

use std::{collections::HashMap, iter};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::malformed;
use crate::error::Result;

pub(super) const TAG: &str = "VariantRules";
const PART_LENGTH: usize = 200;

/// What PGN gives a meaning to. Programs trim the values of tags, so `_` stands for a space.
const RESERVED: &AsciiSet = &CONTROLS
    .add(b'_')
    .add(b'%')
    .add(b'"')
    .add(b'\\')
    .add(b'[')
    .add(b']')
    .add(b'{')
    .add(b'}')
    .add(b';');

/// Whether the tag `name` is one of those that carry rules.
pub(super) fn is_tag(name: &str) -> bool {
    name.split_at_checked(TAG.len()).is_some_and(|(stem, number)| {
        stem.eq_ignore_ascii_case(TAG) && number.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// The tags that carry `toml`.
pub(super) fn tags(toml: &str) -> Vec<(String, String)> {
    let encoded = utf8_percent_encode(toml, RESERVED).to_string().replace(' ', "_");
    let parts = encoded.as_bytes().chunks(PART_LENGTH);
    let count = (TAG.to_owned(), parts.len().to_string());
    let part = |(part, number)| (format!("{TAG}{number}"), String::from_utf8_lossy(part).into());
    iter::once(count).chain(parts.zip(1..).map(part)).collect()
}

/// The TOML that `tags` carry, given that they all satisfy [`is_tag`].
pub(super) fn read(tags: &[(String, String)]) -> Result<String> {
    let parts: HashMap<_, _> =
        tags.iter().map(|(name, value)| (&name[TAG.len()..], value.trim())).collect();
    let part = |number: &str| {
        let missing = || malformed(format!("the game's rules lack the tag `{TAG}{number}`"));
        parts.get(number).copied().ok_or_else(missing)
    };
    let damaged = || malformed(format!("the rules in the `{TAG}` tags are damaged"));
    let count: usize = part("")?.parse().map_err(|_| damaged())?;
    let encoded: Result<String> = (1..=count).map(|number| part(&number.to_string())).collect();
    let encoded = encoded?.replace('_', " ");
    Ok(percent_decode_str(&encoded).decode_utf8().map_err(|_| damaged())?.into_owned())
}
