//! What the fuzz targets do with their input. Any panic, hang or broken round trip is a finding.

pub mod clients;
pub mod files;
pub mod notation;

// The protocols live in the binary, so their modules are compiled here too.
#[path = "../../src/bin/rutland/failure.rs"]
pub mod failure;
#[path = "../../src/bin/rutland/networks.rs"]
pub mod networks;
#[path = "../../src/bin/rutland/protocol/mod.rs"]
pub mod protocol;
#[path = "../../src/bin/rutland/select.rs"]
pub mod select;
#[path = "../../src/bin/rutland/wording.rs"]
pub mod wording;

#[path = "../../src/bin/rutland/commands"]
pub mod commands {
    pub mod bench;
    pub mod perft;

    pub use self::{bench::run as bench, perft::divide};
}
