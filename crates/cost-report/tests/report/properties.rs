//! What holds for every program, on every target and in every kind.

use std::fs;
use std::path::Path;

use costlit_cost_model::CostKind;
use costlit_cost_report::{Instructions, Question};
use costlit_opt::{Call, Source};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{items, on, position, programs, report};

const MACHINES: [(&str, [&str; 2]); 4] = [
    ("x86_64-linux-gnu", ["x86-64", "znver4"]),
    ("aarch64-linux-gnu", ["cortex-a55", "neoverse-v2"]),
    ("thumbv8.1m.main-none-eabi", ["cortex-m55", "generic"]),
    ("amdgcn-amd-amdhsa", ["gfx900", "gfx1100"]),
];

fn cases() -> impl Iterator<Item = (String, Question)> {
    (0..32).map(|seed| {
        let (triple, cpus) = MACHINES[seed % MACHINES.len()];
        let mut question = on(triple);
        question.cpus = cpus.map(str::to_owned).into();
        question.kinds = CostKind::ALL.into();
        let mut rng = Rng::with_seed(seed as u64);
        (
            programs::module(&mut rng, triple.starts_with("aarch64")),
            question,
        )
    })
}

/// The cost on each of opt's lines, for each function.
fn opt_lines(source: &Source, column: &Value) -> Vec<Vec<Option<i64>>> {
    let flag = |flag, field: &str| format!("-{flag}={}", column[field].as_str().unwrap());
    let (triple, cpu, kind) = (
        flag("mtriple", "target"),
        flag("mcpu", "cpu"),
        flag("cost-kind", "kind"),
    );
    let args = [
        "-passes=print<cost-model>",
        "-disable-output",
        &triple,
        &cpu,
        &kind,
    ];
    let output = Call::parse(&args, None).unwrap().run(source);
    assert_eq!(output.status, 0);
    let cost = |line: &str| match line.strip_prefix("Found an estimated cost of ") {
        Some(rest) => Some(rest.split(' ').next().unwrap().parse().unwrap()),
        None if line.starts_with("Invalid") => None,
        None => panic!("{line}"),
    };
    let text = String::from_utf8(output.stderr).unwrap();
    let functions = text.split("Printing analysis").skip(1);
    functions
        .map(|text| text.split("Cost Model: ").skip(1).map(cost).collect())
        .collect()
}

fn total(costs: &[Option<i64>]) -> Value {
    let invalid = costs.iter().filter(|cost| cost.is_none()).count();
    json!({"cost": costs.iter().flatten().sum::<i64>(), "invalid": invalid, "unknown": 0})
}

#[test]
fn each_total_is_the_sum_of_opts_lines() {
    let (mut invalid_count, mut loop_count) = (0, 0);
    for (ir, question) in cases() {
        let (report, source) = (
            crate::json(&report(&ir, &question)),
            Source::new("", ir.as_bytes()),
        );
        let file = &report["files"][0];
        for (column, asked) in items(&report["columns"]).iter().enumerate() {
            let lines = opt_lines(&source, asked);
            assert_eq!(
                file["totals"][column],
                total(&lines.concat()),
                "{asked}\n{ir}"
            );
            for function in items(&file["functions"]) {
                let number: usize = function["symbol"].as_str().unwrap()[1..].parse().unwrap();
                check_function(function, column, &lines[number]);
                loop_count += items(&function["loops"]).len();
            }
            invalid_count += file["totals"][column]["invalid"].as_u64().unwrap();
        }
    }
    assert!(invalid_count > 0 && loop_count > 0);
}

fn check_function(function: &Value, column: usize, mut lines: &[Option<i64>]) {
    assert_eq!(function["totals"][column], total(lines));
    let loops = items(&function["loops"]);
    let mut in_loops = vec![Vec::new(); loops.len()];
    for block in items(&function["blocks"]) {
        let own = lines
            .split_off(..items(&block["instructions"]).len())
            .unwrap();
        assert_eq!(block["totals"][column], total(own));
        let around = std::iter::successors(position(&block["loop"]), |&inner| {
            position(&loops[inner]["parent"])
        });
        around.for_each(|index| in_loops[index].extend(own));
    }
    assert!(lines.is_empty());
    for (this, lines) in loops.iter().zip(in_loops) {
        assert_eq!(this["totals"][column], total(&lines));
    }
}

#[test]
fn each_explanation_adds_up_to_its_cost() {
    let (mut sum_count, mut row_count) = (0, 0);
    for (ir, mut question) in cases() {
        question.explain = Some(Instructions::All);
        let report = crate::json(&report(&ir, &question));
        let steps = items(&report["steps"]);
        let blocks = items(&report["files"][0]["functions"])
            .iter()
            .flat_map(|each| items(&each["blocks"]));
        for instruction in blocks.flat_map(|block| items(&block["instructions"])) {
            let explained = items(&instruction["steps"])
                .iter()
                .map(|step| &steps[position(step).unwrap()]["cost"]);
            assert!(explained.eq(items(&instruction["costs"])), "{instruction}");
        }
        for step in steps
            .iter()
            .filter(|step| !items(&step["terms"]).is_empty())
        {
            let product = |term: &Value| {
                Some(term["count"].as_i64()? * steps[position(&term["step"])?]["cost"].as_i64()?)
            };
            let sum: Option<i64> = items(&step["terms"]).iter().map(product).sum();
            assert_eq!(sum, step["cost"].as_i64(), "{step}");
            sum_count += 1;
        }
        let rows = steps.iter().filter_map(|step| step.get("row"));
        // Reading the files is slow, and every case names the same ones.
        row_count += rows.step_by(7).inspect(|row| check_place(row)).count();
    }
    assert!(sum_count > 0 && row_count > 0);
}

/// The line that an explanation names holds the row that it quotes.
fn check_place(row: &Value) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(row["file"].as_str().unwrap());
    let text = fs::read_to_string(path).unwrap();
    let line = text
        .lines()
        .nth(position(&row["line"]).unwrap() - 1)
        .unwrap();
    let key = row["text"].as_str().unwrap().split(": ").next().unwrap();
    assert!(
        key.split(' ').all(|word| line.contains(word)),
        "{row} is not {line}"
    );
}
