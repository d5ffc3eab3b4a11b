//! Entries of a type from outside the crate, and all that can befall their files.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use search_core::Limits;
use search_problems::cache::{Cache, Entry, bulk};
use tempfile::tempdir;

use crate::listing;

#[derive(serde::Serialize, serde::Deserialize)]
struct Multiples(#[serde(with = "bulk")] Vec<u32>);

impl Entry for Multiples {
    const VERSION: u32 = 1;

    fn bytes(&self) -> usize {
        4 * self.0.len()
    }
}

/// Checks the entry for `key`, and says whether it had to be made.
fn is_made_within(cache: &Cache, key: u32, limits: &Limits) -> bool {
    let (right, mut is_made) = (Vec::from_iter((0..25).map(|n| n * key)), false);
    let entry = cache.get_or_make(key, limits, || {
        is_made = true;
        Ok::<_, ()>(Multiples(right.clone()))
    });
    assert_eq!(entry.unwrap().0, right);
    is_made
}

fn is_made(cache: &Cache, key: u32) -> bool {
    is_made_within(cache, key, &Limits::default())
}

/// A cache, and the count of its failures.
fn watched(folder: &Path) -> (Cache, Arc<AtomicUsize>) {
    let failures = Arc::new(AtomicUsize::new(0));
    let count = failures.clone();
    (Cache::new(folder).on_failure(move |_, _| _ = count.fetch_add(1, Relaxed)), failures)
}

#[test]
fn each_key_is_made_once_until_the_folder_is_deleted() {
    let folder = tempdir().unwrap();
    let cache = Cache::new(folder.path().join("a/b"));
    assert_eq!([2, 3, 2, 3].map(|key| is_made(&cache, key)), [true, true, false, false]);
    fs::remove_dir_all(folder.path().join("a")).unwrap();
    assert_eq!([2, 2].map(|key| is_made(&cache, key)), [true, false]);
    assert_eq!([2, 2].map(|key| is_made(&Cache::default(), key)), [true, true]);
}

#[test]
fn a_spoiled_file_is_replaced_and_others_stay() {
    let [folder, elsewhere] = [(); 2].map(|()| tempdir().unwrap());
    let cache = Cache::new(folder.path());
    assert!(is_made(&cache, 2) && is_made(&Cache::new(elsewhere.path()), 3));
    let (file, foreign) = (listing(folder.path()).remove(0), folder.path().join("z.search-cache"));
    fs::write(&foreign, "mine").unwrap();
    let sound = fs::read(&file).unwrap();
    let flipped = (0..sound.len()).map(|at| {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        bytes
    });
    let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
    let of_another_key = fs::read(&listing(elsewhere.path())[0]).unwrap();
    for spoiled in flipped.chain(cut).chain([of_another_key, sound.repeat(2)]) {
        fs::write(&file, spoiled).unwrap();
        assert!(is_made(&cache, 2) && !is_made(&cache, 2));
    }
    assert_eq!(fs::read(&foreign).unwrap(), b"mine");
    assert_eq!(listing(folder.path()), [file, foreign]);
}

#[test]
fn another_version_of_a_type_replaces_its_file() {
    /// Each use declares a type of the same name.
    macro_rules! get {
        ($cache:expr, $version:expr, $value:expr) => {{
            #[derive(serde::Serialize, serde::Deserialize)]
            struct Number(u32);
            impl Entry for Number {
                const VERSION: u32 = $version;
                fn bytes(&self) -> usize {
                    4
                }
            }
            $cache.get_or_make((), &Limits::default(), || Ok::<_, ()>(Number($value))).unwrap().0
        }};
    }
    let folder = tempdir().unwrap();
    let cache = Cache::new(folder.path());
    assert_eq!([get!(cache, 1, 10), get!(cache, 2, 20), get!(cache, 2, 30)], [10, 20, 20]);
    assert_eq!(listing(folder.path()).len(), 1);
}

#[test]
fn a_place_that_cannot_be_written_costs_only_the_cache() {
    let folder = tempdir().unwrap();
    let (cache, failures) = watched(folder.path());
    assert!(is_made(&cache, 2));
    let place = listing(folder.path()).remove(0);
    fs::remove_file(&place).unwrap();
    fs::create_dir(&place).unwrap();
    let foreign = place.join("notes");
    fs::write(&foreign, "mine").unwrap();
    assert!(is_made(&cache, 2) && is_made(&cache, 2));
    assert_eq!((failures.load(Relaxed), listing(folder.path())), (2, vec![place]));

    let (cache, failures) = watched(&foreign);
    assert!(is_made(&cache, 2));
    assert_eq!((failures.load(Relaxed), fs::read(foreign).unwrap()), (1, b"mine".into()));
}

#[test]
fn loading_holds_to_the_memory_limit() {
    let folder = tempdir().unwrap();
    let cache = Cache::new(folder.path());
    assert!(is_made(&cache, 2));
    let is_made = |bytes| is_made_within(&cache, 2, &Limits::default().memory(bytes));
    assert_eq!([99, 100].map(is_made), [true, false]);
}

#[test]
fn an_import_goes_by_the_whole_content_and_the_options() {
    let folder = tempdir().unwrap();
    let (cache, limits) = (Cache::new(folder.path().join("cache")), Limits::default());
    let write = |name, last| {
        let path = folder.path().join(name);
        fs::write(&path, [vec![0; 1 << 20], vec![last]].concat()).unwrap();
        path
    };
    let import = |path: &Path, option: u8, fresh| {
        let entry = cache.import(path, option, &limits, || Ok::<_, ()>(Multiples(vec![fresh])));
        entry.unwrap().0[0]
    };
    assert_eq!(import(&write("a", 0), 0, 1), 1);
    assert_eq!(import(&write("b", 0), 0, 2), 1);
    assert_eq!(import(&write("a", 0), 1, 3), 3);
    assert_eq!(import(&write("a", 1), 0, 4), 4);

    let path = write("a", 2);
    let read_while_it_changes = || fs::write(&path, "new").map(|()| Multiples(vec![5]));
    cache.import(&path, 0_u8, &limits, read_while_it_changes).unwrap();
    assert_eq!([import(&path, 0, 6), import(&write("a", 2), 0, 7)], [6, 7]);
}

#[test]
fn lists_of_any_length_come_back_whole() {
    let folder = tempdir().unwrap();
    let (cache, limits) = (Cache::new(folder.path()), Limits::default());
    for length in [0, 1, (1 << 14) - 1, 1 << 14, (1 << 14) + 1, 100_000] {
        let list = Vec::from_iter(0..length);
        cache.get_or_make(length, &limits, || Ok::<_, ()>(Multiples(list.clone()))).unwrap();
        let kept: Multiples = cache.get_or_make(length, &limits, || Err(())).unwrap();
        assert_eq!(kept.0, list);
    }
}
