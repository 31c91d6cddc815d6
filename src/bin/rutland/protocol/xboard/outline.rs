//! A game's rules file, from which we tell what XBoard needs to know.

use rutland::Rules;
use toml::de::{DeTable, DeValue};

/// A value of the file, or the lack of one.
#[derive(Clone, Copy)]
pub struct Entry<'f>(Option<&'f DeValue<'f>>);

/// Calls `read` with the whole file.
pub fn with_file<T>(rules: &Rules, read: impl FnOnce(Entry) -> T) -> T {
    let text = rules.to_toml();
    let file = DeTable::parse(&text).expect("the library writes TOML").into_inner();
    read(Entry(Some(&DeValue::Table(file))))
}

impl<'f> Entry<'f> {
    pub fn get(self, key: &str) -> Self {
        Self(self.0.and_then(|table| table.get(key)).map(|value| value.get_ref()))
    }

    /// Whether `key` has a value other than `false`.
    pub fn has(self, key: &str) -> bool {
        self.get(key).0.is_some_and(|value| value.as_bool() != Some(false))
    }

    pub fn text(self) -> Option<&'f str> {
        self.0?.as_str()
    }

    pub fn digits(self) -> Option<&'f str> {
        Some(self.0?.as_integer()?.as_str())
    }

    /// The entries of a list, for which one entry alone may stand.
    pub fn items(self) -> Vec<Self> {
        match self.0 {
            Some(DeValue::Array(list)) => {
                list.iter().map(|item| Self(Some(item.get_ref()))).collect()
            }
            Some(_) => vec![self],
            None => Vec::new(),
        }
    }
}
