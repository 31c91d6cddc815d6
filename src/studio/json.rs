//! Requests from JSON, and replies to it.

use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned};

use super::{Answer, Refusal};

pub fn read<T: DeserializeOwned>(request: &[u8]) -> Answer<T> {
    serde_json::from_slice(request).map_err(malformed)
}

fn malformed(error: serde_json::Error) -> Refusal {
    Refusal::new(format!("the page sent a request that cannot be read: {error}"))
        .with_help("reload it, since it may be that of another version")
}

pub fn write<T: Serialize>(reply: &T) -> String {
    serde_json::to_string(reply).expect("a reply is plain data")
}

/// An object that keeps the order of its keys.
pub struct InOrder<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for InOrder<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<crate::Side> for Side {
    fn from(side: crate::Side) -> Self {
        match side {
            crate::Side::White => Self::White,
            crate::Side::Black => Self::Black,
        }
    }
}

impl From<Side> for crate::Side {
    fn from(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BySide<T> {
    white: T,
    black: T,
}

impl<T> BySide<T> {
    pub fn from_fn(value: impl Fn(crate::Side) -> T) -> Self {
        Self { white: value(crate::Side::White), black: value(crate::Side::Black) }
    }
}
