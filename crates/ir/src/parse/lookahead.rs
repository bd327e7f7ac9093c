//! Reads the plain definitions of metadata on a second thread, while the first reads the functions.
//!
//! They are most of a file that has debug information, and need nothing that comes before them.
//! The parser uses one only when it has itself come to a definition at that very offset.

use std::sync::mpsc::{self, Receiver};

use rayon::{Scope, Yield};

use super::lexer::{FieldsEnd, Kind, Lexer};
use super::metadata::debug_node_kind;
use super::{Parser, Result};
use crate::Dialect;
use crate::model::ids::Span;
use crate::model::metadata::{DebugText, MetadataData, Node, NodeKind, REFERENCE};

#[derive(Default)]
pub(super) struct Lookahead {
    pending: Option<Receiver<Scanned>>,
    scanned: Scanned,
    /// The first definition that the parser has not passed.
    next: usize,
}

#[derive(Default)]
struct Scanned {
    definitions: Vec<Definition>,
    /// Each a number, and its offset in the source.
    references: Vec<(u32, u32)>,
    text: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Definition {
    /// One whole line of the source.
    line: Span,
    number: u32,
    /// Its spans are in [`Scanned`]'s pools.
    node: Node,
}

impl Lookahead {
    pub(super) fn start<'s>(scope: &Scope<'s>, source: &'s [u8], dialect: Dialect) -> Self {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move |_| _ = sender.send(scan(source, dialect)));
        Self {
            pending: Some(receiver),
            ..Self::default()
        }
    }
}

fn scan(source: &[u8], dialect: Dialect) -> Scanned {
    let line_with_mark =
        |from: usize| Some(from + memchr::memmem::find(&source[from..], b"\n!")? + 1);
    let mut scanned = Scanned::default();
    let mut next = line_with_mark(0);
    scanned.text.reserve(next.map_or(0, |at| source.len() - at));
    while let Some(start) = next {
        let mut lexer = Lexer::new(source);
        lexer.position = start;
        next = match scanned.definition(&mut lexer, dialect) {
            Some(definition) => {
                scanned.definitions.push(definition);
                Some(lexer.position)
            }
            // Searching for the end of an unclosed comment on each line would take quadratic time.
            None if lexer.skip(b"/*") => None,
            // Not from `start`: so would an unclosed string.
            None => line_with_mark(lexer.position),
        };
    }
    scanned
}

impl Scanned {
    fn definition(&mut self, lexer: &mut Lexer, dialect: Dialect) -> Option<Definition> {
        let (start, line) = (lexer.position, lexer.line);
        let (first_reference, first_byte) = (self.references.len(), self.text.len());
        let (number, _) = lexer.plain_reference(b"")?;
        lexer.skip(b" = ").then_some(())?;
        let distinct = lexer.skip(b"distinct ");
        let kind = match lexer.skip(b"!{") {
            true => self.tuple(lexer)?,
            false => self.debug_node(lexer, dialect)?,
        };
        (lexer.line == line && (lexer.skip(b"\n") || lexer.skip(b"\r\n"))).then_some(Definition {
            line: Span::new(start, lexer.position),
            number,
            node: Node {
                kind,
                distinct,
                operands: Span::new(first_reference, self.references.len()),
                text: DebugText::last_of(&self.text, first_byte),
            },
        })
    }

    fn tuple(&mut self, lexer: &mut Lexer) -> Option<NodeKind> {
        let mut lead: &[u8] = b"";
        while !lexer.skip(b"}") {
            let (number, offset) = lexer.plain_reference(lead)?;
            self.references.push((number, offset as u32));
            lead = b", ";
        }
        Some(NodeKind::Tuple)
    }

    fn debug_node(&mut self, lexer: &mut Lexer, dialect: Dialect) -> Option<NodeKind> {
        let name = lexer.next();
        (name.kind == Kind::MetadataName && lexer.skip(b"(")).then_some(())?;
        let is_known = dialect.later_release_with(name.text).is_none();
        let kind = debug_node_kind(name.text).filter(|_| is_known)?;
        self.text.extend_from_slice(name.text);
        self.text.push(b'(');
        loop {
            match lexer.debug_fields(&mut self.text) {
                FieldsEnd::Close => return Some(kind),
                FieldsEnd::Reference { number, offset } => {
                    self.references.push((number, offset as u32));
                    self.text.push(REFERENCE);
                }
                FieldsEnd::Other => return None,
            }
        }
    }
}

impl Parser<'_> {
    /// Takes the run of definitions that starts at this token, and tells whether there was one.
    pub(super) fn scanned_definitions(&mut self) -> Result<bool> {
        if let Some(pending) = self.lookahead.pending.take() {
            // If no other thread has taken the scan, this one does it, after any job queued later.
            while rayon::yield_local() == Some(Yield::Executed) {}
            self.adopt(pending.recv().unwrap_or_default());
        }
        let mut position = self.offset();
        while let Some(&definition) = self.lookahead.scanned.definitions.get(self.lookahead.next)
            && definition.line.start as usize <= position
        {
            self.lookahead.next += 1;
            if definition.line.start as usize == position {
                self.define(definition)?;
                position = definition.line.end as usize;
                self.lexer.line += 1;
            }
        }
        let has_moved = position > self.offset();
        if has_moved {
            self.lexer.position = position;
            self.advance();
        }
        Ok(has_moved)
    }

    /// Moves the little text that the module has behind the scanned text, which is not copied.
    fn adopt(&mut self, mut scanned: Scanned) {
        let module = &mut self.builder.module;
        let shift = scanned.text.len() as u32;
        for data in &mut module.metadata {
            if let MetadataData::Node(Node { text, .. }) = data {
                text.span.start += shift;
                text.span.end += shift;
            }
        }
        scanned.text.append(&mut module.debug_text);
        module.debug_text = std::mem::take(&mut scanned.text);
        module.metadata.reserve(scanned.definitions.len());
        module.metadata_operands.reserve(scanned.references.len());
        self.lookahead.scanned = scanned;
    }

    fn define(&mut self, Definition { line, number, node }: Definition) -> Result<()> {
        let id = self.undefined_node(number, line.start as usize)?;
        let start = self.builder.module.metadata_operands.len();
        for index in node.operands.range() {
            let (number, offset) = self.lookahead.scanned.references[index];
            let operand = self.node_numbered(number, offset as usize);
            self.builder.module.metadata_operands.push(operand);
        }
        let operands = Span::new(start, self.builder.module.metadata_operands.len());
        self.builder.module.metadata[id.index()] = MetadataData::Node(Node { operands, ..node });
        Ok(())
    }
}
