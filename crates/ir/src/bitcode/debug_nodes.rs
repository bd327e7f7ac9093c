//! Debug nodes, given the same text as they have in textual IR.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::metadata::Operands;
use super::{Reader, Record, Result};
use crate::model::ids::Span;
use crate::model::metadata::{MetadataData, Node, NodeKind, REFERENCE};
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
    Number(&'static str),
    /// A node or a string, if the record has all these bits in its first field.
    Reference(&'static str, u64),
}

fn layout(code: u64) -> Option<&'static Layout> {
    fn field(word: &'static str) -> Field {
        match (word, word.strip_prefix('!')) {
            ("_", _) => Field::Unused,
            (_, None) => Field::Number(word),
            (_, Some(reference)) => {
                let (name, bits) = reference.split_once('?').unwrap_or((reference, ""));
                Field::Reference(name, bits.parse().unwrap_or(0))
            }
        }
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

/// Writes `Name(field: value, ...)` at the end of the module's text pool.
struct NodeText {
    start: usize,
    operands: Operands,
}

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
                let text = self.open_node("DIExpression");
                for &element in record.rest() {
                    self.number_field("", element);
                }
                Ok(self.close_node(NodeKind::Expression, text))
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
        let mut text = self.open_node("DILocation");
        self.number_field("line", line);
        self.number_field("column", column);
        self.reference_field("scope", scope, &mut text);
        self.reference_field("inlinedAt", call, &mut text);
        let rarer = ["isImplicitCode", "atomGroup", "atomRank"]
            .into_iter()
            .zip(record.padded::<3>());
        for (name, value) in rarer.filter(|&(_, value)| value != 0) {
            self.number_field(name, value);
        }
        self.close_node(NodeKind::Location, text)
    }

    fn tabled_node(&mut self, layout: &Layout, flags: u64, record: &mut Record<'_>) -> Node {
        let mut text = self.open_node(layout.name);
        let repeated = layout
            .fields
            .last()
            .filter(|_| layout.is_open)
            .into_iter()
            .cycle();
        for &field in layout.fields.iter().chain(repeated) {
            match (field, record.optional()) {
                (_, None) => break,
                (Field::Number(name), Some(value)) => self.number_field(name, value),
                (Field::Reference(name, bits), Some(value)) if flags & bits == bits => {
                    let operand = self.optional_metadata(value, record);
                    self.reference_field(name, operand, &mut text);
                }
                _ => {}
            }
        }
        // The writer has merged equal nodes. With fields left out, others would look equal here.
        Node {
            distinct: true,
            ..self.close_node(NodeKind::Debug, text)
        }
    }

    fn open_node(&mut self, name: &str) -> NodeText {
        let pool = &mut self.builder.module.text;
        let start = pool.len();
        pool.extend_from_slice(name.as_bytes());
        pool.push(b'(');
        NodeText {
            start,
            operands: Operands::new(),
        }
    }

    fn field(&mut self, name: &str, value: &[u8]) {
        let pool = &mut self.builder.module.text;
        if pool.last() != Some(&b'(') {
            pool.extend_from_slice(b", ");
        }
        if !name.is_empty() {
            pool.extend_from_slice(name.as_bytes());
            pool.extend_from_slice(b": ");
        }
        pool.extend_from_slice(value);
    }

    fn number_field(&mut self, name: &str, value: u64) {
        self.field(name, itoa::Buffer::new().format(value).as_bytes());
    }

    fn reference_field(&mut self, name: &str, operand: MetadataId, text: &mut NodeText) {
        if operand != MetadataId::NULL {
            self.field(name, &[REFERENCE]);
            text.operands.push(operand);
        }
    }

    fn close_node(&mut self, kind: NodeKind, text: NodeText) -> Node {
        self.builder.module.text.push(b')');
        Node {
            kind,
            text: Span::new(text.start, self.builder.module.text.len()),
            ..self.builder.tuple(&text.operands)
        }
    }
}
