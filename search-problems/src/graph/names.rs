//! What nodes are called, kept apart from the structure that a search reads.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use search_core::store::prefetch;
use unicode_normalization::UnicodeNormalization;

use super::Node;
use crate::input::{InputError, quoted, whole_float, whole_number};

/// The first `numbered` nodes go by numbers that count from `first_number`, and the rest by text.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Names {
    first_number: u32,
    numbered: u32,
    /// The names, [normalized], end to end.
    text: String,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    ends: Vec<usize>,
    /// Each node with the hash of its name, so that rehashing reads no name.
    #[cfg_attr(feature = "cache", serde(with = "table"))]
    nodes: HashTable<(u32, Node)>,
    /// Finds a node by another spelling.
    #[cfg_attr(feature = "cache", serde(skip))]
    pub alias: Option<fn(&str) -> Option<Node>>,
}

/// The table of names as a list of its items.
#[cfg(feature = "cache")]
mod table {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{HashTable, Node, widen};

    pub fn serialize<S: Serializer>(
        table: &HashTable<(u32, Node)>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(table)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<HashTable<(u32, Node)>, D::Error> {
        let items = Vec::<(u32, Node)>::deserialize(from)?;
        let mut table = HashTable::with_capacity(items.len());
        for item in items {
            table.insert_unique(widen(item.0), item, |item| widen(item.0));
        }
        Ok(table)
    }
}

impl Names {
    pub fn numbers(first_number: u32, count: u32) -> Self {
        Self { first_number, numbered: count, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.numbered as usize + self.ends.len()
    }

    #[cfg(feature = "cache")]
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.ends) + self.nodes.allocation_size()
    }

    /// Whether all nodes go by numbers.
    pub fn are_numbers(&self) -> bool {
        self.ends.is_empty()
    }

    /// The node called `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> Result<Node, InputError> {
        let name = &*normalized(name);
        if let Some(node) = self.by_number(name).or_else(|| self.by_text(name)) {
            return Ok(node);
        }
        let node = Node::try_from(self.len()).ok().filter(|&node| node < Node::MAX);
        let node = node.ok_or_else(|| InputError::new("a graph has fewer than 2³² nodes"))?;
        let place = |&(hash, _): &(u32, Node)| widen(hash);
        self.nodes.try_reserve(1, place).map_err(InputError::out_of_memory)?;
        let room = self.text.try_reserve(name.len()).and(self.ends.try_reserve(1));
        room.map_err(InputError::out_of_memory)?;
        self.text.push_str(name);
        self.ends.push(self.text.len());
        let entry = (hash(name), node);
        self.nodes.insert_unique(place(&entry), entry, place);
        Ok(node)
    }

    pub fn name(&self, node: Node) -> Cow<'_, str> {
        match node.checked_sub(self.numbered) {
            Some(position) => Cow::Borrowed(self.text(position as usize)),
            None => Cow::Owned((node + self.first_number).to_string()),
        }
    }

    #[inline]
    fn text(&self, position: usize) -> &str {
        &self.text[self.span(position)]
    }

    #[inline]
    fn span(&self, position: usize) -> Range<usize> {
        position.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[position]
    }

    /// The names that are text.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|position| self.text(position))
    }

    /// The node whose name is exactly this text.
    #[inline]
    pub fn by_text(&self, name: &str) -> Option<Node> {
        let hash = hash(name);
        let is_it = |&(other, node): &(u32, Node)| {
            other == hash && self.text((node - self.numbered) as usize) == name
        };
        self.nodes.find(widen(hash), is_it).map(|&(_, node)| node)
    }

    /// As [`by_text`](Self::by_text) for each of `names`.
    ///
    /// One look-up takes four cache misses in turn. Doing each stage for all names overlaps the misses.
    pub fn by_texts(&self, names: &[&str]) -> Vec<Option<Node>> {
        let hashes: Vec<u32> = names.iter().copied().map(hash).collect();
        let guess = |&hash: &u32| Some(self.nodes.find(widen(hash), |entry| entry.0 == hash)?.1);
        let mut nodes: Vec<_> = hashes.iter().map(guess).collect();
        for node in nodes.iter().flatten() {
            let span = self.span((node - self.numbered) as usize);
            prefetch(self.text.as_ptr().wrapping_add(span.start));
            prefetch(self.text.as_ptr().wrapping_add(span.end));
        }
        for (node, name) in nodes.iter_mut().zip(names) {
            if node.is_some_and(|node| self.text((node - self.numbered) as usize) != *name) {
                *node = self.by_text(name);
            }
        }
        nodes
    }

    fn by_number(&self, name: &str) -> Option<Node> {
        let number: u32 = (self.numbered > 0).then(|| whole_number(name))??;
        number.checked_sub(self.first_number).filter(|&node| node < self.numbered)
    }

    /// The node that a user means by `name`.
    #[inline]
    pub fn get(&self, name: &str) -> Option<Node> {
        self.by_number(name).or_else(|| self.by_text(name)).or_else(|| {
            let name = normalized(name);
            self.by_text(&name)
                .or_else(|| self.by_text(&without_decimals(&name)))
                .or_else(|| self.alias?(&name))
        })
    }

    /// The error for a name that no node has. Suggesting another reads every name.
    pub fn unknown(&self, name: &str, suggests: bool) -> InputError {
        let advice = match suggests.then(|| self.nearest(&normalized(name))).flatten() {
            Some(near) => format!("; did you mean {}?", quoted(near)),
            None if self.numbered > 0 => {
                let last = self.name(self.numbered - 1);
                format!("; the nodes are numbered from {} to {last}", self.first_number)
            }
            None => String::new(),
        };
        InputError::new(format!("there is no node {}{advice}", quoted(name)))
    }

    /// The name that is fewest edits away, whatever the letter case, if at most a third differs.
    fn nearest(&self, name: &str) -> Option<&str> {
        /// Edit distance takes quadratic time, and nobody types a longer name.
        const LONGEST: usize = 80;
        let (name, length) = (name.to_lowercase(), name.chars().count());
        let (mut nearest, mut most_edits) = (None, (length + 1) / 3);
        let symbols = symbol_set(&name);
        for text in self.texts().take_while(|_| length <= LONGEST) {
            // Each symbol that only one of them has takes an edit, which rules out most names fast.
            let others = symbol_set(text);
            let unshared = (symbols & !others).count_ones().max((others & !symbols).count_ones());
            if text.chars().count().abs_diff(length).max(unshared as usize) > most_edits {
                continue;
            }
            match strsim::osa_distance(&name, &text.to_lowercase()) {
                0 => return Some(text),
                edits if edits <= most_edits => (nearest, most_edits) = (Some(text), edits - 1),
                _ => {}
            }
        }
        nearest
    }
}

/// A bit for each ASCII symbol of `text`, whatever its case.
fn symbol_set(text: &str) -> u128 {
    text.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte.to_ascii_lowercase())
}

#[inline]
fn hash(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

/// A hash of 64 bits from one of 32, since the table uses both the low and the high bits.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// `name`, or the plain digits if it is a whole number such as `2.0`.
pub(super) fn without_decimals(name: &str) -> Cow<'_, str> {
    let number = whole_float(name).and(whole_number::<i64>(name));
    number.map_or(name.into(), |number| number.to_string().into())
}

/// One spelling for names that look the same: accents composed, no-break spaces plain, and marks
/// of no width gone.
fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return Cow::Borrowed(name);
    }
    let visible = name.chars().filter(|c| !matches!(c, '\u{200B}' | '\u{FEFF}'));
    visible.nfc().map(|c| if c == '\u{A0}' { ' ' } else { c }).collect()
}
