//! A TOML text, changed in place: every byte that an edit is not about stays as it was typed.
//!
//! `toml_edit` finds the places. Printing its tree again would gather dotted keys, so the new text
//! is spliced in at those places instead.

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Key, Table, Value};

/// The keys from the top down to an item. Within an array of tables, a key is an index.
pub type Path<'p> = &'p [&'p str];

/// Always well-formed.
#[derive(Clone)]
pub struct Text(Document<String>);

impl Text {
    pub fn parse(text: &str) -> Option<Self> {
        Document::parse(text.to_owned()).ok().map(Self)
    }

    pub fn as_str(&self) -> &str {
        self.0.raw()
    }

    pub fn get(&self, path: Path) -> Option<&Item> {
        path.iter().try_fold(self.0.as_item(), |item, key| child(item, key))
    }

    pub fn string(&self, path: Path) -> Option<&str> {
        self.get(path)?.as_str()
    }

    /// The value at `path` as it is written.
    pub fn written(&self, path: Path) -> Option<&str> {
        Some(&self.as_str()[self.get(path)?.as_value()?.span()?])
    }

    /// Whether this text overrides what a game that it extends has at `path`.
    pub fn hides(&self, path: Path) -> bool {
        let is_plain = |length| self.get(&path[..length]).is_some_and(|it| !it.is_table_like());
        self.get(path).is_some() || (1..path.len()).any(is_plain)
    }

    /// Everything that is not a table, with its path, as it could be written after a key.
    pub fn leaves(&self) -> Vec<(Vec<String>, String)> {
        fn gather(item: &Item, path: Vec<String>, leaves: &mut Vec<(Vec<String>, String)>) {
            if let Some(table) = item.as_table_like() {
                for (key, item) in table.iter() {
                    gather(item, [&path[..], &[key.to_owned()]].concat(), leaves);
                }
            } else if let Ok(value) = item.clone().into_value() {
                leaves.push((path, value.decorated("", "").to_string()));
            }
        }
        let mut leaves = Vec::new();
        gather(DocumentMut::as_item(&self.0.clone().into_mut()), Vec::new(), &mut leaves);
        leaves
    }

    /// Gives `path` the `value`, which is TOML. A new key goes after the last of its table.
    pub fn set(&mut self, path: Path, value: &str) {
        if let Some(span) = self.get(path).and_then(Item::as_value).and_then(Value::span) {
            return self.splice(vec![(span, value.to_owned())]);
        }
        let (depth, home) = (0..path.len())
            .rev()
            .find_map(|depth| Some((depth, self.get(&path[..depth]).filter(|it| takes_keys(it))?)))
            .unwrap_or((0, self.0.as_item()));
        let key = |at: usize| {
            let known = self.get(&path[..at]).and_then(|table| entry(table, path[at]));
            Key::new(known.map_or(path[at], |(spelling, _)| spelling)).to_string()
        };
        let keys: Vec<_> = (depth..path.len()).map(key).collect();
        let entry = format!("{} = {value}", keys.join("."));
        let (at, text) = match home {
            Item::Table(table) => (self.line_end(end_of(table)), format!("\n{entry}")),
            _ => {
                let comma =
                    if home.as_table_like().is_some_and(|it| it.is_empty()) { "" } else { "," };
                (home.span().unwrap_or_default().start + 1, format!(" {entry}{comma}"))
            }
        };
        self.splice(vec![(at..at, text)]);
    }

    pub fn set_string(&mut self, path: Path, string: &str) {
        if self.string(path) != Some(string) {
            self.set(path, &quoted(string));
        }
    }

    /// Takes out a key that starts its line, or a table with its header. Comments stay.
    pub fn remove(&mut self, path: Path) {
        let (text, mut cuts) = (self.as_str(), Vec::new());
        let mut cut = |span: Range<usize>| {
            let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
            let rest = text[span.end..].trim_start_matches([' ', '\t']);
            let end = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
            cuts.push((start..end, String::new()));
        };
        match self.get(path) {
            Some(Item::Table(table)) => {
                if let Some(start) = table.span().filter(|_| !table.is_dotted()).map(|it| it.start)
                {
                    let header = text[start..].split(['#', '\n']).next().unwrap_or_default();
                    cut(start..start + header.len());
                }
                table.get_values().iter().filter_map(|(_, value)| value.span()).for_each(cut);
            }
            Some(item) => item.span().into_iter().for_each(cut),
            None => {}
        }
        // A blank line that stood before what is gone would now be one too many.
        if let (Some((first, _)), Some((last, _))) = (cuts.first().cloned(), cuts.last().cloned())
            && text[..first.start].ends_with("\n\n")
            && text[first.start..last.end].find('#').is_none()
            && text[last.end..].chars().next().is_none_or(|next| next == '\n')
        {
            cuts.push((first.start - 1..first.start, String::new()));
        }
        self.splice(cuts);
    }

    /// Adds `section`, which starts with its header, at the end.
    pub fn append(&mut self, section: &str) {
        let end = self.as_str().trim_end().len()..self.as_str().len();
        self.splice(vec![(end, format!("\n\n{section}"))]);
    }

    /// Replaces each string for which `change`, given the key that it stands under, has another.
    pub fn change_strings(&mut self, change: &dyn Fn(&str, &str) -> Option<String>) {
        let mut changes = Vec::new();
        let mut left = vec![(String::new(), self.0.as_item().clone())];
        while let Some((key, item)) = left.pop() {
            if let (Some(old), Some(span)) = (item.as_str(), item.span()) {
                let new = change(&key, old).filter(|new| new != old);
                changes.extend(new.map(|new| (span, quoted(&new))));
            } else if let Some(table) = item.as_table_like() {
                left.extend(table.iter().map(|(key, item)| (key.to_lowercase(), item.clone())));
            } else {
                left.extend((0..).map_while(|index| Some((key.clone(), item.get(index)?.clone()))));
            }
        }
        self.splice(changes);
    }

    fn line_end(&self, from: usize) -> usize {
        self.as_str()[from..].find('\n').map_or(self.as_str().len(), |length| from + length)
    }

    fn splice(&mut self, mut changes: Vec<(Range<usize>, String)>) {
        changes.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in changes {
            text.extend([&self.as_str()[done..span.start], &new]);
            done = span.end;
        }
        text += &self.as_str()[done..];
        *self = Self::parse(&text).expect("an edit keeps the text well-formed");
    }
}

/// `string` as a value on one line.
pub fn quoted(string: &str) -> String {
    Value::from(string).to_string()
}

fn child<'i>(item: &'i Item, key: &str) -> Option<&'i Item> {
    entry(item, key).map(|(_, child)| child).or_else(|| item.get(key.parse::<usize>().ok()?))
}

