//! A check's pattern with its variables filled in, to be matched exactly or nearly.

mod align;
mod distances;
mod edits;
mod fit;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_check_engine::syntax::{Kind, Matches, Part};
use costlit_posix_regex::{Builder, Fragment, Regex};

pub(crate) use fit::{Change, Fit};

use crate::plan::{Check, Plan};
use crate::words::{Class, Vocabulary, is_blank, run_length, tokens};

/// The value of each variable that a check uses, unless the line that defines it is missing.
pub(crate) type Values<'a> = Vec<Option<&'a [u8]>>;

pub(crate) struct Pattern<'a> {
    plan: &'a Plan<'a>,
    pub(crate) check: &'a Check<'a>,
    /// One for each of the check's parts.
    fillings: Vec<Filling<'a>>,
    items: OnceCell<Vec<Item<'a>>>,
    vocabulary: OnceCell<Vocabulary>,
    regex: Option<(Regex<'a>, Vec<usize>)>,
}

enum Filling<'a> {
    Text(&'a [u8]),
    Value(Cow<'a, [u8]>),
    Regex(&'a Fragment),
    /// `.*`, which is common enough to be worth knowing.
    Anything,
    /// What the definition with this index in the same pattern took.
    Repeat(usize),
    Unknown,
}

/// The unit in which patterns differ: a token of text, or a whole block.
pub(crate) struct Item<'a> {
    /// The index of its part.
    pub(crate) part: usize,
    /// Its place in the check's source.
    pub(crate) source: Range<usize>,
    pub(crate) token: Option<(Class, &'a [u8])>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Match {
    pub(crate) range: Range<usize>,
    pub(crate) captures: Vec<Range<usize>>,
}

impl<'a> Pattern<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>, check: &'a Check<'a>, values: &Values<'a>) -> Self {
        let value_of = |name: &str| values[check.uses.iter().position(|(used, _)| used == name)?];
        let mut own: Vec<&String> = Vec::new();
        let fill = |part: &'a Part| {
            let filling = match &part.matches {
                Matches::Text(text) => Filling::Text(text),
                Matches::Regex(regex) if regex.text() == b".*" => Filling::Anything,
                Matches::Regex(regex) => Filling::Regex(regex.fragment()),
                Matches::Variable(name) => match own.iter().rposition(|&defined| defined == name) {
                    Some(index) => Filling::Repeat(index),
                    None => value_of(name)
                        .map_or(Filling::Unknown, |value| Filling::Value(value.into())),
                },
                Matches::Formula(formula) => (formula.text(value_of))
                    .map_or(Filling::Unknown, |value| Filling::Value(value.into())),
            };
            own.extend(&part.defines);
            filling
        };
        Self {
            plan,
            check,
            fillings: check.parts.iter().map(fill).collect(),
            items: OnceCell::new(),
            vocabulary: OnceCell::new(),
            regex: None,
        }
    }

    /// Whether it uses a variable that has no value, and so matches anything there.
    pub(crate) fn is_vague(&self) -> bool {
        self.fillings
            .iter()
            .any(|filling| matches!(filling, Filling::Unknown))
    }

    /// The first match within `range` of `text`, as FileCheck finds it.
    pub(crate) fn find(&mut self, text: &[u8], range: Range<usize>) -> Option<Match> {
        let haystack = text.get(range.clone())?;
        if self.check.kind == Kind::Empty {
            let mut starts = haystack
                .find_iter("\n")
                .map(|newline| range.start + newline + 1);
            let start = starts.find(|&start| text.get(start).is_none_or(|&byte| byte == b'\n'))?;
            return Some(Match {
                range: start..start,
                captures: Vec::new(),
            });
        }
        let mut regex = self.regex.take().unwrap_or_else(|| {
            self.compile(|builder, groups| {
                (0..self.fillings.len())
                    .for_each(|part| self.push_part(builder, groups, part, None));
            })
        });
        let found = self.first_match(&mut regex, haystack, range.start);
        self.regex = Some(regex);
        found
    }

    pub(crate) fn items(&self) -> &[Item<'a>] {
        self.items.get_or_init(|| {
            let mut items = Vec::new();
            for (
                part,
                Part {
                    source, defines, ..
                },
            ) in self.check.parts.iter().enumerate()
            {
                let (Filling::Text(text), None) = (&self.fillings[part], defines) else {
                    items.push(Item {
                        part,
                        source: source.clone(),
                        token: None,
                    });
                    continue;
                };
                let mut rest = source.clone();
                for (class, token) in tokens(text) {
                    let start = rest.start;
                    rest.start += self.written_length(token, &self.check.source[rest.clone()]);
                    items.push(Item {
                        part,
                        source: start..rest.start,
                        token: Some((class, token)),
                    });
                }
            }
            items
        })
    }

    /// How much of `source` a token stands for: a space may have been written as several.
    fn written_length(&self, token: &[u8], source: &[u8]) -> usize {
        if self.plan.options.strict_whitespace {
            return token.len();
        }
        token.iter().fold(0, |length, &byte| match byte {
            b' ' => length + run_length(&source[length..], is_blank),
            _ => length + 1,
        })
    }

    /// The text that an item has to match, if it is not a regex.
    pub(crate) fn text_of<'s>(&'s self, item: &Item<'a>) -> Option<&'s [u8]> {
        match (item.token, &self.fillings[item.part]) {
            (Some((_, token)), _) => Some(token),
            (None, Filling::Text(text)) => Some(text),
            (None, Filling::Value(value)) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        (self.vocabulary).get_or_init(|| {
            Vocabulary::of(self.items().iter().filter_map(|item| self.text_of(item)))
        })
    }

    pub(crate) fn spans_whole_line(&self) -> bool {
        self.plan.options.match_full_lines && self.check.kind != Kind::Not && !self.check.is_literal
    }

    /// A regex of what `body` adds, and the group of each definition.
    fn compile(
        &self,
        body: impl FnOnce(&mut Builder<'a>, &mut Vec<usize>),
    ) -> (Regex<'a>, Vec<usize>) {
        let (mut builder, mut groups) = (Builder::new(self.plan.options.ignore_case), Vec::new());
        if self.spans_whole_line() {
            builder.fragment(&self.plan.fragments.line_start);
        }
        body(&mut builder, &mut groups);
        if self.spans_whole_line() {
            builder.fragment(&self.plan.fragments.line_end);
        }
        (builder.build(), groups)
    }

    /// Adds a part, or some text that stands in for it.
    fn push_part(
        &self,
        builder: &mut Builder<'a>,
        groups: &mut Vec<usize>,
        part: usize,
        stand_in: Option<&'a [u8]>,
    ) {
        let group = self.check.parts[part]
            .defines
            .as_ref()
            .map(|_| builder.open_group());
        match (stand_in.as_ref(), &self.fillings[part]) {
            (Some(text), _) | (None, Filling::Text(text)) => builder.literal(*text),
            (None, Filling::Value(value)) => builder.literal(value.clone()),
            (None, Filling::Regex(fragment)) => builder.fragment(fragment),
            (None, Filling::Repeat(index)) => builder.backreference(groups[*index]),
            (None, Filling::Anything | Filling::Unknown) => {
                builder.fragment(&self.plan.fragments.anything)
            }
        }
        if let Some(group) = group {
            builder.close_group(group);
            groups.push(group);
        }
    }

    /// `haystack` lies at `offset` in the output.
    fn first_match(
        &self,
        (regex, groups): &mut (Regex, Vec<usize>),
        haystack: &[u8],
        offset: usize,
    ) -> Option<Match> {
        let is_abandoned = &self.plan.is_abandoned;
        if is_abandoned.get() {
            return None;
        }
        let found = regex
            .find(haystack, &|| false)
            .inspect_err(|_| is_abandoned.set(true));
        let placed = |range: Range<usize>| offset + range.start..offset + range.end;
        Some(Match {
            range: placed(found.ok()??),
            captures: groups
                .iter()
                .map(|&group| placed(regex.group(group)))
                .collect(),
        })
    }
}
