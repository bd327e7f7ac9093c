//! `cargo xtask differential filecheck`: compares costlit's FileCheck with the real one.

mod faults;
mod real;
mod shrink;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bstr::ByteSlice;
use clap::Parser;
use costlit_filecheck_differential::{Case, generate};

use real::{Answer, NO_ANSWER, RealFileCheck};

/// Runs random check files and inputs through both FileChecks, and fails if an exit status differs.
#[derive(Parser)]
#[command(name = "cargo xtask differential filecheck")]
struct Arguments {
    /// The real FileCheck.
    #[arg(long, value_name = "PATH")]
    filecheck: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 2000)]
    count: u64,
    /// Require the same diagnostics too, byte for byte.
    #[arg(long)]
    text: bool,
    /// How many differences to print.
    #[arg(long, value_name = "N", default_value_t = 5)]
    show: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparison {
    Same,
    TextDiffers,
    StatusDiffers,
    /// The status differs because the real FileCheck is wrong.
    ListedFault,
    /// The real FileCheck crashed or hung.
    Unanswered,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Returns how many differences there are.
fn run(arguments: &Arguments) -> Result<usize> {
    let mut real = RealFileCheck::new(&arguments.filecheck)?;
    let mut results = Vec::new();
    let mut differences = 0;
    for index in 0..arguments.count {
        let case = generate(arguments.seed, index);
        let answer = real.answer(&case)?;
        let mut comparison = compare(&case, answer);
        let is_difference = comparison == Comparison::StatusDiffers
            || (arguments.text && comparison == Comparison::TextDiffers);
        if is_difference {
            let small = shrink::shrink(case, |case| {
                Ok(compare(case, real.answer(case)?) == comparison)
            })?;
            if comparison == Comparison::StatusDiffers && faults::is_listed(&small) {
                comparison = Comparison::ListedFault;
            } else {
                differences += 1;
                if differences <= arguments.show {
                    show(index, &small, &real)?;
                }
            }
        }
        results.push((answer.status, comparison));
    }
    summarize(&results);
    Ok(differences)
}

fn compare(case: &Case, real: Answer) -> Comparison {
    let outcome = case.run();
    if real.status == NO_ANSWER {
        Comparison::Unanswered
    } else if real.status != outcome.status {
        Comparison::StatusDiffers
    } else if real != Answer::new(outcome.status, &outcome.stderr) {
        Comparison::TextDiffers
    } else {
        Comparison::Same
    }
}

fn show(index: u64, case: &Case, real: &RealFileCheck) -> Result<()> {
    let (status, stderr) = real.run(case)?;
    let outcome = case.run();
    println!(
        "case {index}: FileCheck exits with {status}, costlit with {}\n{case}",
        outcome.status
    );
    let same = stderr
        .lines()
        .zip(outcome.stderr.lines())
        .take_while(|(one, other)| one == other)
        .count();
    for (name, text) in [("FileCheck", &stderr), ("costlit", &outcome.stderr)] {
        for line in text.lines().skip(same).take(3) {
            println!("{name:>11} | {}", line.escape_ascii());
        }
    }
    println!();
    Ok(())
}

fn summarize(results: &[(u8, Comparison)]) {
    let with_status = |wanted| {
        results
            .iter()
            .filter(|&&(status, _)| status == wanted)
            .count()
    };
    let compared = |wanted| {
        results
            .iter()
            .filter(|&&(_, comparison)| comparison == wanted)
            .count()
    };
    println!(
        "{} cases: FileCheck passes {}, fails {}, rejects {}, and crashes or hangs on {}",
        results.len(),
        with_status(0),
        with_status(1),
        with_status(2),
        compared(Comparison::Unanswered),
    );
    println!(
        "{} exit statuses differ",
        compared(Comparison::StatusDiffers)
    );
    println!(
        "{} more differ through a listed fault of FileCheck's",
        compared(Comparison::ListedFault)
    );
    println!(
        "{} cases differ only in their diagnostics",
        compared(Comparison::TextDiffers)
    );
}
