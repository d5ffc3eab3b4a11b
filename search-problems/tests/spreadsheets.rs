//! Rows as spreadsheets and scripts save them, through every reader of rows.

use search_problems::graph::{self, AnyGraph, Direction};
use search_problems::grid::{self, Cell, Map};
use search_problems::{board, romania};

fn edges(text: &str) -> Result<AnyGraph, String> {
    AnyGraph::parse(text, Direction::Directed).map_err(|error| error.to_string())
}

#[test]
fn a_failed_formula_is_an_error_and_not_a_comment() {
    for cell in ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#WERT!", "#NV", "#¡VALOR!"] {
        for row in [format!("{cell},b,1"), format!("b,{cell},1")] {
            let error = edges(&format!("a,b,1\n{row}")).unwrap_err();
            assert!(error.starts_with("line 2") && error.contains(cell), "{error}");
        }
        let mut trips = graph::parse_queries(&format!("{cell},Arad"), romania::city);
        let mut boards = board::parse_queries(&format!("{cell},1,2,3,0"));
        let mut walks = grid::parse_queries(&format!("{cell},1,2,2"), &Map::lecture()).unwrap();
        for error in [trips.remove(0).err(), boards.remove(0).err(), walks.remove(0).err()] {
            assert!(error.unwrap().cause.contains(cell));
        }
    }
    assert!(edges("#TODO\n# NOTE!\n#A,B,3\n#!\n####\na,b,1").is_ok());
}

#[test]
fn a_comment_that_starts_with_a_node_is_refused() {
    assert!(edges("a,#2,1\n#2,b,1").unwrap_err().starts_with("line 2: #2 is a node"));
    let mut graph = edges("a,#2,1\n\"#2\",b,1\n# 2,c,1").unwrap();
    assert_eq!(graph.parse_estimates("a,1\n#2,1").unwrap_err().line, Some(2));
}

#[test]
fn whole_numbers_may_have_decimals() {
    let boards = board::parse_queries("1.0,2.00,3.0e+00,0.0\n1.5,2.5,3,0\n2,1.000,3,0");
    assert_eq!(boards[0].as_ref().unwrap().board.numbers(), [1, 2, 3, 0]);
    assert!(boards[1].is_err() && boards[2].is_err());

    let map = Map::parse("...\n...").unwrap();
    let text = "0.0,0.0,2.0,1.0\n0 a.map 3.0 2.0 0 0 2 1 3\n0,0 2,1 # a b c d e\n0,0,1.5,1";
    let goals = grid::parse_queries(text, &map).unwrap().into_iter().map(|q| Some(q.ok()?.goal));
    let corner = Some(Cell::new(2, 1));
    assert_eq!(Vec::from_iter(goals), [corner, corner, corner, None]);
}

#[test]
fn a_long_bad_line_spoils_no_other_query() {
    let text = "the walks that we tried on the lecture grid today\n2,2 4,4";
    let queries = grid::parse_queries(text, &Map::lecture()).unwrap();
    assert!(matches!(queries[..], [Err(_), Ok(_)]));
}
