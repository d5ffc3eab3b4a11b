//! Every comparison's sides agree, and published costs are held against them.

use std::fs;

use search_bench::{Workloads, each_comparison};

/// Checks the comparisons whose names contain `word`, and lists them.
fn check(workloads: &Workloads, word: &str) -> anyhow::Result<Vec<String>> {
    let mut names = Vec::new();
    each_comparison(
        workloads,
        |name| name.contains(word),
        |mut comparison| {
            comparison.check()?;
            let solves = comparison.answers(0).iter().any(|answer| answer.cost > Some(0.0));
            assert!(solves && comparison.sides.len() > 1, "{} compares nothing", comparison.name);
            names.push(comparison.name);
            Ok(())
        },
    )?;
    Ok(names)
}

fn check_files(files: &[(&str, &str)]) -> anyhow::Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }
    check(&Workloads::Full(Some(folder.path().into())), "/real/")
}

fn any_under(prefix: &str, names: &[String]) -> bool {
    names.iter().any(|name| name.starts_with(prefix))
}

#[test]
fn all_sides_agree_on_small_workloads() {
    let names = check(&Workloads::Small, "").unwrap();
    for family in ["grid/", "tiles/", "road/", "closures/", "threads/", "strategies/"] {
        assert!(any_under(family, &names), "nothing ran in {family}");
    }
}

#[test]
fn road_costs_are_held_against_the_published_ones() {
    let with_costs = |costs| {
        check_files(&[
            ("road/a.gr", "p sp 4 3\na 1 2 5\na 1 2 3\na 2 3 4\n"),
            ("road/a.queries", "1 3\n4 1\n"),
            ("road/a.costs", costs),
        ])
    };
    assert!(any_under("road/real/a/", &with_costs("7\nnone\n").unwrap()));
    let fault = |costs| with_costs(costs).unwrap_err().to_string();
    assert!(fault("9\nnone\n").contains("query 1: ours says 7, which is not the published cost"));
    assert!(fault("7\n0\n").contains("query 2: ours says no path"));
    assert!(fault("7\n").contains("1 costs for 2 queries"));
}

#[test]
fn a_scenario_is_checked_unless_it_has_queries_on_walls() {
    let with_query = |query: &str| {
        check_files(&[
            ("grid/a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n"),
            ("grid/a.map.scen", &format!("version 1\n0 a.map 3 2 {query}\n")),
        ])
    };
    assert!(any_under("grid/real/a/", &with_query("0 0 2 1 2.41421356").unwrap()));
    assert!(with_query("0 0 2 1 3").unwrap_err().to_string().contains("not the published cost"));
    assert!(with_query("0 1 2 1 2").unwrap().is_empty());
}
