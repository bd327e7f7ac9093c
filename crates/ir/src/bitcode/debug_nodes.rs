//! Debug nodes, given the text that they have in textual IR, with the fields that anything reads.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Reader, Record, Result};
use crate::model::ids::Span;
use crate::model::metadata::{DebugText, MetadataData, Node, NodeKind};
use crate::{MetadataId, data};

const LOCATION: u64 = 7;
const EXPRESSION: u64 = 29;

/// A row of `data/debug-nodes.txt`.
struct Layout {
    name: &'static str,
    references: Vec<Reference>,
    /// Whether the last field is a reference that repeats.
    is_open: bool,
}

/// A field that names a node or a string.
struct Reference {
    name: &'static str,
    /// Among the fields after the first.
    index: usize,
    /// It is one only if the record has all these bits in its first field.
    needed_flags: u64,
}

fn layout(code: u64) -> Option<&'static Layout> {
    fn reference((index, word): (usize, &'static str)) -> Option<Reference> {
        let word = word.strip_prefix('!')?;
        let (name, flags) = word.split_once('?').unwrap_or((word, ""));
        Some(Reference {
            name,
            index,
            needed_flags: flags.parse().unwrap_or(0),
        })
    }
    static LAYOUTS: LazyLock<FxHashMap<u64, Layout>> = LazyLock::new(|| {
        let rows = data::rows(include_str!("../../data/debug-nodes.txt"));
        let layouts = rows.filter_map(|(code, row)| {
            let mut words = row.trim_end_matches("...").split_ascii_whitespace();
            let (name, is_open) = (words.next()?, row.ends_with("..."));
            Some((
                code.parse().ok()?,
                Layout {
                    name,
                    references: words.enumerate().filter_map(reference).collect(),
                    is_open,
                },
            ))
        });
        layouts.collect()
    });
    LAYOUTS.get(&code)
}

/// The texts that many nodes share.
#[derive(Default)]
pub(super) struct Texts {
    /// By the code, and the set of references that are not null.
    tabled: FxHashMap<(u64, u64), DebugText>,
    /// By the line, the column, and whether it was inlined.
    locations: FxHashMap<(u64, u64, bool), DebugText>,
}

impl Reader<'_> {
    pub(super) fn debug_node(&mut self, record: &mut Record<'_>) -> Result<Node> {
        let flags = record.next()?;
        match record.code {
            LOCATION => {
                let [line, column, scope, call] = record.padded();
                let scope = self.metadata_numbered(scope);
                let call = self.optional_metadata(call);
                Ok(Node {
                    distinct: flags & 1 != 0,
                    ..self.location([line, column], [scope, call], record)
                })
            }
            EXPRESSION => {
                let text = self.debug_text(|text| {
                    text.extend_from_slice(b"DIExpression(");
                    for (index, &element) in record.rest().iter().enumerate() {
                        push_number(text, if index == 0 { "" } else { ", " }, element);
                    }
                });
                Ok(Node {
                    kind: NodeKind::Expression,
                    text,
                    ..self.builder.tuple(&[])
                })
            }
            code => match layout(code) {
                Some(layout) => Ok(self.tabled_node(layout, flags, record)),
                None => record.unknown(format_args!("kind of metadata {code}")),
            },
        }
    }

    pub(super) fn instruction_location(&mut self, record: &mut Record<'_>) -> Result<MetadataId> {
        let [line, column, scope, call] = record.padded();
        let scope = self.defined_metadata(scope.wrapping_sub(1), record)?;
        let call = match call.checked_sub(1) {
            Some(number) => self.defined_metadata(number, record)?,
            None => MetadataId::NULL,
        };
        let node = self.location([line, column], [scope, call], record);
        Ok(self.builder.add_metadata(MetadataData::Node(node)))
    }

    fn location(
        &mut self,
        [line, column]: [u64; 2],
        [scope, call]: [MetadataId; 2],
        record: &mut Record<'_>,
    ) -> Node {
        let (place, rarer) = ((line, column, call != MetadataId::NULL), record.padded());
        let text = match self.nodes.texts.locations.get(&place) {
            _ if rarer != [0; 3] => self.location_text(place, rarer),
            Some(&known) => known,
            None => {
                let text = self.location_text(place, rarer);
                *self.nodes.texts.locations.entry(place).or_insert(text)
            }
        };
        let node = match call {
            MetadataId::NULL => self.builder.tuple(&[scope]),
            _ => self.builder.tuple(&[scope, call]),
        };
        Node {
            kind: NodeKind::Location,
            text,
            ..node
        }
    }

    /// It has every field, since equal locations are merged.
    fn location_text(
        &mut self,
        (line, column, is_inlined): (u64, u64, bool),
        rarer: [u64; 3],
    ) -> DebugText {
        self.debug_text(|text| {
            push_number(text, "DILocation(line: ", line);
            push_number(text, ", column: ", column);
            let leads = [", isImplicitCode: ", ", atomGroup: ", ", atomRank: "];
            for (lead, value) in leads.into_iter().zip(rarer) {
                if value != 0 {
                    push_number(text, lead, value);
                }
            }
            text.extend_from_slice(b", scope: !");
            if is_inlined {
                text.extend_from_slice(b", inlinedAt: !");
            }
        })
    }

    fn tabled_node(&mut self, layout: &Layout, flags: u64, record: &Record<'_>) -> Node {
        let (start, mut present) = (self.builder.module.metadata_operands.len(), 0_u64);
        let fields = &record.fields[record.taken..];
        let mut add = |reference: &Reference, index: usize| {
            if let Some(&value @ 1..) = fields.get(index)
                && flags & reference.needed_flags == reference.needed_flags
            {
                let operand = self.metadata_numbered(value - 1);
                self.builder.module.metadata_operands.push(operand);
                present |= 1 << reference.index;
            }
        };
        for reference in &layout.references {
            add(reference, reference.index);
        }
        if let Some(last) = layout.references.last().filter(|_| layout.is_open) {
            (last.index + 1..fields.len()).for_each(|index| add(last, index));
        }
        Node {
            kind: NodeKind::Debug,
            // The writer has merged equal nodes. With fields left out, others would look equal here.
            distinct: true,
            operands: Span::new(start, self.builder.module.metadata_operands.len()),
            text: self.tabled_text(layout, record.code, present),
        }
    }

    fn tabled_text(&mut self, layout: &Layout, code: u64, present: u64) -> DebugText {
        if let Some(&known) = self.nodes.texts.tabled.get(&(code, present)) {
            return known;
        }
        let references = (layout.references.iter()).filter(|it| present >> it.index & 1 != 0);
        let fields = Vec::from_iter(references.map(|it| format!("{}: !", it.name)));
        let written = format!("{}({}", layout.name, fields.join(", "));
        let text = self.debug_text(|text| text.extend(written.bytes()));
        self.nodes.texts.tabled.insert((code, present), text);
        text
    }

    /// `write` adds all of `Name(field: value, ...)` but the last parenthesis.
    #[inline]
    fn debug_text(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> DebugText {
        let pool = &mut self.builder.module.debug_text;
        let start = pool.len();
        write(pool);
        pool.push(b')');
        DebugText::last_of(pool, start)
    }
}

#[inline(always)]
fn push_number(text: &mut Vec<u8>, lead: &str, value: u64) {
    text.extend_from_slice(lead.as_bytes());
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
