//! One update of one test, from the decision to make it to the verified text.

use std::borrow::Cow;
use std::collections::BTreeSet;

use costlit_check_engine::Options;
use costlit_check_engine::syntax::{Directive, directives};
use costlit_cost_test::{
    CheckCall, Edit, GENERATED_NOTE, Outline, cost_note, generated_note, lines, without_bom,
};
use costlit_suite::{RunLine, Test};

use crate::block::Style;
use crate::cover::{Cover, Prefixes};
use crate::hand_written::{cost_corrections, is_checked_by_hand, removal};
use crate::layout::Layout;
use crate::note::Filters;
use crate::{Error, Tally, answers, prefixes, unused, verify};

/// What to do with checks that a person wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HandWritten {
    #[default]
    Keep,
    /// In a test that is not generated, correct the costs that they state, and nothing else.
    CorrectCosts,
    /// Replace them with generated ones.
    Replace,
}

/// Why a test is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skip {
    /// No RUN line pipes costs into FileCheck.
    NotACostTest,
    HandWritten,
}

/// A test that waits for the output of its cost RUN lines.
pub struct Draft<'a> {
    test: &'a Test,
    text: &'a [u8],
    cost_calls: Vec<CheckCall>,
    other_calls: Vec<CheckCall>,
    hand_written: HandWritten,
    /// The test has cost checks, and they are not generated.
    is_hand_written: bool,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Update {
    /// The new text, unless the old one is up to date.
    pub text: Option<Vec<u8>>,
    pub remarks: Vec<Remark>,
    /// One for each of [`Draft::cost_calls`].
    pub tallies: Vec<Tally>,
}

/// Something that the update did and that its user should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// A line of the new text.
    pub line: usize,
    pub message: String,
}

impl<'a> Draft<'a> {
    /// `lines` are the test's RUN lines after substitution.
    pub fn new(
        test: &'a Test,
        text: &'a [u8],
        lines: &[RunLine],
        hand_written: HandWritten,
    ) -> Result<Self, Skip> {
        let calls = CheckCall::find_all(&test.path, lines);
        let (cost_calls, other_calls) = calls
            .into_iter()
            .partition(|call| call.cost_producer.is_some());
        let mut draft = Self {
            test,
            text,
            cost_calls,
            other_calls,
            hand_written,
            is_hand_written: false,
        };
        if draft.cost_calls.is_empty() {
            return Err(Skip::NotACostTest);
        }
        draft.is_hand_written = cost_note(text).is_none() && !draft.cost_directives().is_empty();
        match draft.is_hand_written && hand_written == HandWritten::Keep {
            true => Err(Skip::HandWritten),
            false => Ok(draft),
        }
    }

    /// The calls whose [`CheckCall::cost_producer`] must be run.
    pub fn cost_calls(&self) -> &[CheckCall] {
        &self.cost_calls
    }

    /// Takes what each of [`Self::cost_calls`] would be given to check.
    ///
    /// # Panics
    /// If there is not one output for each call.
    pub fn finish(&self, outputs: &[Vec<u8>]) -> Result<Update, Error> {
        assert_eq!(
            outputs.len(),
            self.cost_calls.len(),
            "one output for each call"
        );
        if self.is_hand_written && self.hand_written == HandWritten::CorrectCosts {
            let (edits, tallies) = cost_corrections(self.text, &self.cost_calls, outputs);
            let text = edited(edits, self.text.into());
            self.verify(&text, outputs)?;
            let text = (*text != *self.text).then(|| text.into_owned());
            return Ok(Update {
                text,
                remarks: Vec::new(),
                tallies,
            });
        }
        let prepared = self.prepared();
        let calls = match &prepared {
            Cow::Borrowed(_) => Cow::Borrowed(&self.cost_calls),
            Cow::Owned(text) => Cow::Owned(self.calls_in(text)?),
        };
        let (text, mut update) = self.rewrite(&prepared, &calls, outputs)?;
        if *text != *self.text {
            self.verify(&text, outputs)?;
            update.text = Some(text.into_owned());
        }
        Ok(update)
    }

    fn verify(&self, text: &[u8], outputs: &[Vec<u8>]) -> Result<(), Error> {
        let Some((index, reason)) = verify::first_failure(text, &self.calls_in(text)?, outputs)
        else {
            return Ok(());
        };
        let hint = match self.hand_written {
            HandWritten::Replace => "",
            _ => "; --force replaces hand-written checks",
        };
        let message = format!("this RUN line would still fail after an update{hint}\n{reason}");
        Err(Error::at(self.cost_calls[index].line, message))
    }

