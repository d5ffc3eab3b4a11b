//! For `#[serde(with = "search_problems::cache::bulk")]` on a `Vec` or a boxed slice of plain numbers,
//! which is then copied whole. The bytes are in this machine's order.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer};

/// Writes the items as one string of bytes.
pub fn serialize<T: Pod, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(bytemuck::cast_slice(items))
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T, V, D>(from: D) -> Result<V, D::Error>
where
    T: Pod,
    V: From<Vec<T>> + std::ops::Deref<Target = [T]>,
    D: Deserializer<'de>,
{
    <&[u8]>::deserialize(from).map(|bytes| bytemuck::pod_collect_to_vec(bytes).into())
}
