//! PBF files, written here field by field from the format's definition.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use search_problems::road::Edge;

use crate::files::gzip;
use crate::{load, shapes};

const STRINGS: [&str; 11] = [
    "",
    "highway",
    "residential",
    "barrier",
    "bollard",
    "type",
    "restriction",
    "no_u_turn",
    "from",
    "via",
    "to",
];

fn varints(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut number in numbers.iter().copied() {
        while number > 127 {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

fn number(field: u64, value: u64) -> Vec<u8> {
    varints(&[field << 3, value])
}

fn bytes(field: u64, value: impl AsRef<[u8]>) -> Vec<u8> {
    [&varints(&[field << 3 | 2, value.as_ref().len() as u64]), value.as_ref()].concat()
}

fn deltas(field: u64, values: &[i64]) -> Vec<u8> {
    let steps = values.iter().zip([0].iter().chain(values)).map(|(value, before)| value - before);
    bytes(field, varints(&steps.map(|step| (step << 1 ^ step >> 63) as u64).collect::<Vec<_>>()))
}

fn blob(kind: &str, content: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content).unwrap();
    packed_blob(kind, content.len(), 3, &encoder.finish().unwrap())
}

/// `field` says how it is compressed.
fn packed_blob(kind: &str, size: usize, field: u64, packed: &[u8]) -> Vec<u8> {
    let blob = [number(2, size as u64), bytes(field, packed)].concat();
    let header = [bytes(1, kind), number(3, blob.len() as u64)].concat();
    [(header.len() as u32).to_be_bytes().into(), header, blob].concat()
}

fn block(field: u64, parts: &[Vec<u8>]) -> Vec<u8> {
    blob("OSMData", &content(&bytes(field, parts.concat())))
}

fn content(group: &[u8]) -> Vec<u8> {
    let table = bytes(1, STRINGS.map(|text| bytes(1, text)).concat());
    [table, bytes(2, group)].concat()
}

fn header(feature: &str) -> Vec<u8> {
    blob("OSMHeader", &bytes(4, feature))
}

/// Two nodes, placed as in the XML tests.
fn nodes(ids: [i64; 2], tags: &[u8]) -> Vec<u8> {
    block(
        2,
        &[
            deltas(1, &ids),
            deltas(8, &[0; 2]),
            deltas(9, &ids.map(|id| id * 10_000)),
            bytes(10, tags),
        ],
    )
}

fn street_fields(id: u64, nodes: &[i64]) -> Vec<u8> {
    [number(1, id), bytes(2, [1]), bytes(3, [2]), deltas(8, nodes)].concat()
}

fn street(id: u64, nodes: &[i64]) -> Vec<u8> {
    block(3, &[street_fields(id, nodes)])
}

/// `count` streets of five nodes, each of which begins where the last ends.
pub fn long_road(count: i64) -> Vec<u8> {
    let ids = Vec::from_iter(0..=4 * count);
    let nodes = ids.chunks(8000).map(|ids| block(2, &[1, 8, 9].map(|field| deltas(field, ids))));
    let way = |(id, nodes)| bytes(3, street_fields(id, nodes));
    let ways = Vec::from_iter((1..).zip(ids.windows(5).step_by(4)).map(way));
    let ways = ways.chunks(8000).map(|ways| blob("OSMData", &content(&ways.concat())));
    [header("DenseNodes")].into_iter().chain(nodes).chain(ways).flatten().collect()
}

fn no_u_turn(member_types: [u8; 3]) -> Vec<u8> {
    let members = [bytes(8, [8, 9, 10]), deltas(9, &[1, 2, 1]), bytes(10, member_types)].concat();
    block(4, &[number(1, 1), bytes(2, [5, 6]), bytes(3, [6, 7]), members])
}

/// A line of four nodes, with a bollard at the third and no U-turn at the second.
fn town() -> [Vec<u8>; 6] {
    [
        header("DenseNodes"),
        nodes([1, 2], &[]),
        nodes([3, 4], &[3, 4, 0, 0]),
        street(1, &[1, 2]),
        street(2, &[2, 3, 4]),
        no_u_turn([1, 0, 1]),
    ]
}

#[test]
fn blocks_may_come_in_any_order() {
    let blocks = town();
    for order in [[0, 1, 2, 3, 4, 5], [0, 5, 4, 3, 2, 1], [0, 2, 3, 1, 5, 4]] {
        let file = order.map(|at| &blocks[at][..]).concat();
        for network in [load(&file).unwrap(), load(gzip(&file)).unwrap()] {
            assert_eq!(shapes(&network), [[1, 2], [2, 3], [3, 4]]);
            assert_eq!(network.junctions().len(), 5);
            assert_eq!(network.restrictions()[0].edges, Edge::both(0));
        }
    }
}

#[test]
fn a_file_cut_within_a_block_is_refused() {
    let blocks = town();
    for (count, block) in blocks.iter().enumerate() {
        for length in 1..block.len() {
            let error = load([&blocks[..count].concat(), &block[..length]].concat()).unwrap_err();
            assert!(error.cause.contains("cut off"), "{error}");
        }
    }
}

#[test]
fn a_changed_byte_never_gives_another_map() {
    let file = town().concat();
    let whole = format!("{:?}", load(&file).unwrap());
    for (at, bit) in (0..file.len()).flat_map(|at| [(at, 1), (at, 128)]) {
        let mut file = file.clone();
        file[at] ^= bit;
        if let Ok(network) = load(file) {
            assert_eq!(format!("{network:?}"), whole, "byte {at}");
        }
    }
}

#[test]
fn locations_may_be_stored_on_the_ways() {
    // Node 4 was missing when the file was made. Only the bollard is listed, with a stranger.
    let unknown = i64::from(i32::MAX);
    let latitudes = deltas(9, &[0, 0, 0, unknown, 0, 0]);
    let longitudes = deltas(10, &[10_000, 20_000, 30_000, unknown, 50_000, 60_000]);
    let way = block(3, &[street_fields(1, &[1, 2, 3, 4, 5, 6]), latitudes, longitudes]);
    let bare = load([header("LocationsOnWays"), way.clone()].concat()).unwrap();
    assert_eq!(shapes(&bare), [vec![1, 2, 3], vec![5, 6]]);
    let tagged = load([header("DenseNodes"), nodes([2, 9], &[3, 4, 0, 0]), way].concat()).unwrap();
    assert_eq!(shapes(&tagged), [[1, 2], [2, 3], [5, 6]]);
}

#[test]
fn blocks_may_be_lz4_or_zstd() {
    let way = content(&bytes(3, street_fields(1, &[1, 2])));
    let zstd = compress_to_vec(&way[..], CompressionLevel::Fastest);
    let file = |size, field, packed: &[u8]| {
        let block = packed_blob("OSMData", size, field, packed);
        load([header("DenseNodes"), nodes([1, 2], &[]), block].concat())
    };
    for (field, packed) in [(6, &lz4_flex::block::compress(&way)), (7, &zstd)] {
        assert_eq!(shapes(&file(way.len(), field, packed).unwrap()), [[1, 2]]);
        for wrong in [way.len() - 1, way.len() + 1] {
            assert!(file(wrong, field, packed).unwrap_err().cause.contains("corrupt"));
        }
    }
    let mut changed = zstd.clone();
    changed[zstd.len() - 1] ^= 1;
    assert!(file(way.len(), 7, &changed).unwrap_err().cause.contains("checksum"));
}

#[test]
fn faults_are_named() {
    let versions =
        [1, 2].map(|version| bytes(3, [number(1, 7), bytes(4, number(1, version))].concat()));
    let cases = [
        (header("HistoricalInformation"), "history file"),
        (blob("OSMData", &content(&versions.concat())), "several versions of way 7"),
        (header("Teleports"), "feature \"Teleports\""),
        (packed_blob("OSMData", 1, 4, &[0]), "LZMA"),
        (no_u_turn([1, 7, 1]), "out of range"),
        (nodes([5, 200_000], &[]), "node 200000 is not on the globe"),
        (nodes([5, 6], &[3, 99, 0, 0]), "text is missing"),
        (block(1, &[number(1, 10), number(9, 0)]), "node 5 has no place"),
        (block(4, &[bytes(8, [99]), deltas(9, &[1]), bytes(10, [0])]), "out of range"),
    ];
    for (block, cause) in cases {
        let error = load([town().concat(), block].concat()).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn parallel_lists_of_unequal_length_are_refused() {
    let [one, two] = [&[5][..], &[5, 6]];
    let blocks = [
        block(2, &[deltas(1, two), deltas(8, one), deltas(9, two)]),
        block(2, &[deltas(1, one), deltas(8, one), deltas(9, two)]),
        nodes([5, 6], &[0]),
        nodes([5, 6], &[0, 3]),
        nodes([5, 6], &[0, 0, 3, 4, 0]),
        block(1, &[number(1, 10), bytes(2, [3]), number(8, 0), number(9, 0)]),
        block(3, &[number(1, 9), bytes(2, [1, 3]), bytes(3, [2]), deltas(8, two)]),
        block(3, &[street_fields(9, two), deltas(9, two), deltas(10, one)]),
        block(4, &[bytes(8, [8, 9]), deltas(9, two), bytes(10, [1])]),
        block(4, &[bytes(8, [8]), deltas(9, two), bytes(10, [1])]),
    ];
    for (case, block) in blocks.into_iter().enumerate() {
        let error = load([town().concat(), block].concat()).unwrap_err();
        assert!(error.cause.contains("differ in length"), "case {case}: {error}");
    }
}

#[test]
fn a_map_may_pack_tightly_but_a_bomb_is_refused() {
    // A field that the format does not have.
    let padding = |mebibytes: usize| {
        blob("OSMData", &[bytes(1, []), bytes(99, vec![0; mebibytes << 20])].concat())
    };
    let padded = |blocks: Vec<u8>| load([town().concat(), blocks].concat());
    let tight = padding(3);
    assert!(padded(tight.repeat(2)).is_ok());
    for bomb in [padding(12), tight.repeat(5)] {
        assert!(padded(bomb).unwrap_err().cause.contains("32 times their size"));
    }
}
