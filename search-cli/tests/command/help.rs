//! `--help`, `--version` and completions.

use crate::{DETOUR, JUGS, Output, TOWN, folder, run};

/// The indented lines below a heading of the help.
fn section(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|&line| line != heading).skip(1);
    lines.map_while(|line| line.strip_prefix("  ")).map(String::from).collect()
}

#[test]
fn every_command_has_examples_that_run() {
    let files = folder(&[
        DETOUR[0],
        DETOUR[1],
        ("trips.csv", "S,G\nA,C"),
        ("maze.txt", "S.#\n..G"),
        ("arena.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"),
        ("arena.map.scen", "version 1\n0\tarena.map\t3\t2\t0\t0\t2\t1\t2.41421356\n"),
        ("boards.txt", "1 2 0 3"),
        ("town.osm", TOWN),
        ("jugs.py", JUGS),
    ]);
    let overview = run("--help").stdout;
    let commands = section(&overview, "Commands:");
    let names = commands.iter().filter_map(|line| line.split(' ').next());
    let helps = names.filter(|&name| name != "help").map(|name| run(&format!("{name} --help")));
    let helps = Vec::from_iter(helps.map(|output| output.stdout).chain([overview]));
    assert_eq!(helps.len(), 10);
    for help in helps {
        let examples = section(&help, "Examples:");
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let words = shlex::split(example.strip_prefix("search ").unwrap()).unwrap();
            let arguments = words.iter().take_while(|&word| word != ">");
            let output = Output::from(files.program().args(arguments).output().unwrap());
            assert_eq!((output.code, &*output.stderr), (0, ""), "{example}");
            assert!(!output.stdout.is_empty(), "{example}");
        }
    }
}

/// The rules name options as text, where a misspelt one would never be refused.
#[test]
fn every_option_that_a_rule_names_exists() {
    let help = ["grid", "route"].map(|name| run(&format!("{name} --help")).stdout).concat();
    let rules = [
        include_str!("../../src/args/rules.rs"),
        include_str!("../../src/args/travel.rs"),
        include_str!("../../src/args/workers.rs"),
        include_str!("../../src/commands/grid/mod.rs"),
        include_str!("../../src/commands/grid/rules.rs"),
    ];
    fn options(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| c != '-' && !c.is_alphabetic()).filter(|word| word.starts_with("--"))
    }
    for option in rules.into_iter().flat_map(options) {
        assert!(options(&help).any(|known| known == option), "{option}");
    }
}

#[test]
fn the_version_is_that_of_the_package() {
    assert_eq!(run("--version").stdout, concat!("search ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn completions_know_commands_options_and_heuristics() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&format!("completions {shell}")).stdout;
        for word in ["rush-hour", "cheaper-path", "linear-conflict"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}
