//! The states or the actions of a path, which become labels only as they are shown.

use serde::{Serialize, Serializer};

use super::Label;

/// A list of labels. That of a large board is hundreds of times the size of its state.
pub struct Labels<'a> {
    len: usize,
    label: Box<dyn Fn(usize) -> Label<'a> + 'a>,
}

impl<'a> Labels<'a> {
    pub fn lazy<T: Clone + 'a>(items: &[T], label: impl Fn(&T) -> Label<'a> + 'a) -> Self {
        let items = items.to_vec();
        Self { len: items.len(), label: Box::new(move |position| label(&items[position])) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, position: usize) -> Label<'a> {
        (self.label)(position)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Label<'a>> {
        (0..self.len).map(&self.label)
    }
}

impl Default for Labels<'_> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<'a> FromIterator<Label<'a>> for Labels<'a> {
    fn from_iter<I: IntoIterator<Item = Label<'a>>>(labels: I) -> Self {
        let labels = Vec::from_iter(labels);
        Self { len: labels.len(), label: Box::new(move |position| labels[position].clone()) }
    }
}

impl Serialize for Labels<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}
