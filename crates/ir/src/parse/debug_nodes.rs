//! The fields of `!DIName(field: value, ...)`.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::lexer::{FieldsEnd, Lexer, decimal};
use crate::MetadataId;
use crate::debug_layout::DebugLayout;
use crate::escape::unescape;
use crate::model::metadata_table::{Field, MetadataData, MetadataTable, Node, NodeKind};

/// Stands for an operand in the text of a node.
const OPERAND: u8 = b'!';

/// What has been read of a node, after what has been read of those that it is written in.
#[derive(Default)]
pub(super) struct OpenNodes {
    text: Vec<u8>,
    operands: Vec<(Role, MetadataId)>,
}

/// What the field of an operand is to its node.
#[derive(Clone, Copy)]
struct Role {
    field: Field,
    /// Its turn to be numbered.
    rank: usize,
}

impl Role {
    const UNKNOWN: Self = Self {
        field: Field::Other,
        rank: usize::MAX,
    };
}

/// Where a node's part of [`OpenNodes`] starts.
pub(super) struct OpenNode<'s> {
    name: &'s [u8],
    layout: Option<&'static DebugLayout>,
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
            layout: DebugLayout::named(name),
            text: self.text.len(),
            operands: self.operands.len(),
        }
    }

    /// Reads through the node's `)`, and tells whether it did. It stops at a node written in place,
    /// and at a mistake. `refer` gives the id for a number at an offset.
    #[inline]
    pub(super) fn read_fields(
        &mut self,
        node: &OpenNode,
        lexer: &mut Lexer,
        table: &mut MetadataTable,
        mut refer: impl FnMut(&mut MetadataTable, u32, usize) -> MetadataId,
    ) -> bool {
        loop {
            match lexer.debug_fields(&mut self.text) {
                FieldsEnd::Close => return true,
                FieldsEnd::Other => return false,
                FieldsEnd::Reference { number, offset } => {
                    self.add_operand(node, refer(table, number, offset));
                }
                FieldsEnd::String(text) => match self.next_role(node).field {
                    Field::Other => self.add_quoted(text),
                    _ => self.add_operand(node, table.add_string(&unescape(text))),
                },
            }
        }
    }

    #[inline]
    pub(super) fn add_operand(&mut self, node: &OpenNode, operand: MetadataId) {
        self.operands.push((self.next_role(node), operand));
        self.text.push(OPERAND);
    }

    fn add_quoted(&mut self, string: &[u8]) {
        self.text.push(b'"');
        self.text.extend_from_slice(string);
        self.text.push(b'"');
    }

    /// Of the field whose value comes next.
    #[inline]
    fn next_role(&self, node: &OpenNode) -> Role {
        let known = node.layout.and_then(|layout| {
            let text = self.text[node.text..].trim_ascii_end().strip_suffix(b":")?;
            let mut words = text
                .trim_ascii_end()
                .rsplit(|byte| !byte.is_ascii_alphabetic());
            let rank = layout.rank(words.next()?)?;
            let field = layout.references[rank].field;
            Some(Role { field, rank })
        });
        known.unwrap_or(Role::UNKNOWN)
    }

    #[inline]
    pub(super) fn close(&mut self, node: OpenNode, table: &mut MetadataTable) -> MetadataData {
        let (text, operands) = (&self.text[node.text..], &mut self.operands[node.operands..]);
        operands.sort_by_key(|(role, _)| role.rank);
        let kind = node.layout.map_or(NodeKind::OtherDebug, |it| it.kind);
        // Also where they are not kept, so that each is known to be defined.
        let with_operands =
            table.node_with(kind, operands.iter().map(|&(role, id)| (role.field, id)));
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

fn location(text: &[u8], operands: &[(Role, MetadataId)], table: &mut MetadataTable) -> Node {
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
        let found = operands.iter().find(|(role, _)| role.field == wanted);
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
