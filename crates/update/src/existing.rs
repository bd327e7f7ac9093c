//! The checks that a test has now: which are generated, and which a person wrote.

use std::ops::Range;

use costlit_check_engine::Options;
use costlit_check_engine::syntax::{Directive, Kind, directives};
use costlit_cost_test::{Line, is_word_byte, lines};

use crate::note::Note;
use crate::style::{Site, Style};

/// A generated check or a separator.
#[derive(Clone, Copy)]
pub(crate) struct OldLine<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) prefix: &'a str,
    /// The prefix and its suffix. It is empty in a separator.
    pub(crate) word: &'a [u8],
    pub(crate) pattern: &'a [u8],
}

/// The generated lines of one prefix, or all those of a site that has no labels.
#[derive(Default)]
pub(crate) struct OldBlock<'a> {
    pub(crate) prefix: &'a str,
    pub(crate) label: Option<&'a [u8]>,
    pub(crate) lines: Vec<OldLine<'a>>,
}

#[derive(Default)]
pub(crate) struct Contents<'a> {
    pub(crate) blocks: Vec<OldBlock<'a>>,
    /// The prefixes under which a person asks for something to be there.
    pub(crate) by_hand: Vec<&'a str>,
    /// Separators that are left where new checks go, from checks that were deleted.
    pub(crate) strays: Vec<OldLine<'a>>,
}

pub(crate) struct Existing<'a> {
    text: &'a [u8],
    style: &'a dyn Style,
    note: &'a Note,
    lines: Vec<(Line<'a>, Option<Directive<'a>>)>,
}

impl OldLine<'_> {
    pub(crate) fn is_separator(&self) -> bool {
        self.word.is_empty()
    }
}

impl OldBlock<'_> {
    pub(crate) fn has_body(&self) -> bool {
        self.lines
            .iter()
            .filter(|line| !line.is_separator())
            .count()
            > 1
    }

    pub(crate) fn end(&self) -> usize {
        self.lines.last().map_or(0, |last| last.line.end)
    }
}

/// The directives under some prefixes.
pub(crate) fn directives_under<'a>(text: &'a [u8], prefixes: Vec<String>) -> Vec<Directive<'a>> {
    let mut options = Options::default();
    options.check_prefixes = prefixes;
    match options.check_prefixes.is_empty() {
        true => Vec::new(),
        false => directives(text, &options),
    }
}

impl<'a> Existing<'a> {
    pub(crate) fn new(
        text: &'a [u8],
        prefixes: Vec<String>,
        style: &'a dyn Style,
        note: &'a Note,
    ) -> Self {
        let mut lines: Vec<_> = lines(text).map(|line| (line, None)).collect();
        for directive in directives_under(text, prefixes) {
            let index = directive.line - 1;
            if let Some((line, slot)) = lines.get_mut(index)
                && line.range().contains(&directive.start)
            {
                *slot = Some(directive);
            }
        }
        Self {
            text,
            style,
            note,
            lines,
        }
    }

