//! Metadata nodes, attachments and debug records.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lexer::{FieldsEnd, Kind};
use super::{Parser, Result, fail};
use crate::build::instruction::Attach;
use crate::escape::unescape;
use crate::model::metadata::{DEBUG_KIND, DebugText, MetadataData, Node, NodeKind, REFERENCE};
use crate::{MetadataId, TypeId, limits};

#[derive(Default)]
pub(super) struct Nodes<'s> {
    /// Null for a number not yet seen. Only numbers that a file of this size could reach without
    /// gaps are here; the others are in `sparse`.
    dense: Vec<MetadataId>,
    sparse: FxHashMap<u32, MetadataId>,
    kinds: FxHashMap<&'s [u8], u32>,
}

type Operands = SmallVec<[MetadataId; 16]>;

impl Parser<'_> {
    /// `!12 = ...`
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        let id = self.undefined_node(self.token.number()?, self.offset())?;
        let is_usual = self.lexer.skip(b" = ");
        self.advance();
        if !is_usual {
            self.expect(b'=')?;
        }
        let distinct = self.eat_word("distinct");
        self.builder.module.metadata[id.index()] = MetadataData::Node(Node {
            distinct,
            ..self.node_body()?
        });
        Ok(())
    }

    /// The node that a definition at `offset` is for.
    #[inline]
    pub(super) fn undefined_node(&mut self, number: u32, offset: usize) -> Result<MetadataId> {
        let id = self.node_numbered(number, offset);
        match self.builder.module.metadata[id.index()] {
            MetadataData::Undefined { .. } => Ok(id),
            _ => fail(offset, "this metadata is defined twice"),
        }
    }

    /// `!name = !{...}`
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let name = unescape(self.advance().text);
        [b'=', b'!', b'{']
            .into_iter()
            .try_for_each(|mark| self.expect(mark))?;
        let mut nodes = Vec::new();
        self.list(b'}', |parser| parser.node().map(|node| nodes.push(node)))?;
        self.builder.add_named_metadata(&name, nodes);
        Ok(())
    }

    /// `!kind !12`, added to the module's pool.
    pub(super) fn attachment(&mut self) -> Result<()> {
        let name = self
            .expect_kind(Kind::MetadataName, "an attachment, such as '!dbg !1'")?
            .text;
        let kind = match self.nodes.kinds.get(name) {
            Some(&kind) => kind,
            None => {
                let kind = self
                    .builder
                    .attachment_kind(&unescape(name), self.offset())?;
                *self.nodes.kinds.entry(name).or_insert(kind)
            }
        };
        let node = self.node()?;
        self.builder.module.attachments.push((kind, node));
        Ok(())
    }

    pub(super) fn instruction_attachments(&mut self, attach: Attach) -> Result<()> {
        let start = self.builder.module.attachments.len();
        // A list of operands may have taken the comma.
        while self.at(b',') || self.token.kind == Kind::MetadataName {
            if !self.plain_location() {
                self.eat(b',');
                self.attachment()?;
            }
            // The last of a kind wins.
            if let [earlier @ .., last] = &mut self.builder.module.attachments[start..]
                && let Some(same) = earlier.iter_mut().find(|(kind, _)| *kind == last.0)
            {
                *same = *last;
                self.builder.module.attachments.pop();
            }
        }
        self.builder.attach(attach, start);
        Ok(())
    }

    /// Reads `, !dbg !1` without making tokens, and tells whether that came next.
    fn plain_location(&mut self) -> bool {
        if !self.at(b',') {
            return false;
        }
        let Some((number, offset)) = self.lexer.plain_reference(b" !dbg ") else {
            return false;
        };
        let node = self.node_numbered(number, offset);
        self.builder.module.attachments.push((DEBUG_KIND, node));
        self.advance();
        true
    }

    /// A node, a string, or a value with its type.
    pub(super) fn metadata_operand(&mut self) -> Result<MetadataId> {
        let data = match self.token.kind {
            Kind::Mark(b'!') if self.lexer.clone().next().kind == Kind::String => {
                self.advance();
                let text = self.string()?;
                MetadataData::String(self.builder.pool_text(|pool| pool.extend_from_slice(&text)))
            }
            Kind::MetadataNumber | Kind::MetadataName | Kind::Mark(b'!') => return self.node(),
            _ => {
                let offset = self.offset();
                let operand = self.typed_value()?;
                self.builder.require(
                    operand.ty != TypeId::METADATA,
                    offset,
                    "expected the type of a value",
                    operand.ty,
                )?;
                MetadataData::Value(operand.value)
            }
        };
        Ok(self.builder.add_metadata(data))
    }

    fn node(&mut self) -> Result<MetadataId> {
        if self.token.kind == Kind::MetadataNumber {
            return self.numbered_node();
        }
        let node = self.nested(Self::node_body)?;
        Ok(self.builder.add_metadata(MetadataData::Node(node)))
    }

    fn numbered_node(&mut self) -> Result<MetadataId> {
        let token = self.advance();
        Ok(self.node_numbered(token.number()?, token.start))
    }

    #[inline]
    pub(super) fn node_numbered(&mut self, number: u32, offset: usize) -> MetadataId {
        const SHORTEST_DEFINITION: usize = "!0=!{}".len();
        let Nodes { dense, sparse, .. } = &mut self.nodes;
        let index = number as usize;
        if index >= dense.len() && index < self.lexer.source.len() / SHORTEST_DEFINITION {
            dense.resize(index + 1, MetadataId::NULL);
        }
        let slot = dense
            .get_mut(index)
            .unwrap_or_else(|| sparse.entry(number).or_insert(MetadataId::NULL));
        if *slot == MetadataId::NULL {
            *slot = MetadataId(self.builder.module.metadata.len() as u32);
            self.builder.module.metadata.push(MetadataData::Undefined {
                offset: offset as u32,
            });
        }
        *slot
    }

    fn node_body(&mut self) -> Result<Node> {
        if self.token.kind == Kind::MetadataName && self.token.text != b"DIArgList" {
            return self.specialized_node();
        }
        let (kind, open, close) = match self.token.kind {
            Kind::MetadataName => (NodeKind::ArgumentList, b'(', b')'),
            Kind::Mark(b'!') => (NodeKind::Tuple, b'{', b'}'),
            _ => return self.expected("a metadata node"),
        };
        self.advance();
        self.expect(open)?;
        let mut operands = Operands::new();
        self.list(close, |parser| {
            operands.push(if parser.eat_word("null") {
                MetadataId::NULL
            } else {
                parser.metadata_operand()?
            });
            parser.plain_references(&mut operands);
            Ok(())
        })?;
        Ok(Node {
            kind,
            ..self.builder.tuple(&operands)
        })
    }

    /// Reads a run of `, !1, !2` without making tokens.
    fn plain_references(&mut self, operands: &mut Operands) {
        if !self.at(b',') {
            return;
        }
        self.lexer.position = self.offset();
        while let Some((number, offset)) = self.lexer.plain_reference(b", ") {
            operands.push(self.node_numbered(number, offset));
        }
        self.advance();
    }

    /// `!DIName(field: value, ...)`. Debug information is most of a file that has it, and only its
    /// references to other nodes affect what is printed, so the fields are kept as text.
    fn specialized_node(&mut self) -> Result<Node> {
        self.refuse_newer_keyword()?;
        let name = self.token;
        let Some(kind) = debug_node_kind(name.text) else {
            return self.expected("a metadata node");
        };
        let mut start = self.builder.module.debug_text.len();
        self.builder.module.debug_text.extend_from_slice(name.text);
        if !self.lexer.skip(b"(") {
            self.advance();
            if !self.at(b'(') {
                return self.expected("'('");
            }
        }
        self.builder.module.debug_text.push(b'(');
        let mut operands = Operands::new();
        loop {
            match self.lexer.debug_fields(&mut self.builder.module.debug_text) {
                FieldsEnd::Close => break,
                FieldsEnd::Reference { number, offset } => {
                    operands.push(self.node_numbered(number, offset))
                }
                FieldsEnd::Other if operands.len() > limits::DEBUG_FIELDS => {
                    return fail(
                        name.start,
                        format!(
                            "this node has more than {} fields, which is the limit",
                            limits::DEBUG_FIELDS
                        ),
                    );
                }
                FieldsEnd::Other => {
                    // A node in place writes to the pool as well.
                    let so_far = self.builder.module.debug_text.split_off(start);
                    self.advance();
                    if !matches!(self.token.kind, Kind::MetadataName | Kind::Mark(b'!')) {
                        return self.expected("a field or ')'");
                    }
                    operands.push(self.metadata_operand()?);
                    self.lexer.position = self.offset();
                    start = self.builder.module.debug_text.len();
                    self.builder.module.debug_text.extend(so_far);
                }
            }
            self.builder.module.debug_text.push(REFERENCE);
        }
        self.advance();
        Ok(Node {
            kind,
            text: DebugText::last_of(&self.builder.module.debug_text, start),
            ..self.builder.tuple(&operands)
        })
    }
}

/// Of a node whose fields are kept as text.
pub(super) fn debug_node_kind(name: &[u8]) -> Option<NodeKind> {
    match name {
        b"DILocation" => Some(NodeKind::Location),
        b"DIExpression" => Some(NodeKind::Expression),
        b"DIArgList" => None,
        b"GenericDINode" | [b'D', b'I', ..] => Some(NodeKind::Debug),
        _ => None,
    }
}
