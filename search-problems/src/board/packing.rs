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
    /// All ones in the byte of `cell`, and zeros in the others.
    #[inline(always)]
    fn mask(cell: usize) -> &'static [u8] {
        static WINDOW: [u8; 2 * Bytes::CAPACITY] = {
            let mut bytes = [0; 2 * Bytes::CAPACITY];
            bytes[Bytes::CAPACITY] = u8::MAX;
            bytes
        };
        &WINDOW[Self::CAPACITY - cell % Self::CAPACITY..][..Self::CAPACITY]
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
        let bytes = packed.0.as_flattened_mut().iter_mut();
        bytes.zip(pieces).for_each(|(byte, &piece)| *byte = piece as u8);
        packed
    }

    #[inline]
    fn piece(&self, cell: usize) -> usize {
        usize::from(self.0.as_flattened()[cell % Self::CAPACITY]) % Self::CAPACITY
    }

    #[inline]
    fn swapped(&self, a: usize, b: usize) -> Self {
        // It writes whole vectors, since a processor is slow to read one of which it has just written
        // a part.
        let difference = (self.piece(a) ^ self.piece(b)) as u8;
        let (mut copy, a, b) = (*self, Self::mask(a), Self::mask(b));
        for (cell, byte) in copy.0.as_flattened_mut().iter_mut().enumerate() {
            *byte ^= difference & (a[cell] | b[cell]);
        }
        copy
    }
}
