//! A family's questions on one subtarget, with opt's answers and the model that should give them.

use anyhow::{Context, Result, bail};
use costlit_cost_model::{FunctionModel, Model, Price};
use costlit_cost_tables::{CostKind, Rows};
use costlit_ir::{InstId, Module};
use costlit_oracle::{Cost, Kind, Oracle};
use costlit_subtarget::FeatureSet;

use crate::questions::{Question, Questions};
use crate::setups::Setup;

/// Each question's four costs. `None` where opt crashed on its function.
pub(crate) type Answers = Vec<Option<[Price; 4]>>;

pub(crate) fn ask(
    oracle: &Oracle,
    setup: &Setup,
    questions: &Questions,
    kinds: &[CostKind],
) -> Result<Answers> {
    let functions = questions.functions(&setup.attributes);
    let kinds = &Kind::ALL[..kinds.len()];
    let outcomes = oracle.costs_of_pieces(kinds, &setup.opt_arguments(), "", &functions)?;
    if let Some(Err(error)) = outcomes.iter().find(|outcome| outcome.is_err()) {
        let lost = outcomes.iter().filter(|outcome| outcome.is_err()).count();
        if lost == outcomes.len() {
            bail!("opt answered nothing for {setup}: {error}");
        }
        let cause = error.to_string();
        eprintln!(
            "warning: {setup}: lost {lost} functions: {}",
            cause.lines().next().unwrap_or("")
        );
    }
    let answer = |question: &Question| {
        let line = outcomes[question.function]
            .as_ref()
            .ok()?
            .functions
            .first()?
            .lines
            .get(question.line)?;
        Some(line.costs.map(|cost| match cost {
            Cost::Valid(cost) => Price::Valid(cost),
            Cost::Invalid => Price::Invalid,
            Cost::Unknown => Price::Unknown,
        }))
    };
    Ok(questions.list.iter().map(answer).collect())
}

pub(crate) struct Sample<'a> {
    /// The cost kinds that are measured.
    pub(crate) kinds: &'static [CostKind],
    questions: &'a Questions,
    answers: &'a Answers,
    functions: Vec<FunctionModel<'a>>,
    instructions: Vec<InstId>,
}

impl<'a> Sample<'a> {
    pub(crate) fn new<'m: 'a>(
        module: &'m Module,
        model: &'a Model<'m>,
        questions: &'a Questions,
        answers: &'a Answers,
        kinds: &'static [CostKind],
    ) -> Result<Self> {
        let definitions: Vec<_> = module.definitions().collect();
        let functions = definitions.iter().map(|&function| model.function(function));
        let instructions = questions.list.iter().map(|question| {
            let inst = definitions[question.function]
                .instructions()
                .nth(question.line);
            Ok(inst.context("a question has no instruction")?.id())
        });
        Ok(Self {
            kinds,
            questions,
            answers,
            functions: functions.collect::<Result<_, _>>()?,
            instructions: instructions.collect::<Result<_>>()?,
        })
    }

    pub(crate) fn features(&self) -> FeatureSet {
        self.functions[0].features()
    }

    pub(crate) fn question(&self, index: usize) -> &Question {
        &self.questions.list[index]
    }

    /// The questions that have answers.
    pub(crate) fn answered(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.answers.len()).filter(|&index| self.answers[index].is_some())
    }

    pub(crate) fn stages(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let count = self.questions.list.last().map_or(0, |last| last.stage + 1);
        (0..count).map(move |stage| {
            self.answered()
                .filter(move |&index| self.question(index).stage == stage)
        })
    }

    pub(crate) fn answer(&self, index: usize, kind: CostKind) -> Option<Price> {
        Some(self.answers[index]?[kind as usize])
    }

    pub(crate) fn price(&self, index: usize, kind: CostKind, rows: &dyn Rows) -> Option<Price> {
        self.functions[self.question(index).function].cost_by(self.instructions[index], kind, rows)
    }
}
