//! Boards as a search holds them.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// A position, stored compactly.
///
/// Cells are numbered from 0 in reading order, and each piece goes by the number of its goal cell.
/// So every goal looks the same to a heuristic.
pub trait Packing: Clone + Debug + Ord + Hash + Send + Sync + 'static {
    /// The most cells that it can hold.
    const CAPACITY: usize;

    /// Packs at most [`CAPACITY`](Self::CAPACITY) pieces, each below that number.
    fn pack(pieces: &[u16]) -> Self;

    /// The pieces of a board of so many cells.
    fn unpack(&self, cells: usize) -> Vec<u16> {
        (0..cells).map(|cell| self.piece(cell) as u16).collect()
    }

    /// The piece in `cell`.
    fn piece(&self, cell: usize) -> usize;

    /// A copy in which two cells have exchanged their pieces.
    #[must_use]
    fn swapped(&self, a: usize, b: usize) -> Self;

    /// This position, then the one after each exchange of two cells.
    fn path(&self, swaps: &[[u16; 2]]) -> Vec<Self> {
        let mut states = vec![self.clone()];
        for (step, &[a, b]) in swaps.iter().enumerate() {
            states.push(states[step].swapped(a.into(), b.into()));
        }
        states
    }

    /// The memory that a [`path`](Self::path) of so many steps takes.
    fn path_bytes(&self, steps: usize) -> usize {
        steps * (size_of::<Self>() + self.heap_bytes())
    }

    /// The heap memory that it owns.
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Evaluates an expression with `P` standing for the smallest [`Packing`] that holds a
/// [`Board`](super::Board).
///
/// ```
/// use search_core::{Search, Searcher};
/// use search_problems::board::{Board, with_packing};
/// use search_problems::tiles::Tiles;
///
/// let board: Board = "4 1 3 / _ 2 5".parse()?;
/// let moves = with_packing!(board, P => {
///     let tiles = Tiles::<P>::new(&board)?;
///     Search::new(&tiles).heuristic(tiles.manhattan()).run(Searcher::astar())?.cost()
/// });
/// assert_eq!(moves, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! with_packing {
    ($board:expr, $packing:ident => $body:expr) => {
        match $board.cells() {
            cells if cells <= <$crate::board::Nibbles as $crate::board::Packing>::CAPACITY => {
                type $packing = $crate::board::Nibbles;
                $body
            }
            cells if cells <= <$crate::board::Bytes as $crate::board::Packing>::CAPACITY => {
                type $packing = $crate::board::Bytes;
                $body
            }
            _ => {
                type $packing = $crate::board::Boxed;
                $body
            }
        }
    };
}

/// Up to 16 cells in one word.
// An alignment of 8 would pad every node that holds one, next to 32-bit costs and handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Nibbles(u64);

impl Packing for Nibbles {
    const CAPACITY: usize = 16;

    fn pack(pieces: &[u16]) -> Self {
        Self(pieces.iter().rfold(0, |word, &piece| word << 4 | u64::from(piece)))
    }

    #[inline]
    fn piece(&self, cell: usize) -> usize {
        (self.0 >> (4 * cell)) as usize & 0xF
    }

    #[inline]
    fn swapped(&self, a: usize, b: usize) -> Self {
        let difference = (self.piece(a) ^ self.piece(b)) as u64;
        Self(self.0 ^ difference << (4 * a) ^ difference << (4 * b))
    }
}

/// Up to 32 cells, a byte each, in four words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(8))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bytes([[u8; 8]; 4]);

impl Bytes {
    /// It writes a whole word, since a processor is slow to read one of which it has just written a part.
    #[inline]
    fn flip(&mut self, cell: usize, bits: u64) {
        let word = &mut self.0[cell / 8 % 4];
        *word = (u64::from_le_bytes(*word) ^ bits << (cell % 8 * 8)).to_le_bytes();
    }
}

impl Hash for Bytes {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(u64::from_le_bytes(word)));
    }
}

impl Packing for Bytes {
    const CAPACITY: usize = 32;

    fn pack(pieces: &[u16]) -> Self {
        let mut packed = Self([[0; 8]; 4]);
        pieces.iter().enumerate().for_each(|(cell, &piece)| packed.flip(cell, piece.into()));
        packed
    }

    #[inline]
    fn piece(&self, cell: usize) -> usize {
        usize::from(self.0.as_flattened()[cell % Self::CAPACITY]) % Self::CAPACITY
    }

    #[inline]
    fn swapped(&self, a: usize, b: usize) -> Self {
        let difference = (self.piece(a) ^ self.piece(b)) as u64;
        let mut copy = *self;
        copy.flip(a, difference);
        copy.flip(b, difference);
        copy
    }
}
