//! Runs a Moving AI scenario with three methods, checks each length, and prints a CSV row a run.
//!
//! The arguments are a `.map` and its `.scen`.

use std::env;
use std::error::Error;

use search_core::{Cost, Limits, Search, Searcher};
use search_problems::grid::{Map, PreparedGrid, parse_queries};
use search_problems::input::load;

fn main() -> Result<(), Box<dyn Error>> {
    let files: Vec<_> = env::args_os().skip(1).collect();
    let [map, scenario] = &files[..] else { return Err("give a .map and its .scen".into()) };
    let map = load(map, Map::parse)?;
    let queries = load(scenario, |text| parse_queries(text, &map))?;

    // Each of these keeps its memory from one query to the next.
    let (mut astar, mut jps) = (Searcher::astar(), Searcher::astar());
    let prepared = PreparedGrid::new(&map.grid)?;
    let mut router = prepared.router();

    println!("line,method,cost,expanded,generated,seconds");
    for query in queries {
        let query = query?;
        let problem = map.grid.problem([query.start], [query.goal])?;
        let jumps = problem.clone().jumps()?;
        let plain = Search::new(&problem).heuristic(problem.heuristic()).run(&mut astar)?;
        let jumped = Search::new(&jumps).heuristic(jumps.heuristic()).run(&mut jps)?;
        let routed = router.route(query.start, query.goal, &Limits::default())?;

        for (method, cost, stats) in [
            ("astar", plain.cost(), plain.stats),
            ("jps", jumped.cost(), jumped.stats),
            ("prepared", routed.cost(), routed.stats),
        ] {
            let (line, cost) = (query.line, cost.map(Cost::to_f64));
            if query.stated.is_some_and(|stated| !stated.matches(cost)) {
                return Err(format!("line {line}: {method} misses the stated length").into());
            }
            let (cost, seconds) = (cost.unwrap_or(f64::INFINITY), stats.elapsed.as_secs_f64());
            println!("{line},{method},{cost:.6},{},{},{seconds}", stats.expanded, stats.generated);
        }
    }
    Ok(())
}
