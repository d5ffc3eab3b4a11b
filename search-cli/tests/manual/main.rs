//! Holds the manual to the product. docs/architecture.md says how to write a page for this test.

#![cfg(unix)]

mod page;
mod shell;

use std::{fs, thread};

use page::{pages, root};

#[test]
fn every_command_does_what_its_page_shows() {
    let pages = pages();
    let faults: Vec<_> = thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| shell::faults(page))).collect();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn every_block_is_run_unless_it_is_data() {
    let doctests = fs::read_to_string(root().join("search-bench/src/lib.rs")).unwrap();
    for page in pages() {
        let name = &page.name;
        for block in &page.blocks {
            match block.language.as_str() {
                "rust" => assert!(
                    doctests.contains(&format!("\"../../{name}\"")),
                    "add {name} to the doctests in search-bench/src/lib.rs"
                ),
                "sh" | "console" | "text" | "csv" | "json" | "toml" => {}
                other => panic!("{name}: nothing runs a block marked `{other}`:\n{}", block.text),
            }
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    let pages = pages();
    for page in &pages {
        let here = root().join(&page.name);
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { here.clone() } else { here.with_file_name(file) };
            let Ok(target) = target.canonicalize() else { panic!("{}: no file {link}", page.name) };
            let has_anchor = |other: &page::Page| {
                target.ends_with(&other.name) && other.anchors.iter().any(|found| found == anchor)
            };
            assert!(
                anchor.is_empty() || pages.iter().any(has_anchor),
                "{}: no heading {link}",
                page.name
            );
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let pages = pages();
    let readme = pages.iter().find(|page| page.name == "README.md").unwrap();
    for page in pages.iter().filter(|page| page.name.starts_with("docs/")) {
        assert!(readme.links.contains(&page.name), "README.md does not link to {}", page.name);
    }
}
