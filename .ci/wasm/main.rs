//! Searches in WebAssembly, where `std` has neither a clock nor threads.

use std::time::Duration;

use search_core::{Cost, Limits, Reason, Search, Searcher, Status, from_fn};
use search_problems::grid::{Cell, Grid, Moves};
use wasm_bindgen::prelude::wasm_bindgen;

mod readme {
    include!("readme.rs");

    pub fn run() {
        main().unwrap();
    }
}

mod game {
    // That of `std` prints nothing here.
    macro_rules! println {
        ($($words:tt)*) => { crate::log(&format!($($words)*)) };
    }

    include!("game.rs");

    pub fn run() {
        main().unwrap();
    }
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn log(text: &str);
    fn error(text: &str);
}

fn main() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
    readme::run();
    game::run();

    let endless = from_fn([0], |&n: &u64| [(n + 1, 1)], |_| false);
    let time = Duration::from_millis(50);
    let search = Search::new(endless).limits(Limits::default().time(time));
    let outcome = search.run(Searcher::uniform_cost()).unwrap();
    assert!(matches!(outcome.status, Status::Stopped(Reason::Time)));
    assert!(outcome.stats.elapsed >= time);

    let grid = Grid::new(100, 100, Moves::Four).unwrap();
    let problem = grid.problem([Cell::new(0, 0)], [Cell::new(90, 20)]).unwrap();
    let outcome = Search::new(&problem).heuristic(problem.heuristic()).run(Searcher::astar());
    assert_eq!(outcome.unwrap().cost().map(Cost::to_f64), Some(110.0));

    log("Every search ran.");
}
