//! The machine functions of a YAML stream, be it a test or what `llc` printed.

use bstr::ByteSlice;
use costlit_cost_test::{Line, lines};

use crate::style::Site;

pub(super) struct Document<'a> {
    /// With its quotes, if it has any.
    pub(super) name: &'a [u8],
    lines: Vec<Line<'a>>,
}

/// A function of the test, and how its checks are laid out.
pub(super) struct Place {
    pub(super) site: Site,
    pub(super) indent: usize,
    /// The checks stand inside its only block, and leave out that block's label.
    pub(super) is_inside_block: bool,
}

pub(super) fn documents(text: &[u8]) -> Vec<Document<'_>> {
    let all: Vec<Line> = lines(text).collect();
    let is_boundary = |line: &Line| line.text.starts_with(b"---") || line.text.starts_with(b"...");
    all.split(is_boundary)
        .filter_map(|lines| {
            let name = lines
                .iter()
                .find_map(|line| line.text.strip_prefix(b"name:"))?;
            let name = name.split_once_str(" #").map_or(name, |(name, _)| name);
            Some(Document {
                name: name.trim_ascii(),
                lines: lines.to_vec(),
            })
        })
        .collect()
}

impl<'a> Document<'a> {
    pub(super) fn bare_name(&self) -> &'a [u8] {
        match self.name {
            [b'\'', name @ .., b'\''] | [b'"', name @ .., b'"'] => name,
            name => name,
        }
    }

    /// The line of a key such as `body:`, and the indented lines under it.
    pub(super) fn field(&self, key: &str) -> Option<(&Line<'a>, &[Line<'a>])> {
        let index = self
            .lines
            .iter()
            .position(|line| line.text.starts_with_str(key))?;
        let rest = &self.lines[index + 1..];
        let length = rest
            .iter()
            .take_while(|line| line.text.first().is_none_or(u8::is_ascii_whitespace))
            .count();
        Some((&self.lines[index], &rest[..length]))
    }

    pub(super) fn place(&self) -> Option<Place> {
        let (key, body) = self.field("body:")?;
        let span = key.end..body.last().unwrap_or(key).end;
        let is_label = |line: &Line| line.text.trim_ascii_start().starts_with(b"bb.");
        let is_inside_block = body.iter().filter(|line| is_label(line)).count() == 1;
        // YAML takes the indent of the whole body from its first line.
        let first = body.iter().find(|line| !line.text.trim_ascii().is_empty());
        let least = first.map_or(2, |line| indent(line.text));
        let (place, indent) = match is_inside_block {
            true => (
                body.iter()
                    .find(|line| is_instruction(line.text))
                    .map_or(span.end, |line| line.start),
                least.max(4),
            ),
            false => (span.start, least.min(2)),
        };
        let site = Site {
            name: self.bare_name().to_vec(),
            span,
            place,
            separators: &[";"],
            is_labelled: true,
        };
        Some(Place {
            site,
            indent,
            is_inside_block,
        })
    }
}

pub(super) fn indent(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

fn is_instruction(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    !line.is_empty()
        && ![";", "bb.", "liveins:", "successors:"]
            .iter()
            .any(|start| line.starts_with_str(start))
}
