//! The ids of the nodes at a network's points, packed as a PBF file packs them.

use std::borrow::Borrow;

use prost::Message;

use super::extract::Id;

/// The ids in a chunk. Only one chunk at a time is held unpacked.
const CHUNK: usize = 4096;

#[derive(Message)]
struct Chunk {
    /// That of each id from the one before.
    #[prost(sint64, repeated, tag = "1")]
    differences: Vec<i64>,
}

pub fn pack(ids: impl Iterator<Item = Id>) -> Vec<u8> {
    let (mut bytes, mut last) = (Vec::new(), 0);
    let mut differences =
        ids.map(|id| id.wrapping_sub(std::mem::replace(&mut last, id))).peekable();
    while differences.peek().is_some() {
        let chunk = Chunk { differences: differences.by_ref().take(CHUNK).collect() };
        chunk.encode_length_delimited(&mut bytes).expect("a vector takes every byte");
    }
    bytes.shrink_to_fit();
    bytes
}

pub fn unpack(mut bytes: &[u8]) -> impl Iterator<Item = Id> {
    let chunks = std::iter::from_fn(move || Chunk::decode_length_delimited(&mut bytes).ok());
    sums(chunks.flat_map(|chunk| chunk.differences))
}

/// Delta decoding: the numbers that have these `differences`.
pub(super) fn sums(differences: impl IntoIterator<Item: Borrow<i64>>) -> impl Iterator<Item = i64> {
    differences.into_iter().scan(0_i64, |sum, difference| {
        *sum = sum.wrapping_add(*difference.borrow());
        Some(*sum)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_survive_across_chunks() {
        let ids = [Id::MAX, Id::MIN, 0, -7].into_iter().chain(0..2 * CHUNK as Id);
        assert!(unpack(&pack(ids.clone())).eq(ids));
    }
}
