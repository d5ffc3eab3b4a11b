//! `--draw`, its files, and colour in a terminal.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use roxmltree::Document;

use crate::{Folder, KEEP, MARSH, Output, folder};

const JAM: &str = "CCoooHBooDoHBAADoHBooDooFoooGGFoEEEo";

impl Folder {
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn draw(&self, arguments: &str) -> String {
        let output = self.run(&format!("{arguments} --draw out.svg"));
        assert_ne!(output.code, 2, "{}", output.stderr);
        self.read("out.svg")
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

/// The visible texts of a picture, which must be well-formed.
pub fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

pub fn says(svg: &str, words: &str) -> bool {
    texts(svg).iter().any(|text| text.contains(words))
}

/// The cells of each layer of a grid, bottom first, read back from their runs.
fn layers(svg: &str) -> Vec<BTreeSet<[i64; 2]>> {
    let document = Document::parse(svg).unwrap();
    let is_scaled = |node: &roxmltree::Node| {
        node.attribute("transform").is_some_and(|t| t.starts_with("scale"))
    };
    let group = document.descendants().find(is_scaled).unwrap();
    let cells = |data: &str| {
        let mut cells = BTreeSet::new();
        for row in data.replace(".5", "").split('M').skip(1) {
            let (mut x, mut y) = (0, 0);
            for run in row.split('m') {
                let run = Vec::from_iter(run.split([' ', 'h']).map(|n| n.parse::<i64>().unwrap()));
                (x, y) = (x + run[0] + run[2], y + run[1]);
                cells.extend((x - run[2]..x).map(|x| [x, y]));
            }
        }
        cells
    };
    group.children().filter_map(|layer| layer.attribute("d")).map(cells).collect()
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let folder = folder(&[("keep.txt", KEEP), ("marsh.txt", MARSH)]);
    for command in [
        "romania --draw romania.svg",
        "romania --draw-tree romania-tree.svg",
        "grid keep.txt --moves any --draw any-angle.svg",
        "grid keep.txt --moves 8 --size 2 --fewest-turns --draw large-unit.svg",
        "grid marsh.txt --terrain m=3 --moves 6 --flow --draw flow-field.svg",
    ] {
        folder.run(command);
        let (_, name) = command.rsplit_once(' ').unwrap();
        let kept = fs::read_to_string(docs.join(name)).unwrap();
        assert!(
            kept.lines().eq(folder.read(name).lines()),
            "copy the file of `search {command}` to docs/"
        );
    }
}

#[test]
fn a_grid_shows_the_cells_that_the_trace_lists() {
    let folder = folder(&[("map", "S..#....\n.#.#.#..\n...#.G..\n........\n........")]);
    for algorithm in ["astar", "bfs", "dfs", "greedy"] {
        let arguments = format!("grid map -a {algorithm}");
        let result = folder.run(&format!("{arguments} --trace --json")).json();
        let steps = result["trace"].as_array().unwrap();
        let cell = |cell: &serde_json::Value| [0, 1].map(|axis| cell[axis].as_i64().unwrap());
        let closed = steps.iter().map(|step| cell(&step["state"])).collect();
        let open = steps.last().unwrap()["frontier"].as_array().unwrap().iter().map(cell).collect();
        let walls = [[3, 0], [1, 1], [3, 1], [5, 1], [3, 2]].into();
        assert_eq!(layers(&folder.draw(&arguments)), [closed, open, walls], "{algorithm}");
    }
}

#[test]
fn a_large_grid_makes_a_small_file() {
    let map = format!("{}\n", ".".repeat(1024)).repeat(1024);
    let svg = folder(&[("map", &map)]).draw("grid map --from 0,0 --to 1023,1023");
    assert!(svg.len() < 100_000 && says(&svg, "at cost 2046 (optimal)"));
}

#[test]
fn a_picture_shows_a_search_that_outlasts_the_log() {
    // Over two million changes.
    let map = format!("{}\n", ".".repeat(512)).repeat(512);
    let search = "grid map --from 0,0 --to 511,511 --moves 8 -a ucs --draw-tree tree.svg";
    let folder = folder(&[("map", &map)]);
    assert_eq!(layers(&folder.draw(search))[0].len(), 512 * 512);
    assert!(says(&folder.read("tree.svg"), "of at least"));
}

#[test]
fn every_strategy_is_drawn() {
    let folder = folder(&[]);
    for algorithm in
        ["dls --max-depth 6", "ids", "ida", "rbfs", "sma", "bidirectional", "beam", "anytime"]
    {
        for problem in ["romania", "grid", "tiles 1,2,3,4,5,6,0,7,8"] {
            let svg = folder.draw(&format!("{problem} -a {algorithm} --draw-tree tree.svg"));
            assert!(says(&svg, "Solved in"), "{problem} {algorithm}");
            assert!(texts(&folder.read("tree.svg")).len() > 5, "{problem} {algorithm}");
        }
    }
}

#[test]
fn a_strip_has_a_board_for_each_move() {
    let folder = folder(&[]);
    for problem in [
        "checkers",
        "checkers 3,2,1,6,5,4,7,8,9",
        "tiles 4,1,3,7,2,6,0,5,8",
        &format!("rush-hour {JAM}"),
    ] {
        let result = folder.run(&format!("{problem} --json --draw out.svg")).json();
        assert_eq!(result["path"], folder.run(&format!("{problem} --json")).json()["path"]);
        let texts = texts(&folder.read("out.svg"));
        for (step, action) in (1..).zip(result["actions"].as_array().unwrap()) {
            assert!(texts.contains(&format!("{step}: {}", action.as_str().unwrap())), "{problem}");
        }
    }
}

#[test]
fn a_search_without_a_solution_is_drawn() {
    let folder = folder(&[]);
    let svg = folder.draw("tiles 2,1,3,0");
    assert!(says(&svg, "No solution") && says(&svg, "start"));
    let svg = folder.draw("romania --max-expansions 2 --partial");
    assert!(says(&svg, "Stopped") && says(&svg, "path to the nearest state"));
}

#[test]
fn a_large_graph_is_cut_to_the_part_searched() {
    let edges = String::from_iter((0..1000).map(|node| format!("n{node},n{}\n", node + 1)));
    let svg = folder(&[("edges", &edges)]).draw("graph edges --from n500 --to n503");
    assert!(says(&svg, "Cut to 4 of 1,001 nodes") && says(&svg, "n502"));
}

#[test]
fn parallel_arcs_show_every_cost() {
    // Breadth-first search takes the first arc, which is the dearer.
    let svg =
        folder(&[("edges", "S,G,7\nS,G,2\nS,G,7")]).draw("graph edges --from S --to G -a bfs");
    assert!(says(&svg, "at cost 7") && texts(&svg).contains(&"2, 7".into()));
}

#[test]
fn odd_graphs_have_finite_positions() {
    let folder = folder(&[
        ("loop", "A,A"),
        ("g.gr", "p sp 2 1\na 1 2 1"),
        ("g.co", "p aux sp co 2\nv 1 5 5\nv 2 5 5"),
    ]);
    for problem in ["loop --from A --to A", "g.gr --coordinates g.co --from 1 --to 2"] {
        let svg = folder.draw(&format!("graph {problem}"));
        assert!(says(&svg, "Solved") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn names_stay_text() {
    let folder =
        folder(&[("edges", "S,<b>&amp;,1\n<b>&amp;,a\u{202e}\u{ffff},1\na\u{202e}\u{ffff},G,1")]);
    let svg = folder.draw("graph edges --from S --to G --draw-tree tree.svg");
    assert!(says(&svg, "<b>&amp;") && says(&svg, r"a\u{202e}\u{ffff}"));
    assert!(says(&folder.read("tree.svg"), "<b>&amp;"));
}

#[test]
fn a_failed_run_touches_no_file() {
    let folder = folder(&[("old.svg", "A,B"), ("pairs", "Arad Sibiu")]);
    for (arguments, cause) in [
        ("romania --draw map.png", "must end in .svg or .html"),
        ("romania --draw old.svg --draw-tree tree.html", "must end in .svg or .dot"),
        ("romania --draw old.svg --draw-tree absent/tree.svg", "cannot write absent/tree.svg"),
        ("romania --draw new.svg --draw-tree ./new.svg", "both name"),
        ("romania --from Paris --draw old.svg", "Paris"),
        ("graph old.svg --from A --to B --draw ./old.svg", "is an input"),
        ("grid old.svg --draw-tree old.svg", "is an input"),
        ("romania --batch pairs --draw old.svg", "--draw cannot apply with --batch"),
        ("romania --paths 2 --draw-tree old.svg", "--draw-tree cannot apply with --paths"),
        ("romania --check-heuristic --draw old.svg", "--draw cannot apply"),
    ] {
        let Output { code, stdout, stderr } = folder.run(arguments);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{arguments}: {stderr}");
        assert_eq!((folder.read("old.svg").as_str(), folder.file_count()), ("A,B", 2));
    }
}

#[cfg(unix)]
#[test]
fn files_keep_their_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder(&[("plain", ""), ("shared.svg", "")]);
    let path = |name| folder.0.path().join(name);
    let mode = |name| path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(path("shared.svg"), PermissionsExt::from_mode(0o660)).unwrap();
    symlink("shared.svg", path("link.svg")).unwrap();
    folder.run("romania --draw link.svg --draw-tree new.dot");
    assert_eq!([mode("new.dot"), mode("shared.svg")], [mode("plain"), 0o660]);
    assert!(path("link.svg").is_symlink() && says(&folder.read("shared.svg"), "Arad"));
}

#[test]
fn colour_only_adds_to_the_plain_text() {
    let folder = folder(&[]);
    let print = |arguments: &str, variables: &[&str]| {
        let mut command = folder.command(arguments);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        let text = Output::from(command.output().unwrap()).stdout;
        text.split("Time").next().unwrap().to_owned()
    };
    for (problem, marked) in
        [("grid", "↑"), ("tiles 1,2,0,3", "3"), (&format!("rush-hour {JAM}"), "A")]
    {
        let (plain, coloured) = (print(problem, &[]), print(problem, &["CLICOLOR_FORCE"]));
        assert!(coloured.contains(&format!("\x1b[32m{marked}")) && !plain.contains('\x1b'));
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
        assert_eq!(print(problem, &["CLICOLOR_FORCE", "NO_COLOR"]), plain);
    }
}

#[test]
fn an_exercise_shows_the_estimates_and_gives_nothing_away() {
    let folder = folder(&crate::DETOUR);
    let graph = "graph edges.csv --estimates h.csv --from S --to G";
    let answer = folder.draw(&format!("{graph} --draw-problem sheet.svg"));
    let sheet = folder.read("sheet.svg");
    assert!(says(&sheet, "h=6") && says(&answer, "h=6"));
    for words in ["#1", "solution", "closed", "Solved"] {
        assert!(says(&answer, words) && !says(&sheet, words), "{words}");
    }
    folder.run("grid --draw-problem sheet.svg");
    assert_eq!(layers(&folder.read("sheet.svg")), [[[2, 1], [2, 2], [2, 3]].into()]);
    folder.run("tiles 1,2,0,3 --draw-problem sheet.svg");
    assert_eq!(
        texts(&folder.read("sheet.svg"))[2..],
        ["1", "2", "3", "start", "1", "2", "3", "goal"]
    );
}

#[test]
fn an_exercise_is_the_same_whatever_the_search_finds() {
    let chain = String::from_iter((0..300).map(|node| format!("{node},{}\n", node + 1)));
    let folder =
        folder(&[("edges", "S,A,1\nS,B,2\nS,C,3\nA,G,9\nB,G,9\nC,G,1"), ("chain", &chain)]);
    let sheet = |options| {
        folder.run(&format!("graph edges --from S --to G --draw-problem sheet.svg {options}"));
        folder.read("sheet.svg")
    };
    let unsolved = sheet("--max-expansions 0");
    for options in ["-a ucs", "-a bfs", "-a ucs --draw answer.svg"] {
        assert!(sheet(options) == unsolved, "{options}");
    }
    // All that would be drawn of a larger graph is its solution.
    let output = folder.run("graph chain --from 0 --to 9 --draw-problem cut.svg");
    assert_eq!(output.code, 2);
    assert!(output.stderr.contains("has 301 nodes, and a picture holds 300"), "{}", output.stderr);
}
