//! The program as its users run it.

mod batch;
mod cache;
mod changing;
mod compare;
mod fast_paths;
mod files;
mod games;
mod help;
mod json;
mod limits;
mod matrix;
mod pictures;
mod process;
#[cfg(unix)]
mod program;
mod refusals;
mod routes;
mod strategies;
mod tables;
mod text;
mod textbook;
mod travel;
mod workers;

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Admissible and not consistent: A* closes C before it finds the cheaper way there.
const DETOUR: [(&str, &str); 2] = [("edges.csv", "S,A,1\nA,C,1\nS,C,4\nC,G,5"), ("h.csv", "A,6")];

const TOWN: &str = include_str!("../../../docs/samples/town.osm");

const KEEP: &str = include_str!("../../../docs/samples/keep.txt");

const MARSH: &str = include_str!("../../../docs/samples/marsh.txt");

const JUGS: &str = include_str!("../../../docs/samples/jugs.py");

/// A folder of input files, in which the program runs.
struct Folder(TempDir);

struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Folder(folder)
}

fn run(arguments: &str) -> Output {
    folder(&[]).run(arguments)
}

impl Folder {
    fn program(&self) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("search"));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.program();
        command.args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: &str) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().unwrap().into()
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|o| String::from_utf8(o).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Output {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }

    fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
