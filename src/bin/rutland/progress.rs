//! A progress bar, which shows only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::warn;

const STEPS: u64 = 1_000;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(activity: &str) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}%, {eta} left  {wide_msg}");
        let bar = Self(ProgressBar::new(STEPS).with_style(style.expect("a sound template")));
        bar.announce(activity);
        bar
    }

    pub fn announce(&self, activity: &str) {
        self.0.set_message(activity.to_owned());
    }

    /// `share` goes from 0 to 1.
    pub fn show(&self, share: f64) {
        self.0.set_position((share * STEPS as f64) as u64);
    }

    /// Prints a line that stays.
    pub fn note(&self, line: &str) {
        self.0.suspend(|| warn(&line));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
