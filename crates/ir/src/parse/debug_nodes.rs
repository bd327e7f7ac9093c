//! The fields of `!DIName(field: value, ...)`.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::lexer::{FieldsEnd, Lexer, decimal};
use crate::MetadataId;
use crate::escape::unescape;
use crate::model::metadata_table::{Field, MetadataData, MetadataTable, Node, NodeKind};

/// Stands for an operand in the text of a node.
const OPERAND: u8 = b'!';

/// What has been read of a node, after what has been read of those that it is written in.
#[derive(Default)]
pub(super) struct OpenNodes {
    text: Vec<u8>,
    operands: Vec<(Field, MetadataId)>,
}

/// Where a node's part of [`OpenNodes`] starts.
pub(super) struct OpenNode<'s> {
    name: &'s [u8],
    text: usize,
    operands: usize,
}

pub(super) fn is_debug_node(name: &[u8]) -> bool {
    name.starts_with(b"DI") && name != b"DIArgList" || name == b"GenericDINode"
}

impl OpenNodes {
    #[inline]
    pub(super) fn open<'s>(&self, name: &'s [u8]) -> OpenNode<'s> {
        OpenNode {
            name,
            text: self.text.len(),
            operands: self.operands.len(),
        }
    }

    /// Reads through the node's `)`, and tells whether it did. It stops at a node written in place,
    /// and at a mistake. `refer` gives the id for a number at an offset.
    #[inline]
    pub(super) fn read_fields(
        &mut self,
        lexer: &mut Lexer,
        table: &mut MetadataTable,
        mut refer: impl FnMut(&mut MetadataTable, u32, usize) -> MetadataId,
    ) -> bool {
        loop {
            match lexer.debug_fields(&mut self.text) {
                FieldsEnd::Close => return true,
                FieldsEnd::Other => return false,
                FieldsEnd::Reference { number, offset } => {
                    self.add_operand(refer(table, number, offset));
                }
                FieldsEnd::String(text) => match self.last_field() {
                    Field::Other => self.add_quoted(text),
                    _ => self.add_operand(table.add_string(&unescape(text))),
                },
            }
        }
    }

    #[inline]
    pub(super) fn add_operand(&mut self, operand: MetadataId) {
        self.operands.push((self.last_field(), operand));
        self.text.push(OPERAND);
    }

    fn add_quoted(&mut self, string: &[u8]) {
        self.text.push(b'"');
        self.text.extend_from_slice(string);
        self.text.push(b'"');
    }

    /// The field whose value comes next.
    #[inline]
    fn last_field(&self) -> Field {
        let name = self.text.strip_suffix(b": ").or_else(|| {
            let name = self.text.trim_ascii_end().strip_suffix(b":")?;
            Some(name.trim_ascii_end())
        });
        name.map_or(Field::Other, Field::named_at_end_of)
    }

    #[inline]
    pub(super) fn close(&mut self, node: OpenNode, table: &mut MetadataTable) -> MetadataData {
        let (text, operands) = (&self.text[node.text..], &self.operands[node.operands..]);
        // Also where they are not kept, so that each is known to be defined.
        let with_operands = table.debug_node(NodeKind::of_debug_node(node.name), operands);
        let data = match node.name {
            b"DIExpression" => table.expression(text),
            b"DILocation" => MetadataData::Node(location(text, operands, table)),
            name => MetadataData::Node(Node {
                digest: FxBuildHasher.hash_one((name, text)),
                ..with_operands
            }),
        };
        self.text.truncate(node.text);
        self.operands.truncate(node.operands);
        data
    }
}

fn location(text: &[u8], operands: &[(Field, MetadataId)], table: &mut MetadataTable) -> Node {
    let (mut place, mut rarer) = ([0; 2], 0_u64);
    for field in text.split(|&byte| byte == b',') {
        let mut parts = field
            .splitn(2, |&byte| byte == b':')
            .map(<[u8]>::trim_ascii);
        match [(); 2].map(|()| parts.next().unwrap_or_default()) {
            [b"line", digits] if let Some(line) = decimal(digits) => place[0] = line,
            [b"column", digits] if let Some(column) = decimal(digits) => place[1] = column,
            [b"scope" | b"inlinedAt", _] | [_, b"0" | b"false"] => {}
            // A sum, since their order means nothing.
            other => rarer = rarer.wrapping_add(FxBuildHasher.hash_one(other)),
        }
    }
    let operand = |wanted| {
        let found = operands.iter().find(|&&(field, _)| field == wanted);
        found.map_or(MetadataId::NULL, |&(_, operand)| operand)
    };
    Node {
        digest: rarer,
        ..table.location(place, [Field::Scope, Field::InlinedAt].map(operand))
    }
}

/// Reads a location that is spelled as LLVM prints most of them, from its `!` on.
#[inline]
pub(super) fn plain_location(
    lexer: &mut Lexer,
    table: &mut MetadataTable,
    mut refer: impl FnMut(&mut MetadataTable, u32, usize) -> MetadataId,
) -> Option<Node> {
    let mut ahead = lexer.clone();
    let line = ahead.plain_number(b"!DILocation(line: ")?;
    let column = ahead.plain_number(b", column: ").unwrap_or(0);
    let scope = ahead.plain_reference(b", scope: ")?;
    let call = ahead.plain_reference(b", inlinedAt: ");
    ahead.skip(b")").then_some(())?;
    *lexer = ahead;
    let scope = refer(table, scope.0, scope.1);
    let call = call.map_or(MetadataId::NULL, |call| refer(table, call.0, call.1));
    Some(table.location([line.into(), column.into()], [scope, call]))
}
