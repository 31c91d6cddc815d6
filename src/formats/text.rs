//! Turns a file, however it was saved, into clean text.

use crate::error::{Error, Result, Source};

/// The most bytes of a TOML file or a script, whose syntax tree can take 250 times as many.
pub(crate) const ONE_GAME: usize = 512 << 10;
/// The most bytes of an `.ini` file.
pub(crate) const MANY_GAMES: usize = 4 << 20;

/// Decodes a rules file of at most `most` bytes.
pub(crate) fn read(name: &str, bytes: &[u8], most: usize) -> Result<Source> {
    if bytes.len() > most {
        let size = most >> 10;
        return Err(Error::rules(format!("{name} is larger than the {size} KB allowed for it")));
    }
    decode(name, bytes)
}

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte order mark and makes every line end in LF.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => Some(str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes), str::to_owned)),
    };
    let text = text
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| Error::rules(format!("{name} is not a text file")))?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(Source::new(name, text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, rest) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok().filter(|_| rest.is_empty())
}

fn windows_1252(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = |byte: u8| FROM_0X80.chars().nth(byte.checked_sub(0x80)?.into());
    bytes.iter().map(|&byte| special(byte).unwrap_or(char::from(byte))).collect()
}

/// Whether `name` is fit to be a game's, in any format.
pub(crate) fn is_one_word(name: &str) -> bool {
    !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c.is_control())
}

/// `title` in lower case, with each run of other characters than letters and digits as one hyphen.
pub(crate) fn name_from_title(title: &str) -> String {
    let words: Vec<_> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "custom".to_owned() } else { words.join("-").to_lowercase() }
}

/// Advice for a character that a word processor puts in place of the one that was typed.
pub(crate) fn typographic_help(character: char) -> Option<String> {
    let (name, plain) = match character {
        '“' | '”' | '„' => ("a curly quote", '"'),
        '‘' | '’' => ("a curly quote", '\''),
        '–' | '—' | '−' => ("a typographic dash", '-'),
        _ => return None,
    };
    Some(format!("`{character}` is {name}; type a plain `{plain}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() -> Result<()> {
        let units = || "\u{feff}é’\r\nb".encode_utf16();
        let files = [
            "\u{feff}é’\r\nb".as_bytes().to_vec(),
            "é’\rb".as_bytes().to_vec(),
            b"\xe9\x92\nb".to_vec(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
            units().skip(1).flat_map(u16::to_le_bytes).collect(),
        ];
        for bytes in files {
            assert_eq!(decode("file", &bytes)?.text, "é’\nb");
        }
        Ok(())
    }

    #[test]
    fn a_binary_file_is_refused() {
        let error = decode("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\r").unwrap_err();
        assert_eq!(error.message(), "a.png is not a text file");
    }
}
