//! Builds a file with `toml_edit`, laid out as a person would write it.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Key, Value};

use super::vocabulary::name_of;

/// Lists, tables and texts longer than this are broken into lines.
const WIDTH: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Item(Value);

#[derive(Clone, Debug, Default)]
pub(super) struct Table(InlineTable);

impl Table {
    pub fn set(&mut self, key: &str, item: impl Into<Item>) {
        self.0.insert(key, item.into().0);
    }

    pub fn set_if(&mut self, condition: bool, key: &str, item: impl Into<Item>) {
        if condition {
            self.set(key, item);
        }
    }

    pub fn set_some(&mut self, key: &str, item: Option<impl Into<Item>>) {
        item.into_iter().for_each(|item| self.set(key, item));
    }

    /// Sets the name of `value`, unless it is the first of `choices`, which goes without saying.
    pub fn choice<T: PartialEq>(&mut self, key: &str, choices: &[(&'static str, T)], value: T) {
        self.set_if(value != choices[0].1, key, name_of(choices, value));
    }

    /// Sets a flag that is off unless it is given.
    pub fn flag(&mut self, key: &str, value: bool) {
        self.set_if(value, key, true);
    }

    pub fn followed_by(mut self, other: &Self) -> Self {
        self.0.extend(other.0.clone());
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Two tables are equal if they are written alike.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}

impl Item {
    /// A list, or its only item.
    pub fn one_or_list(mut items: Vec<Self>) -> Self {
        if items.len() == 1 { items.remove(0) } else { items.into() }
    }
}

macro_rules! item_from {
    ($($source:ty => $value:ty),*) => {$(
        impl From<$source> for Item {
            fn from(value: $source) -> Self {
                Self(<$value>::from(value).into())
            }
        }
    )*};
}

item_from!(&str => String, String => String, bool => bool, i8 => i64, u8 => i64, u32 => i64);

impl From<Vec<Item>> for Item {
    fn from(items: Vec<Item>) -> Self {
        Self(items.into_iter().map(|item| item.0).collect())
    }
}

impl From<Table> for Item {
    fn from(table: Table) -> Self {
        Self(table.0.into())
    }
}

/// A file being written, top to bottom.
pub(super) struct Document(DocumentMut);

impl Document {
    pub fn new(top: Table) -> Self {
        Self(lines(top.0, 0).into())
    }

    /// Adds `[name]`.
    pub fn section(&mut self, name: &str, table: Table) {
        self.0.insert(name, lines(table.0, 0).into());
    }

    /// Adds one `[[name]]` for each of `tables`.
    pub fn sections(&mut self, name: &str, tables: Vec<Table>) {
        let tables: ArrayOfTables = tables.into_iter().map(|table| lines(table.0, 0)).collect();
        self.0.insert(name, tables.into());
    }

    /// Adds `[name]` if the game has `rule`, even if there is nothing more to say of it.
    pub fn family<T>(&mut self, name: &str, rule: Option<&T>, write: impl FnOnce(&T, &mut Table)) {
        if let Some(rule) = rule {
            let mut table = Table::default();
            write(rule, &mut table);
            self.section(name, table);
        }
    }

    pub fn finish(self) -> String {
        self.0.to_string()
    }
}

/// `table` with a line for each key, or several for a long value. The keys begin at `column`.
fn lines(table: InlineTable, column: usize) -> toml_edit::Table {
    let mut lines = toml_edit::Table::new();
    for (key, value) in table {
        let key_end = column + Key::new(&key).display_repr().len();
        let fits = key_end + " = ".len() + value.to_string().len() <= WIDTH;
        let item = match value {
            Value::Array(items) if !fits => one_to_a_line(items).into(),
            Value::InlineTable(inner) if !fits => {
                let mut dotted = self::lines(inner, key_end + ".".len());
                dotted.set_dotted(true);
                dotted.into()
            }
            value if !fits => value.as_str().and_then(wrapped).unwrap_or(value).into(),
            value => value.into(),
        };
        lines.insert(&key, item);
    }
    lines
}

fn one_to_a_line(mut items: Array) -> Array {
    items.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
    items.set_trailing_comma(true);
    items.set_trailing("\n");
    items
}

/// Sentences with a line-ending backslash wherever they must break, unless they need escapes.
fn wrapped(text: &str) -> Option<Value> {
    let (mut lines, mut width) = (String::new(), 0);
    for word in text.split_inclusive(' ') {
        if width + word.len() >= WIDTH && !word.starts_with(' ') {
            lines += "\\\n";
            width = 0;
        }
        lines += word;
        width += word.len();
    }
    let mut value: Value = format!("\"\"\"\n{lines}\"\"\"").parse().ok()?;
    value.decor_mut().clear();
    (text.contains(". ") && value.as_str() == Some(text)).then_some(value)
}