    fn calls_in(&self, text: &[u8]) -> Result<Vec<CheckCall>, Error> {
        let calls = verify::cost_calls(self.test, text)?;
        match calls.len() == self.cost_calls.len() {
            true => Ok(calls),
            false => Err(Error::at(
                self.cost_calls[0].line,
                "an update would break the RUN lines",
            )),
        }
    }

    /// The directives under the prefixes that only cost RUN lines enable.
    fn cost_directives(&self) -> Vec<Directive<'a>> {
        let mut options = Options::default();
        let prefixes = Prefixes::new(&self.cost_calls, &self.other_calls).all;
        options.check_prefixes = prefixes.into_iter().map(|prefix| prefix.name).collect();
        match options.check_prefixes.is_empty() {
            true => Vec::new(),
            false => directives(self.text, &options),
        }
    }

    /// The text with its note, and without the hand-written checks that are to be replaced.
    fn prepared(&self) -> Cow<'a, [u8]> {
        let mut edits = Vec::new();
        if generated_note(self.text).is_none() {
            let start = self.text.len() - without_bom(self.text).len();
            edits.push(Edit::insert(
                start,
                [GENERATED_NOTE, newline(self.text)].concat(),
            ));
        }
        if self.hand_written == HandWritten::Replace {
            edits.extend(
                self.cost_directives()
                    .iter()
                    .map(|directive| removal(self.text, directive)),
            );
        }
        edited(edits, self.text.into())
    }

    fn rewrite<'t>(
        &self,
        text: &'t [u8],
        calls: &[CheckCall],
        outputs: &[Vec<u8>],
    ) -> Result<(Cow<'t, [u8]>, Update), Error> {
        let filters = Filters::parse(cost_note(text).unwrap_or_default())?;
        let outline = Outline::of(text);
        let mut bodies =
            answers::by_function(&outline.functions, &self.cost_calls, outputs, &filters)?;
        let mut prefixes = Prefixes::new(calls, &self.other_calls);
        let mut covers: Vec<Cover> = Vec::new();
        for (function, bodies) in outline.functions.iter().zip(&mut bodies) {
            for (call, body) in calls.iter().zip(&mut *bodies) {
                body.take_if(|_| is_checked_by_hand(function, call));
            }
            let in_use: Vec<usize> = function
                .blocks
                .iter()
                .filter_map(|block| prefixes.index_of(block.prefix))
                .collect();
            covers.push(match function.is_maintained {
                true => prefixes.cover(bodies, &in_use),
                false => Cover::default(),
            });
        }
        let mut edits = Vec::new();
        let remarks =
            prefixes::add_missing(text, calls, &bodies, &mut covers, &mut prefixes, &mut edits);

        let style = Style {
            newline: newline(text),
            is_filtered: !filters.is_empty(),
        };
        if outline
            .functions
            .last()
            .is_some_and(|last| !text[..last.line.end].ends_with(b"\n"))
        {
            edits.push(Edit::insert(text.len(), style.newline));
        }
        let tallies = vec![Tally::default(); calls.len()];
        let mut layout = Layout {
            text,
            style,
            calls,
            prefixes: &prefixes,
            edits,
            tallies,
        };
        for ((function, bodies), cover) in outline.functions.iter().zip(&bodies).zip(&covers) {
            if function.is_maintained {
                layout.arrange(function, bodies, &cover.chosen);
            }
        }
        for block in &outline.orphans {
            if block.is_maintained && prefixes.index_of(block.prefix).is_some() {
                layout.remove(block);
            }
        }

        let text = edited(layout.edits, text.into());
        let chosen = covers.iter().flat_map(|cover| &cover.chosen);
        let has_block: BTreeSet<&str> = chosen
            .map(|&index| prefixes.all[index].name.as_str())
            .collect();
        let text = edited(
            unused::relist(&text, calls, &has_block, style.newline),
            text,
        );
        Ok((
            text,
            Update {
                text: None,
                remarks,
                tallies: layout.tallies,
            },
        ))
    }
}

fn newline(text: &[u8]) -> &'static str {
    match lines(text)
        .next()
        .is_some_and(|line| text[line.range()].ends_with(b"\r\n"))
    {
        true => "\r\n",
        false => "\n",
    }
}

fn edited(edits: Vec<Edit>, text: Cow<[u8]>) -> Cow<[u8]> {
    match edits.is_empty() {
        true => text,
        false => Edit::apply_all(edits, &text).into(),
    }
}
