//! How metadata is stored. Debug information is most of a file that has it, so a debug node keeps
//! only its references to other nodes, the few fields that are read, and a digest of the rest.

use std::ops::{Index, IndexMut};

use super::ids::{MetadataId, Span, Value};

#[derive(Debug)]
pub(crate) struct MetadataTable {
    pub(crate) items: Vec<MetadataData>,
    pub(crate) operands: Vec<MetadataId>,
    /// For each operand.
    fields: Vec<Field>,
    text: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MetadataData {
    Null,
    /// Unescaped.
    String(Span),
    /// A string at these bytes of the bitcode. Most are names that nothing asks for.
    UnreadString(Span),
    Value(Value),
    /// A `DIExpression`. It has no number, and is printed in place.
    Expression {
        /// As they are written.
        elements: Span,
        distinct: bool,
    },
    Node(Node),
    /// Used at this offset and not yet defined. None is left after parsing.
    Undefined {
        offset: u32,
    },
}

impl MetadataData {
    /// As LLVM counts them.
    pub(crate) fn is_node(self) -> bool {
        matches!(self, Self::Node(_) | Self::Expression { .. })
    }

    #[inline]
    pub(crate) fn distinct_if(self, distinct: bool) -> Self {
        match self {
            Self::Node(node) => Self::Node(Node { distinct, ..node }),
            Self::Expression { elements, .. } => Self::Expression { elements, distinct },
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) kind: NodeKind,
    pub(crate) distinct: bool,
    /// Of a location, as is the column.
    pub(crate) line: u32,
    pub(crate) column: u16,
    pub(crate) operands: Span,
    /// A hash of all else that tells two nodes apart.
    pub(crate) digest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeKind {
    Tuple,
    /// It has no number, and is printed in place.
    ArgumentList,
    Location,
    CompileUnit,
    Subprogram,
    LexicalBlock,
    CompositeType,
    OtherDebug,
}

impl NodeKind {
    pub(crate) fn of_debug_node(name: &str) -> Self {
        match name {
            "DILocation" => Self::Location,
            "DICompileUnit" => Self::CompileUnit,
            "DISubprogram" => Self::Subprogram,
            "DILexicalBlock" | "DILexicalBlockFile" => Self::LexicalBlock,
            "DICompositeType" => Self::CompositeType,
            _ => Self::OtherDebug,
        }
    }
}

/// Which field of a debug node an operand is, among those that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Other,
    Scope,
    File,
    InlinedAt,
    Unit,
    Declaration,
    RetainedNodes,
    Imports,
    Identifier,
    Filename,
    Directory,
    Checksum,
}

impl Field {
    pub(crate) fn named(name: &str) -> Self {
        match name {
            "scope" => Self::Scope,
            "file" => Self::File,
            "inlinedAt" => Self::InlinedAt,
            "unit" => Self::Unit,
            "declaration" => Self::Declaration,
            "retainedNodes" => Self::RetainedNodes,
            "imports" => Self::Imports,
            "identifier" => Self::Identifier,
            "filename" => Self::Filename,
            "directory" => Self::Directory,
            "checksum" => Self::Checksum,
            _ => Self::Other,
        }
    }
}

impl MetadataId {
    pub(crate) const NULL: MetadataId = MetadataId(0);
}

impl Default for MetadataTable {
    fn default() -> Self {
        Self {
            items: vec![MetadataData::Null],
            operands: Vec::new(),
            fields: Vec::new(),
            text: Vec::new(),
        }
    }
}

impl Index<MetadataId> for MetadataTable {
    type Output = MetadataData;

    #[inline]
    fn index(&self, id: MetadataId) -> &MetadataData {
        &self.items[id.index()]
    }
}

impl IndexMut<MetadataId> for MetadataTable {
    #[inline]
    fn index_mut(&mut self, id: MetadataId) -> &mut MetadataData {
        &mut self.items[id.index()]
    }
}

impl MetadataTable {
    pub(crate) fn reserve(&mut self, items: usize, operands: usize, text_bytes: usize) {
        self.items.reserve(items);
        self.operands.reserve(operands);
        self.fields.reserve(operands);
        self.text.reserve(text_bytes);
    }

    #[inline]
    pub(crate) fn add(&mut self, data: MetadataData) -> MetadataId {
        self.items.push(data);
        MetadataId(self.items.len() as u32 - 1)
    }

