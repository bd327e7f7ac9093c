//! Metadata nodes, attachments and debug records.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::instruction::Attach;
use super::lexer::{FieldsEnd, Kind};
use super::{Parser, Result, fail};
use crate::escape::unescape;
use crate::model::ids::Span;
use crate::model::metadata::{DEBUG_KIND, MetadataData, Node, NodeKind, REFERENCE};
use crate::{InstId, MetadataId, TypeId, limits};

#[derive(Default)]
pub(super) struct Nodes<'s> {
    /// Null for a number not yet seen. Only numbers that a file of this size could reach without
    /// gaps are here; the others are in `sparse`.
    dense: Vec<MetadataId>,
    sparse: FxHashMap<u32, MetadataId>,
    kinds: FxHashMap<&'s [u8], u32>,
    /// Where each name is in the module's named metadata.
    lists: FxHashMap<std::borrow::Cow<'s, [u8]>, usize>,
}

type Operands = SmallVec<[MetadataId; 16]>;

impl Parser<'_> {
    /// `!12 = ...`
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        let offset = self.offset();
        let id = self.node_numbered(self.token.number()?, offset);
        if !matches!(
            self.module.metadata[id.index()],
            MetadataData::Undefined { .. }
        ) {
            return fail(offset, "this metadata is defined twice");
        }
        let is_usual = self.lexer.skip(b" = ");
        self.advance();
        if !is_usual {
            self.expect(b'=')?;
        }
        let distinct = self.eat_word("distinct");
        self.module.metadata[id.index()] = MetadataData::Node(Node {
            distinct,
            ..self.node_body()?
        });
        Ok(())
    }

    /// `!name = !{...}`
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let name = unescape(self.advance().text);
        [b'=', b'!', b'{']
            .into_iter()
            .try_for_each(|mark| self.expect(mark))?;
        let mut nodes = Vec::new();
        self.list(b'}', |parser| parser.node().map(|node| nodes.push(node)))?;
        let named = &mut self.module.named_metadata;
        let index = *self.nodes.lists.entry(name).or_insert_with_key(|name| {
            named.push(((**name).into(), Vec::new()));
            named.len() - 1
        });
        named[index].1.append(&mut nodes);
        Ok(())
    }

    /// `!kind !12`, added to the module's pool.
    pub(super) fn attachment(&mut self) -> Result<()> {
        let name = self
            .expect_kind(Kind::MetadataName, "an attachment, such as '!dbg !1'")?
            .text;
        let kinds = &mut self.module.attachment_kinds;
        let kind = *self.nodes.kinds.entry(name).or_insert_with(|| {
            let name = String::from_utf8_lossy(&unescape(name)).into_owned();
            let known = kinds.iter().position(|kind| *kind == name);
            known.unwrap_or_else(|| {
                kinds.push(name.into());
                kinds.len() - 1
            }) as u32
        });
        if self.nodes.kinds.len() > limits::ATTACHMENT_KINDS {
            return fail(
                self.offset(),
                format!(
                    "more than {} kinds of attachment, which is the limit",
                    limits::ATTACHMENT_KINDS
                ),
            );
        }
        let node = self.node()?;
        self.module.attachments.push((kind, node));
        Ok(())
    }

    /// Puts the pool's attachments from `start` on into the order they print.
    pub(super) fn sorted_attachments(&mut self, start: usize) -> Span {
        self.module.attachments[start..].sort_by_key(|&(kind, _)| kind);
        Span::new(start, self.module.attachments.len())
    }

    pub(super) fn instruction_attachments(&mut self, attach: Attach) -> Result<()> {
        let start = self.module.attachments.len();
        // A list of operands may have taken the comma.
        while self.eat(b',') || self.token.kind == Kind::MetadataName {
            self.attachment()?;
            // The last of a kind wins.
            if let [earlier @ .., last] = &mut self.module.attachments[start..]
                && let Some(same) = earlier.iter_mut().find(|(kind, _)| *kind == last.0)
            {
                *same = *last;
                self.module.attachments.pop();
            }
        }
        if self.module.attachments.len() == start {
            return Ok(());
        }
        let all = self.sorted_attachments(start);
        let location = Some(self.module.attachments[start]).filter(|&(kind, _)| kind == DEBUG_KIND);
        match (attach, location) {
            (Attach::To(id), _) => self.module.instructions[id.index()].attachments = all,
            (Attach::LocationFrom(first), Some(_)) => {
                self.module.instructions[first.index()..]
                    .iter_mut()
                    .for_each(|inst| inst.attachments = Span::new(start, start + 1));
            }
            (Attach::ToDebugRecord, Some((_, node))) => self.add_to_debug_record(node),
            _ => {}
        }
        Ok(())
    }

    /// `#dbg_value(...)`. A record is never printed, but its nodes take numbers.
    pub(super) fn debug_record(&mut self) -> Result<()> {
        if !matches!(
            self.token.text,
            b"dbg_value" | b"dbg_declare" | b"dbg_assign" | b"dbg_label" | b"dbg_declare_value"
        ) {
            return self.expected("a debug record");
        }
        self.advance();
        self.expect(b'(')?;
        self.list(b')', |parser| {
            if parser.token.kind == Kind::Word {
                parser.typed_value()?;
            } else {
                let node = parser.metadata_operand()?;
                parser.add_to_debug_record(node);
            }
            parser.plain_record_operands();
            Ok(())
        })
    }

    /// Reads the usual rest of a record, `, !1, !DIExpression(...), !2`, without making tokens.
    /// The expression takes no number, so it need not be kept.
    fn plain_record_operands(&mut self) {
        let mut lexer = self.lexer.clone();
        let mut read = || {
            let variable = (lexer.position + 1, lexer.plain_reference(b" ")?);
            (lexer.skip(b", !DIExpression(") && lexer.skip_plain_fields()).then_some(())?;
            Some([
                variable,
                (lexer.position + 2, lexer.plain_reference(b", ")?),
            ])
        };
        if self.at(b',')
            && let Some(references) = read()
        {
            for (offset, number) in references {
                let node = self.node_numbered(number, offset);
                self.add_to_debug_record(node);
            }
            self.lexer = lexer;
            self.advance();
        }
    }

    pub(super) fn add_to_debug_record(&mut self, node: MetadataId) {
        self.module
            .debug_records
            .push((InstId(self.module.instructions.len() as u32), node));
    }

    /// A node, a string, or a value with its type.
    pub(super) fn metadata_operand(&mut self) -> Result<MetadataId> {
        let data = match self.token.kind {
            Kind::Mark(b'!') if self.lexer.clone().next().kind == Kind::String => {
                self.advance();
                let text = self.string()?;
                MetadataData::String(self.pool_text(|pool| pool.extend_from_slice(&text)))
            }
            Kind::MetadataNumber | Kind::MetadataName | Kind::Mark(b'!') => return self.node(),
            _ => {
                let offset = self.offset();
                let operand = self.typed_value()?;
                self.require(
                    operand.ty != TypeId::METADATA,
                    offset,
                    "expected the type of a value",
                    operand.ty,
                )?;
                MetadataData::Value(operand.value)
            }
        };
        Ok(self.add_metadata(data))
    }

    pub(super) fn add_metadata(&mut self, data: MetadataData) -> MetadataId {
        self.module.metadata.push(data);
        MetadataId(self.module.metadata.len() as u32 - 1)
    }

    pub(super) fn tuple(&mut self, operands: &[MetadataId]) -> Node {
        let start = self.module.metadata_operands.len();
        self.module.metadata_operands.extend_from_slice(operands);
        let operands = Span::new(start, self.module.metadata_operands.len());
        Node {
            kind: NodeKind::Tuple,
            distinct: false,
            operands,
            text: Span::default(),
        }
    }

    fn node(&mut self) -> Result<MetadataId> {
        if self.token.kind == Kind::MetadataNumber {
            return self.numbered_node();
        }
        let node = self.nested(Self::node_body)?;
        Ok(self.add_metadata(MetadataData::Node(node)))
    }

    fn numbered_node(&mut self) -> Result<MetadataId> {
        let token = self.advance();
        Ok(self.node_numbered(token.number()?, token.start))
    }

    #[inline]
    fn node_numbered(&mut self, number: u32, offset: usize) -> MetadataId {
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
            *slot = MetadataId(self.module.metadata.len() as u32);
            self.module.metadata.push(MetadataData::Undefined {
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
            ..self.tuple(&operands)
        })
    }

    /// Reads a run of `, !1, !2` without making tokens.
    fn plain_references(&mut self, operands: &mut Operands) {
        if !self.at(b',') {
            return;
        }
        self.lexer.position = self.offset();
        loop {
            let offset = self.lexer.position + ", ".len();
            match self.lexer.plain_reference(b", ") {
                Some(number) => operands.push(self.node_numbered(number, offset)),
                None => break,
            }
        }
        self.advance();
    }

    /// `!DIName(field: value, ...)`. Debug information is most of a file that has it, and only its
    /// references to other nodes affect what is printed, so the fields are kept as text.
    fn specialized_node(&mut self) -> Result<Node> {
        let name = self.token;
        let kind = match name.text {
            b"DILocation" => NodeKind::Location,
            b"DIExpression" => NodeKind::Expression,
            b"GenericDINode" | [b'D', b'I', ..] => NodeKind::Debug,
            _ => return self.expected("a metadata node"),
        };
        let mut start = self.module.text.len();
        self.module.text.extend_from_slice(name.text);
        if !self.lexer.skip(b"(") {
            self.advance();
            if !self.at(b'(') {
                return self.expected("'('");
            }
        }
        self.module.text.push(b'(');
        let mut operands = Operands::new();
        loop {
            match self.lexer.debug_fields(&mut self.module.text) {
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
                    let so_far = self.module.text.split_off(start);
                    self.advance();
                    if !matches!(self.token.kind, Kind::MetadataName | Kind::Mark(b'!')) {
                        return self.expected("a field or ')'");
                    }
                    operands.push(self.metadata_operand()?);
                    self.lexer.position = self.offset();
                    start = self.module.text.len();
                    self.module.text.extend(so_far);
                }
            }
            self.module.text.push(REFERENCE);
        }
        self.advance();
        Ok(Node {
            kind,
            text: Span::new(start, self.module.text.len()),
            ..self.tuple(&operands)
        })
    }
}
