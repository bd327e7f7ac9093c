//! Runs generated cases through opt and through the model.

use anyhow::{Context, Result};
use costlit_cost_model::{CostKind, Release};
use costlit_ir::Module;
use costlit_opt::Call;
use costlit_oracle::early::declared;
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
    let answered = pieces.iter().zip(&outcomes);
    let answered =
        answered.filter_map(|(piece, answers)| Some((piece.as_str(), answers.as_ref().ok()?)));
    let mut functions =
        compare_pieces(&candidate, &prelude, &answered.collect::<Vec<_>>()).into_iter();
    let finish = |(outcome, case): (Result<Answers, _>, &Case)| {
        outcome?;
        let mut lines = functions.next().unwrap_or_default();
        lines.truncate(case.instruction_count());
        Ok(lines)
    };
    Ok(outcomes.into_iter().zip(cases).map(finish).collect())
}

/// Compares the pieces as one module, unless costlit refuses it: one piece must not spoil the rest.
fn compare_pieces(
    candidate: &Candidate,
    prelude: &str,
    pieces: &[(&str, &Answers)],
) -> Vec<Vec<Comparison>> {
    let module = pieces
        .iter()
        .fold(prelude.to_owned(), |module, (piece, _)| module + piece);
    let release = candidate.call.release();
    let module = declared(release, &module);
    if pieces.len() > 1 && Module::parse(module.as_bytes(), release).is_err() {
        let alone = |piece| compare_pieces(candidate, prelude, piece);
        return pieces.chunks(1).flat_map(alone).collect();
    }
    let functions = pieces
        .iter()
        .flat_map(|(_, answers)| answers.functions.clone());
    candidate.compare(
        &*module,
        Answers {
            functions: functions.collect(),
        },
    )
}
