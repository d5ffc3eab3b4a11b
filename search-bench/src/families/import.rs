//! Reading OpenStreetMap files, against decoding them and keeping nothing.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::read::MultiGzDecoder;
use osmpbf::ElementReader;
use quick_xml::events::Event;
use search_problems::road::Network;

use crate::suite::{Suite, Wanted};
use crate::{Answer, Target};

const IMPORT: Target = Target::new("Importing maps", 0.5, 1.0);

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    for side in suite.workloads.pick([4, 8], [100, 400]) {
        if let Some(wanted) = suite.wants(IMPORT, format!("import/generated-{side}/xml")) {
            let file = tempfile::NamedTempFile::new()?;
            write_town(BufWriter::new(&file), side)?;
            race(wanted, file.path().into(), 1, decode_xml)?;
        }
    }
    for (stem, path) in suite.workloads.extracts(".osm")? {
        if let Some(wanted) = suite.wants(IMPORT, format!("import/real/{stem}/xml")) {
            race(wanted, path, 1, decode_xml)?;
        }
    }
    for (stem, path) in suite.workloads.extracts(".osm.pbf")? {
        for threads in [1, 2] {
            if let Some(wanted) = suite.wants(IMPORT, format!("import/real/{stem}/pbf-{threads}")) {
                race(wanted, path.clone(), threads, decode_pbf)?;
            }
        }
    }
    Ok(())
}

fn race(
    wanted: Wanted,
    path: PathBuf,
    threads: usize,
    decode: fn(&Path) -> Result<usize>,
) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let import = |path: &Path| Ok(black_box(Network::load(path)?).segments().len());
    // The sides count different things, so they can only agree that the file holds something.
    let found = |count: usize| Answer { cost: (black_box(count) > 0).then_some(1.0), stats: None };
    wanted
        .queries(&[path])
        .side("ours", |path| -> Result<_> { pool.install(|| import(path).map(found)) })
        .side("bare decoding", |path| pool.install(|| decode(path).map(found)))
        .compare()
}

/// Counts the elements, without a look at their tags.
fn decode_pbf(path: &Path) -> Result<usize> {
    Ok(ElementReader::from_path(path)?.par_map_reduce(|_| 1, || 0, |a, b| a + b)?)
}

/// Counts the attributes, without a look at their values.
fn decode_xml(path: &Path) -> Result<usize> {
    let file = File::open(path)?;
    let source: Box<dyn BufRead> = if path.extension().is_some_and(|ending| ending == "gz") {
        Box::new(BufReader::with_capacity(1 << 16, MultiGzDecoder::new(file)))
    } else {
        Box::new(BufReader::with_capacity(1 << 16, file))
    };
    let (mut reader, mut buffer, mut count) = (quick_xml::Reader::from_reader(source), vec![], 0);
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => {
                count += tag.attributes().with_checks(false).count()
            }
            Event::Eof => return Ok(count),
            _ => buffer.clear(),
        }
    }
}

/// A square lattice of nodes with a street along every fourth row and column.
fn write_town(mut file: impl Write, side: u32) -> Result<()> {
    writeln!(file, r#"<osm version="0.6">"#)?;
    for id in 0..side * side {
        let [north, east] = [id / side, id % side].map(|step| 10.0 + f64::from(step) / 5000.0);
        writeln!(file, r#"<node id="{id}" version="1" lat="{north:.7}" lon="{east:.7}"/>"#)?;
    }
    let streets = (0..side).step_by(4).flat_map(|line| [(line * side, 1), (line, side)]);
    for (id, (first, stride)) in streets.enumerate() {
        writeln!(file, r#"<way id="{id}" version="1">"#)?;
        for step in 0..side {
            writeln!(file, r#"<nd ref="{}"/>"#, first + step * stride)?;
        }
        writeln!(file, r#"<tag k="highway" v="residential"/><tag k="name" v="{id}"/></way>"#)?;
    }
    writeln!(file, "</osm>")?;
    Ok(file.flush()?)
}
