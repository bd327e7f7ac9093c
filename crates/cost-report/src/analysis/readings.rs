//! One file as several releases read it, and which of their instructions belong together.

use costlit_cost_model::Release;
use costlit_ir::{Dialect, Function, Inst, InstId, Module, ParseError};

use crate::{Error, Input};

/// The file in each dialect that was asked for, as far as they can read it.
pub(super) struct Readings<'a> {
    input: &'a Input<'a>,
    /// A release alone refuses what its `opt` would. Beside others, it may borrow a later reading.
    may_borrow: bool,
    tried: Vec<(Dialect, Result<Module, ParseError>)>,
}

impl<'a> Readings<'a> {
    pub(super) fn new(input: &'a Input<'a>, releases: &[Release]) -> Self {
        let mut readings = Self {
            input,
            may_borrow: releases.iter().any(|release| *release != releases[0]),
            tried: Vec::new(),
        };
        for &release in releases {
            for dialect in readings.dialects_for(release) {
                if readings.read(dialect) {
                    break;
                }
            }
        }
        readings
    }

    /// The release's own reading, or else that of the first later one which knows the syntax.
    pub(super) fn of(&self, release: Release) -> Result<&Module, Error> {
        let tried = || (self.dialects_for(release)).filter_map(|dialect| self.in_dialect(dialect));
        tried().flatten().next().ok_or_else(|| {
            // An error about newer syntax would hide the real fault, which lies further on.
            let errors = tried().filter_map(|module| module.as_ref().err());
            let furthest = errors.rev().max_by_key(|error| (error.line, error.column));
            Error::of_ir(
                self.input.name,
                furthest.expect("each release has been tried"),
            )
        })
    }

    fn read(&mut self, dialect: Dialect) -> bool {
        if self.in_dialect(dialect).is_none() {
            let module = Module::parse(self.input.text, dialect);
            self.tried.push((dialect, module));
        }
        self.in_dialect(dialect).is_some_and(Result::is_ok)
    }

    fn in_dialect(&self, wanted: Dialect) -> Option<&Result<Module, ParseError>> {
        let (_, module) = self.tried.iter().find(|(dialect, _)| *dialect == wanted)?;
        Some(module)
    }

    fn dialects_for(&self, release: Release) -> impl DoubleEndedIterator<Item = Dialect> + use<> {
        let may_borrow = self.may_borrow;
        let fits = move |other: &&Release| **other == release || may_borrow && **other > release;
        Release::ALL.iter().filter(fits).map(|&it| it.into())
    }
}

/// For each instruction of the function that a report shows, those that one release has for it.
pub(super) struct Counterparts {
    all: Vec<InstId>,
    /// Where each one's end in `all`. It is empty if each has exactly one.
    ends: Vec<usize>,
}

impl Counterparts {
    /// A release may expand an old intrinsic, or have a call for a debug record. Lines then tell
    /// what belongs together, and what has no line in common goes with the next instruction.
    pub(super) fn new(shown: Function, own: Function) -> Self {
        let all: Vec<InstId> = own.instructions().map(Inst::id).collect();
        let lines = |function: Function<'_>| -> Vec<u32> {
            function.instructions().map(Inst::line).collect()
        };
        if std::ptr::eq(shown.module(), own.module()) {
            return Self {
                all,
                ends: Vec::new(),
            };
        }
        let (mut ends, own) = (Vec::new(), lines(own));
        for group in lines(shown).chunk_by(PartialEq::eq) {
            let start = ends.last().copied().unwrap_or(0);
            let end = start
                + own[start..]
                    .iter()
                    .take_while(|&&line| line <= group[0])
                    .count();
            let earlier = (0..group.len()).rev();
            ends.extend(earlier.map(|back| end.saturating_sub(back).max(start)));
        }
        ends.pop();
        ends.push(all.len());
        Self { all, ends }
    }

    pub(super) fn at(&self, position: usize) -> &[InstId] {
        match self.ends.get(position) {
            Some(&end) => &self.all[self.ends[..position].last().copied().unwrap_or(0)..end],
            None => &self.all[position..=position],
        }
    }
}
