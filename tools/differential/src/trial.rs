//! Runs generated cases through opt and through the model.

use anyhow::{Context, Result};
use costlit_cost_model::{CostKind, Release};
use costlit_opt::Call;
use costlit_oracle::{Answers, Kind, Oracle};

use crate::compare::{Candidate, Comparison};
use crate::generate::{Case, prelude};

/// A case's instructions, or why opt has no answer for it.
pub(crate) type Outcome = Result<Vec<Comparison>, costlit_oracle::Error>;

/// The release of the model that is to match this opt.
pub(crate) fn release_of(oracle: &Oracle) -> Result<Release> {
    Release::from_number(oracle.release())
        .with_context(|| format!("LLVM {} is not modelled", oracle.release()))
}

pub(crate) fn try_cases(oracle: &Oracle, args: &[String], cases: &[Case]) -> Result<Vec<Outcome>> {
    let call = Call::parse(
        &[&oracle.printer_args(), args].concat(),
        Some(release_of(oracle)?),
    )?;
    let candidate = Candidate {
        call: &call,
        kinds: &CostKind::ALL,
    };
    let pieces: Vec<String> = cases
        .iter()
        .enumerate()
        .map(|(index, case)| case.spell(&format!("f{index}")))
        .collect();
    let prelude = prelude(&pieces.concat());
    let outcomes = oracle
        .costs_of_pieces(&Kind::ALL, args, &prelude, &pieces)
        .with_context(|| args.join(" "))?;
    let mut module = prelude.clone();
    let mut expected = Answers::default();
    for (piece, answers) in pieces.iter().zip(&outcomes) {
        if let Ok(answers) = answers {
            module += piece;
            expected.functions.extend_from_slice(&answers.functions);
        }
    }
    let mut functions = candidate.compare(&module, expected).into_iter();
    let finish = |(outcome, case): (Result<Answers, _>, &Case)| {
        outcome?;
        let mut lines = functions.next().unwrap_or_default();
        lines.truncate(case.instruction_count());
        Ok(lines)
    };
    Ok(outcomes.into_iter().zip(cases).map(finish).collect())
}