/// Keys are read in any letter case.
fn entry<'i>(table: &'i Item, key: &str) -> Option<(&'i str, &'i Item)> {
    table.as_table_like()?.iter().find(|(own, _)| own.trim().eq_ignore_ascii_case(key))
}

/// Whether `item` is written with a header or with braces, and not just implied by longer keys.
fn takes_keys(item: &Item) -> bool {
    item.as_table_like().is_some_and(|table| !table.is_dotted())
        && !item.as_table().is_some_and(Table::is_implicit)
}

/// A place on the last line of the table's own keys.
fn end_of(table: &Table) -> usize {
    let ends = table.get_values().into_iter().filter_map(|(_, value)| Some(value.span()?.end));
    ends.max().unwrap_or(table.span().unwrap_or_default().start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, edit: impl FnOnce(&mut Text)) -> String {
        let mut text = Text::parse(text).unwrap();
        edit(&mut text);
        text.as_str().to_owned()
    }

    #[test]
    fn a_key_is_set_wherever_and_however_its_table_is_written() {
        for (before, after) in [
            ("A.x = 1\nz = 2\nA.B.c = 3 # old\n", "A.x = 1\nz = 2\nA.B.c = 9 # old\n"),
            ("A.x = 1\nz = 2 # last", "A.x = 1\nz = 2 # last\nA.b.c = 9"),
            ("z = 2\n[a] # empty\n\n[q]\n", "z = 2\n[a] # empty\nb.c = 9\n\n[q]\n"),
            ("z = 2\n[a.x]\ny = 1\n", "z = 2\na.b.c = 9\n[a.x]\ny = 1\n"),
            ("a = { b = { d = 1 } }", "a = { b = { c = 9, d = 1 } }"),
            ("a = {}", "a = { b.c = 9}"),
        ] {
            assert_eq!(edited(before, |text| text.set(&["a", "b", "c"], "9")), after);
        }
    }

    #[test]
    fn a_table_goes_and_its_comments_stay() {
        let text = "z = 1\n\n[[t]]\na = 1\n\n# above\n[[t]] # beside\na = [\n2]\n\n[u]\n";
        assert_eq!(
            edited(text, |text| text.remove(&["t", "1"])),
            "z = 1\n\n[[t]]\na = 1\n\n# above\n# beside\n\n[u]\n"
        );
        assert_eq!(
            edited(text, |text| text.remove(&["t", "0"])),
            text.replace("[[t]]\na = 1\n\n", "")
        );
    }
}
