//! An exercise and its answer: measure 4 litres with jugs of 3 and 5, pouring the least water.
//!
//! It defines a problem, checks a heuristic, prints the trace of A* and draws its search tree.

use std::error::Error;
use std::{env, fs};

use search_core::{Problem, Recording, Search, Searcher, Trace};
use search_problems::draw::SearchTree;

const SIZES: [u32; 2] = [3, 5];
const WANTED: u32 = 4;

/// The litres in the small jug and in the large one.
type Jugs = [u32; 2];

struct Measure;

impl Problem for Measure {
    type State = Jugs;
    type Action = &'static str;
    /// The litres moved.
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Jugs> {
        [[0, 0]]
    }

    fn successors(&self, jugs: &Jugs, mut visit: impl FnMut(&'static str, Jugs, u32)) {
        let [small, large] = *jugs;
        let [small_room, large_room] = [SIZES[0] - small, SIZES[1] - large];
        let (up, down) = (small.min(large_room), large.min(small_room));
        for (action, next, litres) in [
            ("fill small", [SIZES[0], large], small_room),
            ("fill large", [small, SIZES[1]], large_room),
            ("empty small", [0, large], small),
            ("empty large", [small, 0], large),
            ("pour small into large", [small - up, large + up], up),
            ("pour large into small", [small + down, large - down], down),
        ] {
            if litres > 0 {
                visit(action, next, litres);
            }
        }
    }

    fn is_goal(&self, jugs: &Jugs) -> bool {
        jugs[1] == WANTED
    }
}

/// At least this much must enter or leave the large jug.
fn difference(jugs: &Jugs) -> u32 {
    jugs[1].abs_diff(WANTED)
}

fn main() -> Result<(), Box<dyn Error>> {
    let search = || Search::new(Measure).admissible(difference);

    let audit = search().audit()?;
    println!("{audit}");
    assert!(audit.holds());

    let mut trace = Trace::default();
    let outcome = search().observer(&mut trace).run(Searcher::astar())?;
    let path = outcome.solution().ok_or("no solution")?;
    println!("\n{trace}\n{} litres: {}", path.cost, path.actions.join(", "));

    let mut recording = Recording::default();
    let _ = search().observer(&mut recording).run(Searcher::astar())?;
    let file = env::temp_dir().join("jugs.svg");
    let tree = SearchTree::new(&recording, |[small, large]| format!("{small}, {large}"));
    fs::write(&file, tree.title("Water jugs").svg())?;
    println!("The search tree is in {}", file.display());
    Ok(())
}
