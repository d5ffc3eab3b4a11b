//! What nodes are called, kept apart from the structure that a search reads.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Node;
use crate::input::InputError;
use crate::table::whole_number;

/// The first `numbered` nodes go by numbers that count from `first_number`, and the rest by text.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    first_number: u32,
    numbered: u32,
    texts: Vec<Arc<str>>,
    nodes: FxHashMap<Arc<str>, Node>,
}

impl Names {
    pub fn numbers(first_number: u32, count: u32) -> Self {
        Self { first_number, numbered: count, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.numbered as usize + self.texts.len()
    }

    /// The node called `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> Node {
        let name = normalized(name);
        self.get(&name).unwrap_or_else(|| {
            let node = Node::try_from(self.len()).expect("a graph has at most 2³² nodes");
            let name = Arc::<str>::from(name);
            self.texts.push(name.clone());
            self.nodes.insert(name, node);
            node
        })
    }

    pub fn name(&self, node: Node) -> Cow<'_, str> {
        match node.checked_sub(self.numbered) {
            Some(position) => Cow::Borrowed(&self.texts[position as usize]),
            None => Cow::Owned((node + self.first_number).to_string()),
        }
    }

    pub fn has_any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.texts.iter().any(|text| test(text))
    }

    pub fn get(&self, name: &str) -> Option<Node> {
        self.nodes.get(name).copied().or_else(|| {
            let node = whole_number::<u32>(name)?.checked_sub(self.first_number)?;
            (node < self.numbered).then_some(node)
        })
    }

    pub fn find(&self, name: &str) -> Result<Node, InputError> {
        let name = &*normalized(name);
        self.get(name).ok_or_else(|| {
            let advice = match self.nearest(name) {
                Some(near) => format!("; did you mean \"{near}\"?"),
                None if self.numbered > 0 => {
                    let last = self.name(self.numbered - 1);
                    format!("; the nodes are numbered from {} to {last}", self.first_number)
                }
                None => String::new(),
            };
            InputError::new(format!("there is no node \"{name}\"{advice}"))
        })
    }

    /// The name that is fewest edits away, whatever the letter case, if at most a third differs.
    fn nearest(&self, name: &str) -> Option<&str> {
        /// Edit distance takes quadratic time, and nobody types a longer name.
        const LONGEST: usize = 200;
        let (name, length) = (name.to_lowercase(), name.chars().count());
        let most_edits = (length + 1) / 3;
        self.texts
            .iter()
            .filter(|text| length <= LONGEST && text.chars().count().abs_diff(length) <= most_edits)
            .map(|text| (strsim::osa_distance(&name, &text.to_lowercase()), &**text))
            .filter(|&(edits, _)| edits <= most_edits)
            .min_by_key(|&(edits, _)| edits)
            .map(|(_, text)| text)
    }
}

/// One spelling for names that look the same: accents composed, and no-break spaces plain.
fn normalized(name: &str) -> Cow<'_, str> {
    match name.is_ascii() {
        true => Cow::Borrowed(name),
        false => name.nfc().map(|c| if c == '\u{A0}' { ' ' } else { c }).collect(),
    }
}
