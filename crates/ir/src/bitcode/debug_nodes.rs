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
    fields: Vec<Field>,
    /// Whether the last field repeats.
    is_open: bool,
}

#[derive(Clone, Copy)]
enum Field {
    Unused,

    /// A node or a string, if the record has all these bits in its first field.
    Reference(&'static str, u64),
}

fn layout(code: u64) -> Option<&'static Layout> {
    fn field(word: &'static str) -> Field {
        word.strip_prefix('!').map_or(Field::Unused, |reference| {
            let (name, bits) = reference.split_once('?').unwrap_or((reference, ""));
            Field::Reference(name, bits.parse().unwrap_or(0))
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
                    fields: words.map(field).collect(),
                    is_open,
                },
            ))
        });
        layouts.collect()
    });
    LAYOUTS.get(&code)
}

/// The text of the nodes with a code and a set of fields that are not null.
pub(super) type Texts = FxHashMap<(u64, u64), DebugText>;

impl Reader<'_> {
    pub(super) fn debug_node(&mut self, record: &mut Record<'_>) -> Result<Node> {
        let flags = record.next()?;
        match record.code {
            LOCATION => {
                let [line, column, scope, call] = record.padded();
                let scope = self.metadata_numbered(scope, record);
                let call = self.optional_metadata(call, record);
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

    /// Its text has every field, since equal locations are merged.
    fn location(
        &mut self,
        [line, column]: [u64; 2],
        [scope, call]: [MetadataId; 2],
        record: &mut Record<'_>,
    ) -> Node {
        let text = self.debug_text(|text| {
            push_number(text, "DILocation(line: ", line);
            push_number(text, ", column: ", column);
            let rarer = [", isImplicitCode: ", ", atomGroup: ", ", atomRank: "];
            for (lead, value) in rarer.into_iter().zip(record.padded::<3>()) {
                if value != 0 {
                    push_number(text, lead, value);
                }
            }
            text.extend_from_slice(b", scope: !");
            if call != MetadataId::NULL {
                text.extend_from_slice(b", inlinedAt: !");
            }
        });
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

    fn tabled_node(&mut self, layout: &Layout, flags: u64, record: &Record<'_>) -> Node {
        let (start, mut present) = (self.builder.module.metadata_operands.len(), 0_u64);
        for (index, &value) in record.fields[record.taken..].iter().enumerate() {
            let repeated = || layout.fields.last().filter(|_| layout.is_open);
            if let Some(&Field::Reference(_, bits)) = layout.fields.get(index).or_else(repeated)
                && flags & bits == bits
                && value != 0
            {
                let operand = self.metadata_numbered(value - 1, record);
                self.builder.module.metadata_operands.push(operand);
                present |= 1 << index.min(layout.fields.len() - 1);
            }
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
        if let Some(&known) = self.nodes.texts.get(&(code, present)) {
            return known;
        }
        let named = |(index, field): (usize, &Field)| match field {
            Field::Reference(name, _) if present >> index & 1 != 0 => Some(format!("{name}: !")),
            _ => None,
        };
        let fields = Vec::from_iter(layout.fields.iter().enumerate().filter_map(named));
        let written = format!("{}({}", layout.name, fields.join(", "));
        let text = self.debug_text(|text| text.extend(written.bytes()));
        self.nodes.texts.insert((code, present), text);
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
