//! Text to module, in one pass. Each file adds the methods for one part of the grammar.

mod attribute_lists;
mod attributes;
mod call;
mod constants;
mod control;
mod cursor;
mod expansion;
mod finish;
mod fold;
mod function;
mod globals;
mod instruction;
mod intern;
mod intrinsics;
mod lexer;
mod literals;
mod locals;
mod memory;
mod metadata;
mod metadata_finish;
mod metadata_merge;
mod temporaries;
mod types;
mod typing;
mod upgrade;
mod upgrade_x86;

use lexer::{Kind, Lexer, Token};

use crate::{DataLayout, Dialect, Module, ParseError, TypeId, Value, limits};

/// An error before its offset is turned into a line and a column.
struct Failure {
    offset: usize,
    message: String,
}

type Result<T> = std::result::Result<T, Box<Failure>>;

#[cold]
fn fail<T>(offset: usize, message: impl Into<String>) -> Result<T> {
    Err(Box::new(Failure {
        offset,
        message: message.into(),
    }))
}

/// A value with its type, which a forward reference cannot be asked for.
#[derive(Clone, Copy, Debug)]
struct Typed {
    ty: TypeId,
    value: Value,
}

struct Parser<'s> {
    lexer: Lexer<'s>,
    token: Token<'s>,
    depth: u32,
    /// The file's own, which says what address space functions and variables are in.
    layout: DataLayout,
    module: Module,
    interned: intern::Interned,
    named_types: types::NamedTypes<'s>,
    globals: globals::Globals<'s>,
    locals: locals::Locals<'s>,
    groups: attributes::Groups,
    nodes: metadata::Nodes<'s>,
    intrinsics: intrinsics::Intrinsics<'s>,
    temporaries: temporaries::Temporaries<'s>,
}

pub(crate) fn module(source: &[u8], dialect: Dialect) -> std::result::Result<Module, ParseError> {
    if let Some(message) = unreadable(source) {
        return Err(ParseError {
            line: 1,
            column: 1,
            message,
            source_line: String::new(),
        });
    }
    let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let mut parser = Parser::new(source, dialect);
    match parser.entities().and_then(|()| parser.finish()) {
        Ok(()) => Ok(parser.module),
        Err(failure) => Err(ParseError::at(source, failure.offset, failure.message)),
    }
}

/// Why the input is not IR text at all, if it is not.
fn unreadable(source: &[u8]) -> Option<String> {
    match source {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
            Some("this is LLVM bitcode: disassemble it first, with llvm-dis".to_owned())
        }
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, ..] => Some("this file is UTF-16: save it as UTF-8".to_owned()),
        _ if source.len() > limits::SOURCE_BYTES => Some(format!(
            "the file has more than {} bytes, which is the limit",
            limits::SOURCE_BYTES
        )),
        _ => None,
    }
}

impl<'s> Parser<'s> {
    fn new(source: &'s [u8], dialect: Dialect) -> Self {
        let mut lexer = Lexer::new(source);
        let mut parser = Parser {
            token: lexer.next(),
            lexer,
            depth: 0,
            layout: DataLayout::default(),
            module: Module::default(),
            interned: Default::default(),
            named_types: Default::default(),
            globals: Default::default(),
            locals: Default::default(),
            groups: Default::default(),
            nodes: Default::default(),
            intrinsics: Default::default(),
            temporaries: Default::default(),
        };
        parser.module.dialect = dialect;
        parser.intern_common();
        parser
    }

    /// Whether this is LLVM 22's dialect, rather than one with typed pointers.
    fn modern(&self) -> bool {
        self.module.dialect == Dialect::Llvm22
    }

    fn entities(&mut self) -> Result<()> {
        loop {
            match (self.token.kind, self.word()) {
                (Kind::End, _) => return Ok(()),
                (Kind::Local, _) => self.type_definition()?,
                (Kind::Global, _) => self.global_definition()?,
                (Kind::Comdat, _) => self.comdat_definition()?,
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
            self.module.triple = Some(self.assigned_string()?);
        } else if self.eat_word("datalayout") {
            let text = self.assigned_string()?;
            self.layout =
                DataLayout::parse(&text).or_else(|error| fail(offset, error.to_string()))?;
            self.module.data_layout = Some(text);
        } else {
            return self.expected("'triple' or 'datalayout'");
        }
        Ok(())
    }
}
