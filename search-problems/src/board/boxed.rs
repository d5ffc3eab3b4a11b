//! The packing for boards of any size.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Board, Packing};

/// A path keeps a whole position every `cells / CELLS_PER_STEP` steps.
const CELLS_PER_STEP: usize = 16;

/// Any board, on the heap.
///
/// The positions of a long [`path`](Packing::path) share their memory, and take about 60 bytes each.
#[derive(Clone, Debug)]
pub struct Boxed(Form);

#[derive(Clone, Debug)]
enum Form {
    Whole(Box<[u16]>),
    /// So many steps along a segment of a path.
    OnPath(Arc<Segment>, usize),
}

/// Part of a path: one whole position, and the exchanges that follow it.
#[derive(Debug)]
struct Segment {
    first: Vec<u16>,
    swaps: Box<[[u16; 2]]>,
}

impl Segment {
    fn pieces(&self, steps: usize) -> Vec<u16> {
        let mut pieces = self.first.clone();
        self.swaps[..steps].iter().for_each(|&[a, b]| pieces.swap(a.into(), b.into()));
        pieces
    }

    #[cold]
    fn piece(&self, steps: usize, cell: u16) -> u16 {
        let before =
            |cell, &[a, b]: &[u16; 2]| if cell == a || cell == b { cell ^ a ^ b } else { cell };
        self.first[usize::from(self.swaps[..steps].iter().rfold(cell, before))]
    }
}

impl Boxed {
    #[inline]
    fn pieces(&self) -> Cow<'_, [u16]> {
        match &self.0 {
            Form::Whole(pieces) => Cow::Borrowed(pieces),
            Form::OnPath(segment, steps) => segment.pieces(*steps).into(),
        }
    }

    fn cells(&self) -> usize {
        match &self.0 {
            Form::Whole(pieces) => pieces.len(),
            Form::OnPath(segment, _) => segment.first.len(),
        }
    }
}

impl Packing for Boxed {
    const CAPACITY: usize = Board::MOST_CELLS;

    fn pack(pieces: &[u16]) -> Self {
        Self(Form::Whole(pieces.into()))
    }

    fn unpack(&self, _: usize) -> Vec<u16> {
        self.pieces().into_owned()
    }

    #[inline]
    fn piece(&self, cell: usize) -> usize {
        match &self.0 {
            Form::Whole(pieces) => pieces[cell].into(),
            Form::OnPath(segment, steps) => segment.piece(*steps, cell as u16).into(),
        }
    }

    #[inline]
    fn swapped(&self, a: usize, b: usize) -> Self {
        let mut pieces = Box::<[u16]>::from(self.pieces());
        pieces.swap(a, b);
        Self(Form::Whole(pieces))
    }

    fn path(&self, swaps: &[[u16; 2]]) -> Vec<Self> {
        let mut states = Vec::with_capacity(swaps.len() + 1);
        states.push(self.clone());
        for swaps in swaps.chunks(self.cells().div_ceil(CELLS_PER_STEP)) {
            let first = states[states.len() - 1].pieces().into_owned();
            let segment = Arc::new(Segment { first, swaps: swaps.into() });
            states
                .extend((1..=swaps.len()).map(|steps| Self(Form::OnPath(segment.clone(), steps))));
        }
        states
    }

    fn path_bytes(&self, steps: usize) -> usize {
        // With the counts of its `Arc`, and the allocator's words.
        let segment = self.heap_bytes() + size_of::<Segment>() + 48;
        let segments = steps.div_ceil(self.cells().div_ceil(CELLS_PER_STEP));
        steps * size_of::<(Self, [u16; 2])>() + segments * segment
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        // Allocators add a word to each block, and round it up to two.
        (self.cells() * size_of::<u16>() + 8).next_multiple_of(16)
    }
}

impl PartialEq for Boxed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.pieces() == other.pieces()
    }
}

impl Eq for Boxed {}

impl PartialOrd for Boxed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Boxed {
    fn cmp(&self, other: &Self) -> Ordering {
        self.pieces().cmp(&other.pieces())
    }
}

impl Hash for Boxed {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.pieces().hash(hasher);
    }
}

/// As its pieces, whichever form it has.
#[cfg(feature = "serde")]
impl serde::Serialize for Boxed {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.pieces().serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Boxed {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Box::deserialize(from).map(|pieces| Self(Form::Whole(pieces)))
    }
}
