//! For `#[serde(with = "search_problems::cache::bulk")]` on a `Vec` or a boxed slice of plain numbers,
//! which is then copied in large chunks. The bytes are in this machine's order.

use std::fmt;
use std::ops::Deref;

use bytemuck::Pod;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};

/// The items of a chunk, which passes through the processor's cache.
fn chunk_length<T>() -> usize {
    super::BUFFER.div_ceil(size_of::<T>())
}

/// Writes the items as a list of strings of bytes.
pub fn serialize<T: Pod, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(items.chunks(chunk_length::<T>()).map(|it| Chunk(bytemuck::cast_slice(it))))
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T, V, D>(from: D) -> Result<V, D::Error>
where
    T: Pod,
    V: From<Vec<T>> + Deref<Target = [T]>,
    D: Deserializer<'de>,
{
    let mut items = Vec::new();
    from.deserialize_seq(Append(&mut items))?;
    Ok(items.into())
}

struct Chunk<'a>(&'a [u8]);

impl Serialize for Chunk<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(self.0)
    }
}

/// Takes the list of chunks, or one of them.
struct Append<'a, T>(&'a mut Vec<T>);

impl<'de, T: Pod> Visitor<'de> for Append<'_, T> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("chunks of bytes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut chunks: A) -> Result<(), A::Error> {
        let most = chunks.size_hint().unwrap_or(0).saturating_mul(chunk_length::<T>());
        self.0.try_reserve_exact(most).map_err(A::Error::custom)?;
        crate::huge_pages::advise(self.0);
        while chunks.next_element_seed(Append(&mut *self.0))?.is_some() {}
        // Only a short list is worth the copy that this may take.
        if self.0.len() < chunk_length::<T>() {
            self.0.shrink_to_fit();
        }
        Ok(())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<(), E> {
        self.0.extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>));
        Ok(())
    }
}

impl<'de, T: Pod> DeserializeSeed<'de> for Append<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_byte_buf(self)
    }
}
