//! Rows as spreadsheets and scripts save them, through every reader of rows.

use search_problems::graph::{AnyGraph, Direction};
use search_problems::grid::{self, Cell, Map};
use search_problems::{board, romania, rush_hour};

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
        let mut trips = romania::map().parse_queries(&format!("{cell},Arad")).unwrap();
        let mut boards = board::parse_queries(&format!("{cell},1,2,3,0")).unwrap();
        let mut walks = grid::parse_queries(&format!("{cell},1,2,2"), &Map::lecture()).unwrap();
        for error in [trips.remove(0).err(), boards.remove(0).err(), walks.remove(0).err()] {
            assert!(error.unwrap().cause.contains(cell));
        }
    }
    assert!(edges("#TODO\n# NOTE!\n#A,B,3\n#!\n####\na,b,1").is_ok());
}

#[test]
fn a_comment_that_starts_with_a_node_is_refused() {
    assert!(edges("a,#2,1\n#2,b,1").unwrap_err().starts_with("line 2: \"#2\" is a node"));
    let mut graph = edges("a,#2,1\n\"#2\",b,1\n# 2,c,1").unwrap();
    assert_eq!(graph.parse_estimates("a,1\n#2,1").unwrap_err().line, Some(2));

    let Ok(AnyGraph::Exact(graph)) = edges("a,#2 Main St,1") else { panic!() };
    let queries = graph.parse_queries("#2 Main St,a\n#a,a\n\"#2 Main St\",a").unwrap();
    assert!(matches!(&queries[..], [Err(error), Ok(_)] if error.line == Some(1)));
}

#[test]
fn whole_numbers_may_have_decimals() {
    let boards = board::parse_queries("1E+00,2.00,3.0e+00,0.0\n1.5,2.5,3,0\n2,1.000,3,0").unwrap();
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
    let text = "2,2 4,4\nthe walks that we tried on the lecture grid today\n2,2 4,4";
    let queries = grid::parse_queries(text, &Map::lecture()).unwrap();
    assert!(matches!(queries[..], [Ok(_), Err(_), Ok(_)]));
}

#[test]
fn walks_may_have_a_title_and_a_header() {
    let map = Map::parse("...\n...").unwrap();
    let walks = |text| {
        let queries = grid::parse_queries(text, &map).unwrap().into_iter();
        Vec::from_iter(queries.map(|query| query.ok().map(|query| (query.start, query.goal))))
    };
    let walk = Some((Cell::new(1, 0), Cell::new(0, 1)));
    for text in [
        "Week 3,,,\n,,,\n1,0,0,1",
        "sep=;\n1;0;0;1",
        "Walks\nx1,y1,x2,y2\n1,0,0,1",
        "From Y,From X,toY,to-x\n0,1,1,0",
        "row col row col\n0 1 1 0",
        "x0,y0,x1,y1\n1,0,0,1",
        "x,y,x1,y1\n1,0,0,1",
        "x,y,u,v\n1,0,0,1",
        "id,goal_x,goal_y,start_x,start_y\n7,0,1,1,0",
    ] {
        assert_eq!(walks(text), [walk], "{text:?}");
    }
    assert_eq!(walks("i j k l\n1 0 0 1"), [None, walk]);
    assert_eq!(walks("row,col,last_row,last_col\n0,1,1,0"), [None]);
}

#[test]
fn boards_may_have_a_title_and_a_header() {
    for text in [
        "Set 2,,,,\nlabel,a,b,c,d\neasy,1,2,0,3",
        "sep=;\neasy;1;2;0;3",
        "label,board\neasy,1,2,0,3",
        "Boards\nmoves,board,name\n1,\"1,2,0,3\",easy",
        "label\tboard\tmoves\neasy\t1 2/0 3\t1",
    ] {
        let [Ok(query)] = &board::parse_queries(text).unwrap()[..] else { panic!("{text:?}") };
        assert_eq!(
            (query.label.as_deref(), query.board.numbers()),
            (Some("easy"), &[1, 2, 0, 3][..])
        );
    }
    let mistyped = board::parse_queries("easy,l,2,0,3").unwrap().remove(0).unwrap_err();
    assert!(mistyped.cause.starts_with("after the label \"easy,l\", 3 numbers"), "{mistyped}");
}

#[test]
fn a_first_board_is_neither_a_header_nor_a_title() {
    let lines = |text: &str| {
        let queries = board::parse_queries(&format!("{text}\nb: 1 2 3 0")).unwrap();
        Vec::from_iter(queries.into_iter().map(|it| it.map(|it| it.line).map_err(|it| it.line)))
    };
    assert_eq!(lines("start,1 2 0 3"), [Ok(1), Ok(2)]);
    assert_eq!(lines("easy: 123456780").len(), 2);
    assert_eq!(lines("easy 1-2-3-4-5-6-7-8-_"), [Err(Some(1)), Ok(2)]);
    assert_eq!(lines("Saved 2024-01-05"), [Ok(2)]);

    let jams = rush_hour::parse_queries("Puzzle A: oooooooooBooAAoBoooooooooooooooooooo").unwrap();
    assert!(matches!(&jams[..], [Ok(jam)] if jam.label.as_deref() == Some("Puzzle A")));
}

#[test]
fn traffic_jams_may_have_a_title_and_a_header() {
    const JAM: &str = "oooooooooBooAAoBoooooooooooooooooooo";
    for text in [
        format!("Rush Hour cards,\nCard,Layout\n02,{JAM}"),
        format!("{JAM};02"),
        format!("02 {JAM} 2332"),
        format!("moves,board,id\n2,{JAM},02"),
    ] {
        let expected = rush_hour::Query { label: Some("02".into()), board: JAM.parse().unwrap() };
        assert_eq!(rush_hour::parse_queries(&text).unwrap(), [Ok(expected)]);
    }
    assert!(rush_hour::parse_queries(&JAM.to_lowercase()).unwrap()[0].is_err());
}