    /// Makes an item a plain string, if it is an unread one.
    #[inline]
    pub(crate) fn read_string(&mut self, id: MetadataId, bitcode: &[u8]) {
        if let Some(&MetadataData::UnreadString(place)) = self.items.get(id.index()) {
            self[id] = MetadataData::String(self.pool(&bitcode[place.range()]));
        }
    }

    #[inline]
    pub(crate) fn add_string(&mut self, text: &[u8]) -> MetadataId {
        let text = self.pool(text);
        self.add(MetadataData::String(text))
    }

    pub(crate) fn expression(&mut self, elements: &[u8]) -> MetadataData {
        MetadataData::Expression {
            elements: self.pool(elements),
            distinct: false,
        }
    }

    #[inline]
    pub(crate) fn pool(&mut self, text: &[u8]) -> Span {
        self.text.extend_from_slice(text);
        Span::new(self.text.len() - text.len(), self.text.len())
    }

    #[inline]
    pub(crate) fn push_operand(&mut self, field: Field, operand: MetadataId) {
        self.operands.push(operand);
        self.fields.push(field);
    }

    /// A node that has the operands from `start` on.
    #[inline]
    pub(crate) fn node_since(&self, start: usize, kind: NodeKind) -> Node {
        Node {
            kind,
            distinct: false,
            line: 0,
            column: 0,
            operands: Span::new(start, self.operands.len()),
            digest: 0,
        }
    }

    pub(crate) fn tuple(&mut self, operands: &[MetadataId]) -> Node {
        self.node_with(
            NodeKind::Tuple,
            operands.iter().map(|&it| (Field::Other, it)),
        )
    }

    #[inline]
    pub(crate) fn node_with(
        &mut self,
        kind: NodeKind,
        fields: impl IntoIterator<Item = (Field, MetadataId)>,
    ) -> Node {
        let start = self.operands.len();
        for (field, operand) in fields {
            self.push_operand(field, operand);
        }
        self.node_since(start, kind)
    }

    /// `call` is null unless it was inlined. As in LLVM, a column that is too large is unknown.
    #[inline]
    pub(crate) fn location(
        &mut self,
        [line, column]: [u64; 2],
        [scope, call]: [MetadataId; 2],
    ) -> Node {
        let start = self.operands.len();
        self.push_operand(Field::Scope, scope);
        if call != MetadataId::NULL {
            self.push_operand(Field::InlinedAt, call);
        }
        Node {
            line: line.try_into().unwrap_or(0),
            column: column.try_into().unwrap_or(0),
            ..self.node_since(start, NodeKind::Location)
        }
    }

    /// How much it has now, for [`Self::truncate`].
    #[inline]
    pub(crate) fn extent(&self) -> [usize; 3] {
        [self.items.len(), self.operands.len(), self.text.len()]
    }

    pub(crate) fn truncate(&mut self, [items, operands, text]: [usize; 3]) {
        self.items.truncate(items);
        self.operands.truncate(operands);
        self.fields.truncate(operands);
        self.text.truncate(text);
    }

    /// Puts the items of `later` behind these, and leaves the operands of its nodes as they are.
    pub(crate) fn append(&mut self, mut later: Self) {
        for item in &mut later.items {
            match item {
                MetadataData::String(text) | MetadataData::Expression { elements: text, .. } => {
                    *text = text.moved_by(self.text.len());
                }
                MetadataData::Node(node) => {
                    node.operands = node.operands.moved_by(self.operands.len());
                }
                _ => {}
            }
        }
        self.items.append(&mut later.items);
        self.operands.append(&mut later.operands);
        self.fields.append(&mut later.fields);
        self.text.append(&mut later.text);
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &[u8] {
        &self.text[span.range()]
    }

    #[inline]
    pub(crate) fn node(&self, id: MetadataId) -> Option<&Node> {
        match &self[id] {
            MetadataData::Node(node) => Some(node),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn kind(&self, id: MetadataId) -> Option<NodeKind> {
        self.node(id).map(|node| node.kind)
    }

    #[inline]
    pub(crate) fn operands_of(&self, id: MetadataId) -> &[MetadataId] {
        (self.node(id)).map_or(&[], |node| &self.operands[node.operands.range()])
    }

    #[inline]
    pub(crate) fn fields_of(&self, id: MetadataId) -> impl Iterator<Item = (Field, MetadataId)> {
        let span = self.node(id).map_or(Span::default(), |node| node.operands);
        let operands = self.operands[span.range()].iter().copied();
        self.fields[span.range()].iter().copied().zip(operands)
    }
}
