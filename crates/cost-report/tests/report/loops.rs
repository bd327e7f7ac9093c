//! The fast search for loops, against their definition.

use std::collections::{BTreeMap, BTreeSet};

use costlit_cost_report::TextOptions;
use fastrand::Rng;

use crate::{assert_has, items, json, on, plain, position, programs, report};

/// The blocks that `start` reaches without entering `avoided`.
fn reached(graph: &[Vec<usize>], start: usize, avoided: Option<usize>) -> BTreeSet<usize> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && seen.insert(block) {
            pending.extend(&graph[block]);
        }
    }
    seen
}

/// The blocks of each loop, by its header.
fn by_definition(graph: &[Vec<usize>]) -> BTreeMap<usize, BTreeSet<usize>> {
    let live = reached(graph, 0, None);
    let loop_of = |&header: &usize| {
        let dominated = &live - &reached(graph, 0, Some(header));
        let latches: BTreeSet<_> = dominated
            .into_iter()
            .filter(|&block| graph[block].contains(&header))
            .collect();
        let leads_back =
            |&block: &usize| !reached(graph, block, Some(header)).is_disjoint(&latches);
        let body = live
            .iter()
            .copied()
            .filter(leads_back)
            .chain([header])
            .collect();
        (!latches.is_empty()).then_some((header, body))
    };
    live.iter().filter_map(loop_of).collect()
}

#[test]
fn loops_are_the_natural_loops() {
    let mut nested_count = 0;
    for seed in 0..600 {
        let graph = programs::graph(&mut Rng::with_seed(seed));
        let report = json(&report(
            &programs::function("f", &graph, |_| String::new()),
            &on("x86_64"),
        ));
        let function = &report["files"][0]["functions"][0];
        let loops = items(&function["loops"]);
        let mut found: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for (index, block) in items(&function["blocks"]).iter().enumerate() {
            for around in std::iter::successors(position(&block["loop"]), |&inner| {
                position(&loops[inner]["parent"])
            }) {
                found
                    .entry(position(&loops[around]["header"]).unwrap())
                    .or_default()
                    .insert(index);
            }
        }
        assert_eq!(found, by_definition(&graph), "{graph:?}");
        nested_count += loops
            .iter()
            .filter(|each| !each["parent"].is_null())
            .count();
    }
    assert!(nested_count > 0);
}

#[test]
fn a_deep_nest_takes_neither_stack_nor_quadratic_space() {
    let depth = 5_000;
    let headers = (0..=depth).map(|block| vec![block + 1]);
    let latches = (1..=depth).map(|step| vec![depth + 1 - step, depth + step + 1]);
    let graph: Vec<_> = headers.chain(latches).chain([vec![]]).collect();
    let report = report(
        &programs::function("f", &graph, |_| String::new()),
        &on("x86_64"),
    );
    assert!(report.to_text(&TextOptions::default()).len() < 600 * depth);
    assert_has(&plain(&report, &TextOptions::default()), "loop %b5000\n");
}
