//! Every reader, on good files with a few random changes.

mod check;

use std::fs;
use std::panic::catch_unwind;

use fastrand::Rng;

use self::check::check;

const PIECES: [&str; 24] = [
    ",",
    ";",
    "\t",
    " ",
    "\"",
    "#",
    "/",
    ":",
    ".",
    "-",
    "\n",
    "\r",
    "\0",
    "\u{FEFF}",
    "\u{A0}",
    "é",
    "0",
    "1",
    ".0",
    "e308",
    "E+00",
    "4294967296",
    "NaN",
    "#N/A",
];

fn change(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(1..=bytes.len());
    let end = (start + random.usize(..3) * random.usize(..4)).min(bytes.len());
    let new = match random.u8(..4) {
        0 => Vec::new(),
        1 => bytes.iter().skip(random.usize(..bytes.len())).take(12).copied().collect(),
        _ => PIECES[random.usize(..PIECES.len())].into(),
    };
    bytes.splice(start..end, new);
}

#[test]
fn a_changed_file_is_searchable_or_refused_with_its_place() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/readers/seeds")).unwrap()
    {
        let path = entry.unwrap().path();
        let (seed, mut random) = (fs::read(&path).unwrap(), Rng::with_seed(1));
        assert!(check(&seed), "{} is not read", path.display());
        for _ in 0..400 {
            let mut bytes = seed.clone();
            (0..random.u8(1..4)).for_each(|_| change(&mut bytes, &mut random));
            assert!(catch_unwind(|| check(&bytes)).is_ok(), "on \"{}\"", bytes.escape_ascii());
        }
    }
}
