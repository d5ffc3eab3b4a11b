//! Runs the commands that a page shows.

use std::path::Path;
use std::process::Command;
use std::{env, iter};

use snapbox::{Assert, IntoData};

use crate::page::{Block, Page, root};

/// A command, and in a `console` block what it prints.
struct Example {
    command: String,
    output: Option<String>,
}

/// Runs the page's commands in order, beside a copy of docs/, and describes each one that fails.
pub fn faults(page: &Page) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    snapbox::dir::copy_template(root().join("docs"), folder.path().join("docs")).unwrap();
    // `.ci/run manual` runs the lines for Cargo, which cannot build while it is testing.
    let examples =
        page.blocks.iter().flat_map(examples).filter(|e| !e.command.starts_with("cargo "));
    let fault = |example: Example| {
        let fault = example.run(folder.path()).err()?;
        Some(format!("{}: {}\n{fault}", page.name, example.command))
    };
    examples.filter_map(fault).collect()
}

fn examples(block: &Block) -> Vec<Example> {
    let text = block.text.replace("\\\n", "");
    match block.language.as_str() {
        "sh" => text.lines().map(|line| Example { command: line.into(), output: None }).collect(),
        "console" => {
            let text = text.strip_prefix("$ ").expect("a console block starts with `$ `");
            let example = |part: &str| {
                let (command, output) = part.split_once('\n').unwrap_or((part, ""));
                Example { command: command.into(), output: Some(output.into()) }
            };
            text.split("\n$ ").map(example).collect()
        }
        _ => Vec::new(),
    }
}

impl Example {
    fn run(&self, folder: &Path) -> Result<(), String> {
        let programs = Path::new(env!("CARGO_BIN_EXE_search")).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap();
        let ended = Command::new("bash")
            .args(["-e", "-o", "pipefail", "-c", &format!("exec 2>&1\n{}", self.command)])
            .current_dir(folder)
            .env_clear()
            .env("HOME", folder)
            .env(
                "PATH",
                env::join_paths(iter::once(programs).chain(env::split_paths(&path))).unwrap(),
            )
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&ended.stdout);
        if ended.status.code() != Some(self.exit_code()) {
            return Err(format!("{}\n{printed}", ended.status));
        }
        let Some(shown) = &self.output else { return Ok(()) };
        let wildcards =
            |line: &str| if line == "…" { "...".into() } else { line.replace('…', "[..]") };
        let pattern = trimmed(shown).map(wildcards).collect::<Vec<_>>().join("\n");
        let printed = trimmed(&printed).collect::<Vec<_>>().join("\n");
        let check = Assert::new().normalize_paths(false);
        check
            .try_eq(None, printed.into_data(), pattern.into_data())
            .map_err(|diff| diff.to_string())
    }

    /// The number in a comment such as `# exits 2`, or else 0.
    fn exit_code(&self) -> i32 {
        let stated = self.command.split_once("# exits ");
        stated.map_or(0, |(_, code)| code[..1].parse().unwrap())
    }
}

fn trimmed(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim_end)
}

#[test]
fn a_command_fails_on_another_exit_code_or_output() {
    let count = |language: &str, text: &str| {
        let blocks = vec![Block { language: language.into(), text: text.into() }];
        faults(&Page { blocks, ..Page::default() }).len()
    };
    assert_eq!(count("sh", "search romania\nsearch atlantis # exits 2\n"), 0);
    assert_eq!(count("sh", "search romania # exits 2\nsearch atlantis | cat\n"), 2);
    assert_eq!(count("console", "$ seq 8 12\n8\n…\n1…\n…\n$ true\n"), 0);
    assert_eq!(count("console", "$ seq 3\n1\n2\n$ seq 3\n…\n4\n$ seq 3\n"), 3);
}