    pub(crate) fn at(&self, site: &Site) -> Contents<'a> {
        if site.is_labelled {
            let mut contents = self.labelled(&site.span, site.separators);
            if contents.blocks.is_empty() {
                let lines = self.within(&(site.place..site.span.end)).iter();
                contents.strays = lines
                    .map_while(|(line, _)| separator(*line, site.separators))
                    .collect();
                contents.strays.retain(|stray| !stray.pattern.is_empty());
            }
            return contents;
        }
        let lines = self.unlabelled(site);
        let block = (!lines.is_empty()).then(|| OldBlock {
            lines,
            ..OldBlock::default()
        });
        Contents {
            blocks: block.into_iter().collect(),
            ..Contents::default()
        }
    }

    /// The blocks in a span, and the prefixes of the other checks there.
    pub(crate) fn labelled(&self, span: &Range<usize>, separators: &[&str]) -> Contents<'a> {
        let note = self.note.at(span.start);
        let mut contents = Contents::default();
        let mut is_adjacent = false;
        for (line, directive) in self.within(span) {
            let last = contents.blocks.last_mut();
            let Some(directive) = directive else {
                match (separator(*line, separators), last) {
                    (Some(separator), Some(block)) if block.end() == line.start => {
                        block.lines.push(separator);
                        is_adjacent = false;
                    }
                    _ => is_adjacent &= is_comment_or_blank(line.text),
                }
                continue;
            };
            let is_label = directive.kind == Kind::Label;
            let check = self.check(*line, directive);
            let writes = |check: &OldLine, is_adjacent| {
                self.style
                    .writes(directive.kind, check.pattern, is_adjacent, note)
            };
            let last = last.filter(|block| {
                block.prefix == directive.prefix
                    && match block.label {
                        Some(_) => !is_label,
                        None => is_adjacent,
                    }
            });
            match (check, last) {
                (Some(check), Some(block)) if writes(&check, is_adjacent) => {
                    block.lines.push(check);
                    block.label = block.label.or(is_label.then_some(check.pattern));
                    is_adjacent = true;
                }
                (Some(check), _) if writes(&check, true) => {
                    let label = is_label.then_some(check.pattern);
                    contents.blocks.push(OldBlock {
                        prefix: directive.prefix,
                        label,
                        lines: vec![check],
                    });
                    is_adjacent = true;
                }
                _ if directive.kind == Kind::Not => {}
                _ => contents.by_hand.push(directive.prefix),
            }
        }
        let unlabelled = contents
            .blocks
            .extract_if(.., |block| block.label.is_none());
        contents
            .by_hand
            .extend(unlabelled.map(|block| block.prefix));
        contents
    }

    /// Every check, and the stretches of separators that touch one or start at the site's place.
    fn unlabelled(&self, site: &Site) -> Vec<OldLine<'a>> {
        let mut own: Vec<OldLine> = Vec::new();
        let mut waiting = Vec::new();
        for (line, directive) in self.within(&site.span) {
            if let Some(check) = directive.as_ref().and_then(|it| self.check(*line, it)) {
                own.append(&mut waiting);
                own.push(check);
            } else if let Some(separator) = separator(*line, site.separators) {
                let follows = own.last().is_some_and(|last| last.line.end == line.start);
                waiting.push(separator);
                if follows || line.start == site.place {
                    own.append(&mut waiting);
                }
            } else {
                waiting.clear();
            }
        }
        own
    }

    fn within(&self, span: &Range<usize>) -> &[(Line<'a>, Option<Directive<'a>>)] {
        let index = |offset| self.lines.partition_point(|(line, _)| line.start < offset);
        &self.lines[index(span.start)..index(span.end.max(span.start))]
    }

    /// A directive that has its line to itself.
    fn check(&self, line: Line<'a>, directive: &Directive<'a>) -> Option<OldLine<'a>> {
        let (before, rest) = line.text.split_at_checked(directive.start - line.start)?;
        let word = &rest[..rest.iter().take_while(|&&byte| is_word_byte(byte)).count()];
        let pattern = self.text[directive.pattern.clone()].trim_ascii();
        (!before.iter().any(u8::is_ascii_alphanumeric)).then_some(OldLine {
            line,
            prefix: directive.prefix,
            word,
            pattern,
        })
    }
}

fn separator<'a>(line: Line<'a>, separators: &[&str]) -> Option<OldLine<'a>> {
    let pattern = line.text.trim_ascii();
    let is_separator = separators.iter().any(|known| known.as_bytes() == pattern);
    is_separator.then_some(OldLine {
        line,
        prefix: "",
        word: &[],
        pattern,
    })
}

fn is_comment_or_blank(line: &[u8]) -> bool {
    matches!(
        line.trim_ascii_start(),
        [] | [b';' | b'#', ..] | [b'/', b'/', ..]
    )
}
