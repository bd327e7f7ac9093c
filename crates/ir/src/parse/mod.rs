//! Text to module, in one pass. Each file adds the methods for one part of the grammar.

mod attribute_lists;
mod attributes;
mod call;
mod constants;
mod control;
mod cursor;
mod debug_nodes;
mod debug_records;
mod finish;
mod function;
mod globals;
mod instruction;
mod lexer;
mod literals;
mod locals;
mod lookahead;
mod memory;
mod metadata;
mod types;

use std::sync::mpsc::Sender;

use lexer::{Kind, Lexer, Token};
use lookahead::Lookahead;

use crate::build::{Builder, Result, Typed, fail};
use crate::errand::with_errand;
use crate::input::Helpers;
use crate::{Dialect, ParseError};

struct Parser<'s> {
    lexer: Lexer<'s>,
    token: Token<'s>,
    depth: u32,
    builder: Builder,
    named_types: types::NamedTypes<'s>,
    globals: globals::Globals,
    locals: locals::Locals<'s>,
    groups: attributes::Groups,
    nodes: metadata::Nodes<'s>,
    lookahead: Option<Lookahead<'s>>,
    helpers: Option<Helpers<'s>>,
}

pub(crate) fn module(
    source: &[u8],
    dialect: Dialect,
    helpers: Option<Helpers>,
) -> std::result::Result<Builder, ParseError> {
    let source = costlit_text::without_bom(source);
    if let Some(Ok(builder)) = helpers.map(|helpers| read_with_help(source, dialect, helpers)) {
        return Ok(builder);
    }
    let module = Parser::new(source, dialect, None).read();
    module.map_err(|failure| ParseError::at(source, failure.offset, failure.message))
}

fn read_with_help(source: &[u8], dialect: Dialect, helpers: Helpers) -> Result<Builder> {
    let scan = |results: &Sender<_>| _ = results.send(lookahead::scan(source, dialect));
    with_errand(Some(helpers.pool), scan, |scan| {
        let mut parser = Parser::new(source, dialect, Some(Lookahead::new(scan)));
        parser.helpers = Some(helpers);
        parser.read()
    })
}

impl<'s> Parser<'s> {
    fn new(source: &'s [u8], dialect: Dialect, lookahead: Option<Lookahead<'s>>) -> Self {
        let mut lexer = Lexer::new(source);
        Parser {
            token: lexer.next(),
            lexer,
            depth: 0,
            builder: Builder::new(dialect, source.len()),
            named_types: Default::default(),
            globals: Default::default(),
            locals: locals::Locals::new(),
            groups: Default::default(),
            nodes: metadata::Nodes::new(source, lookahead.is_some()),
            lookahead,
            helpers: None,
        }
    }

    fn read(mut self) -> Result<Builder> {
        self.builder.foresee_debug_version(self.lexer.source);
        self.entities()?;
        self.finish()
    }

    fn entities(&mut self) -> Result<()> {
        loop {
            match (self.token.kind, self.word()) {
                (Kind::End, _) => return Ok(()),
                (Kind::Local, _) => self.type_definition()?,
                (Kind::Global, _) => self.global_definition()?,
                (Kind::Comdat, _) => self.comdat_definition()?,
                (Kind::MetadataNumber, _) if self.pass_scanned() => {}
                (Kind::MetadataNumber, _) => self.metadata_definition()?,
                (Kind::MetadataName, _) => self.named_metadata()?,
                // A line of a ThinLTO summary.
                (Kind::Mark(b'^'), _) => self.skip_line(),
                (_, b"define" | b"declare") => self.function()?,
                (_, b"attributes") => self.attribute_group()?,
                (_, b"target") => self.target_property()?,
                (_, b"source_filename") => {
                    self.advance();
                    self.assigned_string()?;
                }
                (_, b"module") => {
                    self.advance();
                    self.expect_word("asm")?;
                    self.string()?;
                }
                (_, b"uselistorder" | b"uselistorder_bb") => self.skip_line(),
                _ => return self.expected("a function, a global, a type, attributes or metadata"),
            }
        }
    }

    fn skip_line(&mut self) {
        self.lexer.skip_line();
        self.advance();
    }

    fn assigned_string(&mut self) -> Result<String> {
        self.expect(b'=')?;
        self.text_string()
    }

    fn target_property(&mut self) -> Result<()> {
        let offset = self.advance().start;
        if self.eat_word("triple") {
            let triple = self.assigned_string()?;
            self.builder.set_triple(triple, self.helpers);
        } else if self.eat_word("datalayout") {
            let text = self.assigned_string()?;
            self.builder.set_data_layout(text, offset)?;
        } else {
            return self.expected("'triple' or 'datalayout'");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Were it not, each large file would be read twice, and no output would show it.
    #[test]
    fn a_compilers_output_is_read_with_help() {
        let source = include_str!("../../tests/bitcode/loops.22.ll");
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap();
        let helpers = Helpers {
            pool: &pool,
            on_triple: &|_| {},
        };
        for source in [source, &source.replace('\n', "\r\n")] {
            assert!(read_with_help(source.as_bytes(), Dialect::default(), helpers).is_ok());
        }
    }
}
