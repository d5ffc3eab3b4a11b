//! The messages of a PBF file, after OpenStreetMap's `fileformat.proto` and `osmformat.proto`. They have
//! only the fields that are read, and prost skips the others.

use prost::Message;
use prost::bytes::Bytes;

#[derive(Message)]
pub struct BlobHeader {
    #[prost(string, tag = "1")]
    pub kind: String,
    #[prost(uint64, tag = "3")]
    pub size: u64,
}

#[derive(Message)]
pub struct Blob {
    #[prost(uint64, optional, tag = "2")]
    pub raw_size: Option<u64>,
    #[prost(oneof = "Data", tags = "1, 3, 4, 6, 7")]
    pub data: Option<Data>,
}

#[derive(prost::Oneof)]
pub enum Data {
    #[prost(bytes = "bytes", tag = "1")]
    Raw(Bytes),
    #[prost(bytes = "bytes", tag = "3")]
    Zlib(Bytes),
    #[prost(bytes = "bytes", tag = "4")]
    Lzma(Bytes),
    #[prost(bytes = "bytes", tag = "6")]
    Lz4(Bytes),
    #[prost(bytes = "bytes", tag = "7")]
    Zstd(Bytes),
}

#[derive(Message)]
pub struct HeaderBlock {
    #[prost(string, repeated, tag = "4")]
    pub required_features: Vec<String>,
}

#[derive(Message)]
pub struct PrimitiveBlock {
    #[prost(message, optional, tag = "1")]
    pub strings: Option<StringTable>,
    #[prost(message, repeated, tag = "2")]
    pub groups: Vec<PrimitiveGroup>,
    /// The unit of angles. It and the offsets are in nanodegrees.
    #[prost(int32, optional, tag = "17", default = "100")]
    pub granularity: Option<i32>,
    #[prost(int64, tag = "19")]
    pub latitude_offset: i64,
    #[prost(int64, tag = "20")]
    pub longitude_offset: i64,
}

#[derive(Message)]
pub struct StringTable {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub strings: Vec<Bytes>,
}

#[derive(Message)]
pub struct PrimitiveGroup {
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<Node>,
    #[prost(message, optional, tag = "2")]
    pub dense: Option<DenseNodes>,
    #[prost(message, repeated, tag = "3")]
    pub ways: Vec<Way>,
    #[prost(message, repeated, tag = "4")]
    pub relations: Vec<Relation>,
}

#[derive(Message)]
pub struct Info {
    #[prost(int32, optional, tag = "1")]
    pub version: Option<i32>,
}

#[derive(Message)]
pub struct Node {
    #[prost(sint64, required, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(message, optional, tag = "4")]
    pub info: Option<Info>,
    /// The angles are required, but prost would take a missing one for 0.
    #[prost(sint64, optional, tag = "8")]
    pub latitude: Option<i64>,
    #[prost(sint64, optional, tag = "9")]
    pub longitude: Option<i64>,
}

/// Its ids and angles are differences from the one before, as are those of a way and of members.
#[derive(Message)]
pub struct DenseNodes {
    #[prost(sint64, repeated, tag = "1")]
    pub ids: Vec<i64>,
    #[prost(message, optional, tag = "5")]
    pub info: Option<DenseInfo>,
    #[prost(sint64, repeated, tag = "8")]
    pub latitudes: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub longitudes: Vec<i64>,
    /// For each node, its keys and values in turn, and then a 0.
    #[prost(uint32, repeated, tag = "10")]
    pub tags: Vec<u32>,
}

#[derive(Message)]
pub struct DenseInfo {
    #[prost(int32, repeated, tag = "1")]
    pub versions: Vec<i32>,
}

#[derive(Message)]
pub struct Way {
    #[prost(int64, required, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(message, optional, tag = "4")]
    pub info: Option<Info>,
    #[prost(sint64, repeated, tag = "8")]
    pub nodes: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub latitudes: Vec<i64>,
    #[prost(sint64, repeated, tag = "10")]
    pub longitudes: Vec<i64>,
}

#[derive(Message)]
pub struct Relation {
    #[prost(int64, required, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(message, optional, tag = "4")]
    pub info: Option<Info>,
    #[prost(uint32, repeated, tag = "8")]
    pub roles: Vec<u32>,
    #[prost(sint64, repeated, tag = "9")]
    pub members: Vec<i64>,
    /// 0 for a node, 1 for a way and 2 for a relation.
    #[prost(uint32, repeated, tag = "10")]
    pub types: Vec<u32>,
}
