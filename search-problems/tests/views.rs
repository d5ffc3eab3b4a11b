//! Every view of a problem that is not ours, through the public calls alone.

use std::fmt::Display;

use search_core::{Bidirectional, Limits, Problem, Reversible, Searcher, from_fn};
use search_problems::draw::{
    Algorithm, Figure, Grid, Ground, Look, Matrix, Method, Network, Ranking, RunError, View, Views,
    World,
};
use search_problems::grid::Direction;
use serde_json::{Value, json};

/// From 1 to 10 by doubling and adding one.
fn numbers() -> impl Reversible<State = u32, Action = &'static str, Cost = u32> {
    let up = |&n: &u32| [("add one", n + 1, 1), ("double", (2 * n).min(99), 2)];
    let down = |&n: &u32| {
        let halved = (n % 2 == 0).then_some(("double", n / 2, 2));
        n.checked_sub(1).map(|below| ("add one", below, 1)).into_iter().chain(halved)
    };
    from_fn([1], up, |&n| n == 10).reversible([10], down)
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().trim().to_owned()).collect()
}

fn has(svg: &str, text: &str) -> bool {
    texts(svg).iter().any(|line| line == text)
}

#[test]
fn a_closure_for_names_gives_every_view() {
    let views =
        Views::new(numbers(), |n| format!("#{n}")).admissible("far", |&n| u32::from(n != 10));
    let report = views.run(Algorithm::ASTAR).unwrap();
    insta::assert_snapshot!(report.trace());
    let line: Value = serde_json::from_str(&report.json().unwrap()).unwrap();
    assert_eq!(
        (&line["cost"], &line["optimal"], &line["path"][1]),
        (&json!(6), &json!(true), &json!("#2"))
    );
    assert!(
        report.to_string().starts_with("Solved in 4 steps, at cost 6\n\n  #1 → #2"),
        "{report}"
    );
    assert!(has(&report.tree().svg(), "double (2)") && report.tree().dot().contains("add one (1)"));
    assert!(has(&report.picture(), "4: double") && has(&report.exercise(), "#1"));
    assert!(report.page().contains(r#""kind":"names""#));
}

#[test]
fn a_comparison_takes_any_strategy() {
    let views = Views::new(numbers(), u32::to_string).limits(Limits::default().expansions(500));
    let mut comparison = views.compare().unwrap();
    let largest = Algorithm::new("largest", "largest first", Ranking::F);
    let searcher = Searcher::best_first(|&n: &u32, _, _| -f64::from(n.min(11) % 11));
    comparison.rows.push(views.run_as(largest, searcher).unwrap());
    comparison.rows.push(views.run_as(Algorithm::BIDIRECTIONAL, Bidirectional::astar()).unwrap());
    let table = comparison.to_string();
    for (name, result) in [("ucs", "optimal"), ("largest", "solved"), ("bidirectional", "optimal")]
    {
        let row = table.lines().find(|row| row.starts_with(name)).unwrap();
        assert_eq!(row.split_whitespace().nth(1), Some(result), "{table}");
    }
    assert_eq!(comparison.csv().lines().count(), 1 + 11 + 2);
    assert!(matches!(views.run(Algorithm::BIDIRECTIONAL), Err(RunError::Inapplicable { .. })));
}

#[test]
fn values_fit_the_strategy() {
    let views = Views::new(numbers(), u32::to_string).admissible("far", |&n| u32::from(n != 10));
    let tree = |method: Method| views.run(method).unwrap().tree().svg();
    assert!(has(&tree(Method { tree: true, ..Algorithm::BFS.into() }), "g = 0"));
    assert!(has(&tree(Algorithm { title: "Breiten", ..Algorithm::BFS }.into()), "g = 0"));
    assert!(has(&tree(Algorithm::IDA.into()), "0 + 1 = 1"));
}

#[test]
fn names_and_actions_stay_text() {
    let text = "</script></text><b>नमस्ते a\\b\u{1b}[31m";
    let problem = from_fn([0], |&n: &u8| [(text, n + 1, 1)], |&n| n == 1);
    let views = Views::new(problem, |n| format!("{text}{n}\nsecond line"));
    let report = views.run(Algorithm::BFS).unwrap();
    for svg in [report.tree().svg(), report.picture()] {
        assert!(texts(&svg).iter().any(|line| line.contains("</text><b>")));
    }
    assert!(report.json().unwrap().contains(&format!(r#""actions":[{}]"#, json!(text))));
    assert_eq!(report.page().matches("</script>").count(), 2);
    assert!(!format!("{report}{}", report.trace()).contains('\u{1b}'));
}

/// The numbers below 16, drawn in each way that a view can.
enum Drawn {
    Bars,
    Cells,
    Places,
}

impl View<u32, &'static str> for Drawn {
    fn name(&self, n: &u32) -> impl Display {
        n
    }

    fn action(&self, action: &&'static str) -> impl Display {
        action
    }

    fn figure(&self, &n: &u32) -> Option<Figure> {
        let bar = Figure::new([16.0, 1.0]).with(
            Look::Accent,
            [0.0; 2],
            [n.into(), 1.0],
            format!("{n} m"),
        );
        matches!(self, Self::Bars).then_some(bar)
    }

    fn cell(&self, &n: &u32) -> Option<[usize; 2]> {
        Some([n as usize % 4, n as usize / 4])
    }

    fn world(&self, searched: &mut dyn Iterator<Item = &u32>) -> Option<World> {
        let network = Network::new(&numbers(), searched.copied().chain(1..16), self);
        match self {
            Self::Bars => None,
            Self::Cells => Some(World::Grid(Grid {
                width: 4,
                ground: vec![Ground::FREE; 16],
                ..Grid::default()
            })),
            Self::Places => Some(World::Network(network)),
        }
    }
}

#[test]
fn a_problem_may_draw_its_states_or_its_world() {
    let numbered = "closed, numbered in the order taken";
    for (view, kind, text) in [
        (Drawn::Bars, "figures", "10 m"),
        (Drawn::Cells, "grid", numbered),
        (Drawn::Places, "network", "15"),
    ] {
        let views = Views::with(numbers(), view);
        let report = views.run(Algorithm::UCS).unwrap();
        assert!(has(&report.picture(), text), "{kind}");
        assert!(report.page().contains(&format!(r#""kind":"{kind}""#)));
    }
}

#[test]
fn a_problem_without_a_start_has_views_too() {
    let problem = from_fn([], |&n: &u8| [(n, 1)], |_| true);
    assert_eq!(problem.starts().into_iter().count(), 0);
    let views = Views::new(problem, u8::to_string);
    let report = views.run(Algorithm::ASTAR).unwrap();
    assert!(report.to_string().starts_with("No solution") && report.trace().steps() == 0);
    assert!(has(&report.tree().svg(), "0 expanded") && texts(&report.picture()).len() == 2);
    assert!(report.page().contains("Every state within reach was searched"));
}

/// Numbers as points along the top of a row of cells.
struct Corners;

impl View<u32, &str> for Corners {
    fn name(&self, n: &u32) -> impl Display {
        n
    }

    fn action(&self, action: &&str) -> impl Display {
        action
    }

    fn cell(&self, &n: &u32) -> Option<[usize; 2]> {
        Some([n as usize, 0])
    }

    fn point(&self, &n: &u32) -> Option<[f64; 2]> {
        Some([n.into(), 0.0])
    }

    fn world(&self, _: &mut dyn Iterator<Item = &u32>) -> Option<World> {
        Some(World::Grid(Grid { width: 12, ground: vec![Ground::FREE; 12], ..Grid::default() }))
    }
}

#[test]
fn a_problem_may_draw_points_and_a_field_of_hexagons() {
    let views = Views::with(numbers(), Corners);
    let picture = views.run(Algorithm::UCS).unwrap().picture();
    assert!(picture.contains(r#"points="80 0 "#) && picture.contains(r#" 800 0""#), "{picture}");

    let arrows = vec![Some(Direction::DownRight), None];
    let (ground, goals) = (vec![Ground::FREE; 2], vec![[0, 1]]);
    let grid = Grid { width: 1, ground, goals, arrows, is_hexagonal: true, ..Grid::default() };
    let names = ["0", "1"].map(String::from);
    let cost = |row, _| Some(1 - row as u32);
    let field = Matrix::new([&names, &names[..1]], cost, f64::from, Default::default()).on(grid);
    assert!(field.text().starts_with("↘\n G\n") && has(&field.picture().unwrap(), "first move"));
    assert_eq!(json!(field)["directions"], json!([["down-right"], [null]]));
}
