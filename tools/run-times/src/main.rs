//! Builds each kernel scalar, for SSE2 and for AVX2, times the builds, and counts how often a
//! budget's verdict on a change of build has the sign of the change in run time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_cost_report::{Baseline, Input, Limits, Question, Report};
use serde_json::Value;

const BUILDS: [(&str, &[&str]); 3] = [
    ("scalar", &["-fno-vectorize", "-fno-slp-vectorize"]),
    ("SSE2", &[]),
    ("AVX2", &["-mavx2"]),
];
/// Builds whose times are closer than this ratio are not counted.
const LEAST_RATIO: f64 = 1.2;
const LEAST_AGREEMENT: f64 = 0.9;

/// Set the verdicts of budgets beside measured run times. It needs a CPU with AVX2.
#[derive(Parser)]
struct Flags {
    #[arg(long, default_value = "clang-22")]
    clang: PathBuf,
    /// The optimization level
    #[arg(short = 'O', default_value = "2")]
    level: String,
    /// Kernels other than the tool's own, with the same arguments
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/kernels.c"))]
    kernels: PathBuf,
    /// Show the pairs that agree too
    #[arg(short, long)]
    verbose: bool,
}

/// How many pairs of builds each way of judging gets right.
#[derive(Default)]
struct Tally {
    pairs: usize,
    by_budget: usize,
    by_static_sum: usize,
}

fn main() -> Result<ExitCode> {
    let flags = Flags::parse();
    let folder = tempfile::tempdir()?;
    let modules = BUILDS.map(|(name, options)| compile(&flags, options, &folder.path().join(name)));
    let modules = modules.into_iter().collect::<Result<Vec<_>>>()?;
    let changes = |before: usize, after: usize| changes(&modules[before], &modules[after]);
    let mut kernels: Vec<_> = changes(0, 0)?
        .into_iter()
        .map(|change| change.kernel)
        .collect();
    kernels.sort();
    let times = measure(&flags.clang, folder.path(), &kernels)?;

    let mut tally = Tally::default();
    for (first, second) in [(0, 1), (1, 2), (0, 2)] {
        let (forth, back) = (changes(first, second)?, changes(second, first)?);
        for (kernel, times) in kernels.iter().zip(&times) {
            let ratio = times[second] / times[first];
            if ratio.max(1.0 / ratio) < LEAST_RATIO {
                continue;
            }
            let (slowing, speeding) = if ratio > 1.0 {
                (&forth, &back)
            } else {
                (&back, &forth)
            };
            let (slowing, speeding) = (find(slowing, kernel)?, find(speeding, kernel)?);
            let agrees = slowing.verdict == "dearer" && speeding.verdict == "cheaper";
            tally.pairs += 1;
            tally.by_budget += usize::from(agrees);
            tally.by_static_sum += usize::from(slowing.static_rise > 0);
            if flags.verbose || !agrees {
                println!(
                    "{kernel:<18} {:>6} to {:<4}  {ratio:.2} of the time; slowing down is {}, speeding up is {}",
                    BUILDS[first].0, BUILDS[second].0, slowing.verdict, speeding.verdict
                );
            }
        }
    }
    let share = |count: usize| count as f64 / tally.pairs as f64;
    println!(
        "{} kernels; {} pairs differ by a fifth or more",
        kernels.len(),
        tally.pairs
    );
    for (judge, count) in [
        ("budget", tally.by_budget),
        ("static sum", tally.by_static_sum),
    ] {
        println!(
            "the {judge} has the right sign for {count} ({:.1}%)",
            100.0 * share(count)
        );
    }
    Ok(ExitCode::from(u8::from(
        share(tally.by_budget) < LEAST_AGREEMENT,
    )))
}

/// Writes a library at `path`, and gives the IR that it was made from.
fn compile(flags: &Flags, options: &[&str], path: &Path) -> Result<Vec<u8>> {
    let (ir, level) = (path.with_extension("ll"), format!("-O{}", flags.level));
    let clang = |input: &Path, output: &Path| {
        let mut clang = Command::new(&flags.clang);
        clang
            .args([&level, "-fPIC", "-fno-math-errno"])
            .args(options);
        clang.arg(input).arg("-o").arg(output);
        clang
    };
    output(clang(&flags.kernels, &ir).args(["-S", "-emit-llvm"]))?;
    // Loops are aligned so that their speed does not depend on where they happen to lie.
    let as_it_is = [
        "-shared",
        "-Xclang",
        "-disable-llvm-passes",
        "-falign-loops=64",
    ];
    output(clang(&ir, path).args(as_it_is))?;
    Ok(fs::read(ir)?)
}

/// Each kernel's time in each build.
fn measure(clang: &Path, folder: &Path, kernels: &[String]) -> Result<Vec<Vec<f64>>> {
    let (source, driver) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/driver.c"),
        folder.join("driver"),
    );
    output(
        Command::new(clang)
            .args(["-O2", source, "-ldl", "-o"])
            .arg(&driver),
    )?;
    let libraries = BUILDS.map(|(name, _)| folder.join(name));
    let text = output(Command::new(driver).args(libraries).arg("--").args(kernels))?;
    let times = |line: &str| line.split_whitespace().map(str::parse).collect();
    Ok(text.lines().map(times).collect::<Result<_, _>>()?)
}

fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {name}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{name} failed ({}):\n{errors}",
        output.status
    );
    Ok(String::from_utf8(output.stdout)?)
}

struct Change {
    kernel: String,
    verdict: String,
    static_rise: i64,
}

/// What a budget that was saved from one module says of another.
fn changes(before: &[u8], after: &[u8]) -> Result<Vec<Change>> {
    let report = |ir| Report::new(&[Input::new("kernels.ll", ir)], &Question::default());
    let saved = Baseline::of(&report(before)?).to_json();
    let mut report = report(after)?;
    report.check(
        "",
        &Baseline::parse("", saved.as_bytes())?,
        Limits::default(),
    )?;
    let json: Value = serde_json::from_str(&report.to_json())?;
    let change = |change: &Value| {
        let total = |side: &str| change[side][0]["cost"].as_i64();
        Some(Change {
            kernel: change["symbol"].as_str()?.to_owned(),
            verdict: change["verdict"].as_str()?.to_owned(),
            static_rise: total("after")? - total("before")?,
        })
    };
    let functions = json["comparison"]["functions"]
        .as_array()
        .into_iter()
        .flatten();
    Ok(functions.filter_map(change).collect())
}

fn find<'a>(changes: &'a [Change], kernel: &str) -> Result<&'a Change> {
    let found = changes.iter().find(|change| change.kernel == kernel);
    found.with_context(|| format!("a build lacks {kernel}"))
}
