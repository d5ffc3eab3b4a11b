//! Names, numbers and times in words.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::time::Duration;

use search_core::Reason;
use serde::{Serialize, Serializer};
use unicode_bidi::{BidiClass, bidi_class};

/// `text` as one line, with an escape for each character that would steer a terminal, reorder the
/// line or break XML. Text that ends right to left gets a left-to-right mark, without which it
/// would change places with the number or the name after it.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let mut text = Cow::from(text);
    if text.contains(steers) {
        let escape = |c: char| if steers(c) { c.escape_default().to_string() } else { c.into() };
        text = text.chars().map(escape).collect();
    }
    let is_strong = |class: &_| matches!(class, BidiClass::L | BidiClass::R | BidiClass::AL);
    let last = || text.chars().rev().map(bidi_class).find(is_strong);
    if !text.is_ascii() && last().is_some_and(|class| class != BidiClass::L) {
        text += "\u{200E}";
    }
    text
}

/// As [`printable`], with an ellipsis for what lies beyond `most` characters.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&format!("{}…", &text[..end])).into(),
        None => text.into(),
    }
}

/// A cost or an estimate as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Number(pub f64);

/// To nine decimals, or as many as the precision asks for, without trailing zeros. Below 1 they
/// count from the first that is not zero, so that a small cost never reads as 0.
impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == f64::INFINITY {
            return f.write_str("∞");
        }
        let (exact, places) = (self.0.to_string(), f.precision().unwrap_or(9));
        let zeros = exact.strip_prefix("0.").and_then(|decimals| decimals.find(|c| c != '0'));
        let places = places + zeros.unwrap_or(0);
        match exact.split_once('.') {
            Some((_, decimals)) if decimals.len() > places => {
                let rounded = format!("{:.places$}", self.0);
                f.write_str(rounded.trim_end_matches('0').trim_end_matches('.'))
            }
            _ => f.write_str(&exact),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 { out.serialize_u64(whole) } else { out.serialize_f64(self.0) }
    }
}

/// "1,200".
pub(super) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

/// "1 step", "1,200 steps".
pub(super) fn count(number: impl Display, one: &str, many: &str) -> String {
    let number = grouped(number);
    format!("{number} {}", if number == "1" { one } else { many })
}

pub(super) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.001.. => format!("{:.2} ms", seconds * 1e3),
        seconds => format!("{:.3} ms", seconds * 1e3),
    }
}

/// What follows the word "stopped".
pub fn stop_cause(reason: Reason) -> String {
    match reason {
        Reason::Interrupted => "by an interrupt".into(),
        Reason::WorkerLost(rank) => format!("by the loss of the worker of rank {rank}"),
        limit => format!("at the limit on {limit}"),
    }
}
