//! Metadata nodes, attachments and debug records.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::debug_nodes::{OpenNode, OpenNodes, is_debug_node, plain_location};
use super::lexer::Kind;
use super::{Parser, Result, fail};
use crate::build::instruction::Attach;
use crate::escape::unescape;
use crate::model::metadata::DEBUG_KIND;
use crate::model::metadata_table::{MetadataData, MetadataTable, Node, NodeKind};
use crate::{MetadataId, TypeId};

pub(super) const SHORTEST_DEFINITION: usize = "!0=!{}".len();

#[derive(Default)]
pub(super) struct Nodes<'s> {
    numbers: Numbers,
    open: OpenNodes,
    kinds: FxHashMap<&'s [u8], u32>,
}

#[derive(Default)]
struct Numbers {
    /// Whether each number is a key, as another thread reads the definitions.
    are_keys: bool,
    /// The numbers that a file of this size could reach without gaps are below this.
    dense_limit: usize,
    /// Null for a number not yet seen.
    dense: Vec<MetadataId>,
    sparse: FxHashMap<u32, MetadataId>,
}

type Operands = SmallVec<[MetadataId; 16]>;

impl Nodes<'_> {
    pub(super) fn new(source: &[u8], numbers_are_keys: bool) -> Self {
        let mut nodes = Self::default();
        nodes.numbers.are_keys = numbers_are_keys;
        nodes.numbers.dense_limit = source.len() / SHORTEST_DEFINITION;
        nodes
    }
}

impl Numbers {
    #[inline]
    fn id(&mut self, table: &mut MetadataTable, number: u32, offset: usize) -> MetadataId {
        match self.are_keys {
            true => MetadataId::keyed(number),
            false => self.own_id(table, number, offset),
        }
    }

    fn own_id(&mut self, table: &mut MetadataTable, number: u32, offset: usize) -> MetadataId {
        let index = number as usize;
        if (self.dense.len()..self.dense_limit).contains(&index) {
            self.dense.resize(index + 1, MetadataId::NULL);
        }
        let slot = (self.dense.get_mut(index))
            .unwrap_or_else(|| self.sparse.entry(number).or_insert(MetadataId::NULL));
        if *slot == MetadataId::NULL {
            let offset = offset as u32;
            *slot = table.add(MetadataData::Undefined { offset });
        }
        *slot
    }
}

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
        self.builder.module.metadata[id] = self.node_body()?.distinct_if(distinct);
        Ok(())
    }

    /// The node that a definition at `offset` is for.
    fn undefined_node(&mut self, number: u32, offset: usize) -> Result<MetadataId> {
        if let Some(lookahead) = &mut self.lookahead {
            let id = self.builder.module.metadata.add(MetadataData::Null);
            lookahead.others.push((number, id));
            return Ok(id);
        }
        let id = self.node_numbered(number, offset);
        match self.builder.module.metadata[id] {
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
            if !self.plain_debug_attachment() {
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
    fn plain_debug_attachment(&mut self) -> bool {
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
                MetadataData::String(self.builder.module.metadata.pool(&text))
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
        Ok(self.builder.module.metadata.add(data))
    }

    fn node(&mut self) -> Result<MetadataId> {
        if self.token.kind == Kind::MetadataNumber {
            return self.numbered_node();
        }
        let node = self.nested(Self::node_body)?;
        Ok(self.builder.module.metadata.add(node))
    }

    fn numbered_node(&mut self) -> Result<MetadataId> {
        let token = self.advance();
        Ok(self.node_numbered(token.number()?, token.start))
    }

    #[inline]
    pub(super) fn node_numbered(&mut self, number: u32, offset: usize) -> MetadataId {
        (self.nodes.numbers).id(&mut self.builder.module.metadata, number, offset)
    }

    fn node_body(&mut self) -> Result<MetadataData> {
        if self.token.kind == Kind::MetadataName && self.token.text != b"DIArgList" {
            return self.debug_node();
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
        let tuple = self.builder.module.metadata.tuple(&operands);
        Ok(MetadataData::Node(Node { kind, ..tuple }))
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

    /// `!DIName(field: value, ...)`
    fn debug_node(&mut self) -> Result<MetadataData> {
        if let Some(location) = self.plain_location() {
            return Ok(MetadataData::Node(location));
        }
        self.refuse_newer_keyword()?;
        if !is_debug_node(self.token.text) {
            return self.expected("a metadata node");
        }
        let node = self.nodes.open.open(self.token.text);
        if !self.lexer.skip(b"(") {
            self.advance();
            if !self.at(b'(') {
                return self.expected("'('");
            }
        }
        while !self.debug_fields(&node) {
            if !matches!(self.token.kind, Kind::MetadataName | Kind::Mark(b'!')) {
                return self.expected("a field or ')'");
            }
            let operand = self.metadata_operand()?;
            self.nodes.open.add_operand(&node, operand);
            self.lexer.position = self.offset();
        }
        Ok(self
            .nodes
            .open
            .close(node, &mut self.builder.module.metadata))
    }

    /// Tells whether they came to their end.
    fn debug_fields(&mut self, node: &OpenNode) -> bool {
        let (Nodes { numbers, open, .. }, table) =
            (&mut self.nodes, &mut self.builder.module.metadata);
        let refer = |table: &mut _, number, offset| numbers.id(table, number, offset);
        let has_ended = open.read_fields(node, &mut self.lexer, table, refer);
        self.advance();
        has_ended
    }

    fn plain_location(&mut self) -> Option<Node> {
        let (numbers, table) = (&mut self.nodes.numbers, &mut self.builder.module.metadata);
        let mut lexer = self.lexer.clone();
        lexer.position = self.token.start;
        let refer = |table: &mut _, number, offset| numbers.id(table, number, offset);
        let location = plain_location(&mut lexer, table, refer)?;
        self.lexer = lexer;
        self.advance();
        Some(location)
    }
}
