//! The pages of the manual, and what they show.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A Markdown file.
#[derive(Default)]
pub struct Page {
    /// Its path from the repository's root.
    pub name: String,
    pub blocks: Vec<Block>,
    /// Where its links and images lead.
    pub links: Vec<String>,
    /// Its headings, as links spell them.
    pub anchors: Vec<String>,
}

/// A code block.
pub struct Block {
    /// What follows the opening fence.
    pub language: String,
    pub text: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Every Markdown file in the root, in docs/ and at the top of a crate.
pub fn pages() -> Vec<Page> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_crate = |folder: &PathBuf| folder.join("Cargo.toml").exists();
    let folders = list(root()).filter(is_crate).chain([root().into(), root().join("docs")]);
    let files = folders.flat_map(|folder| list(&folder));
    files.filter(|file| file.extension() == Some("md".as_ref())).map(|file| read(&file)).collect()
}

fn read(file: &Path) -> Page {
    let name = file.strip_prefix(root()).unwrap().display().to_string();
    let mut page = Page { name, ..Page::default() };
    let source = fs::read_to_string(file).unwrap();
    let (mut language, mut text) = (String::new(), String::new());
    for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into());
            }
            Event::Start(Tag::Heading { .. } | Tag::CodeBlock(CodeBlockKind::Indented)) => {
                (language, text) = Default::default();
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) => {
                (language, text) = (fence.into(), String::new());
            }
            Event::Text(piece) | Event::Code(piece) => text += &piece,
            Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
            Event::End(TagEnd::CodeBlock) => {
                page.blocks.push(Block { language: language.clone(), text: text.clone() });
            }
            _ => {}
        }
    }
    page
}

fn anchor(heading: &str) -> String {
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !"-_ ".contains(letter);
    heading.to_lowercase().replace(is_dropped, "").replace(' ', "-")
}
