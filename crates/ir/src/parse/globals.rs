//! Variables, aliases, and the names of all globals.

use rustc_hash::FxHashMap;

use super::cursor::Name;
use super::lexer::Kind;
use super::{Parser, Result};
use crate::build::globals::blank_global;
use crate::{Global, GlobalId, GlobalKind, Linkage, TypeId, Visibility};

#[derive(Default)]
pub(super) struct Globals {
    numbered: FxHashMap<u32, GlobalId>,
    next_number: u32,
}

impl<'s> Parser<'s> {
    /// `@name` as a value of type `ty`.
    pub(super) fn global_reference(&mut self, ty: TypeId) -> Result<GlobalId> {
        let token = self.expect_kind(Kind::Global, "a global")?;
        self.builder.require(
            self.builder.module.ty(ty).is_pointer(),
            token.start,
            "a global is a pointer",
            ty,
        )?;
        self.mention_global(token.name()?, Some(ty), token.start)
    }

    /// Finds a global or reserves it, and holds it to one type.
    pub(super) fn mention_global(
        &mut self,
        name: Name<'s>,
        ty: Option<TypeId>,
        offset: usize,
    ) -> Result<GlobalId> {
        let builder = &mut self.builder;
        let id = match name {
            Name::Text(text) => builder.symbol(&text, offset),
            Name::Number(number) => *self.globals.numbered.entry(number).or_insert_with(|| {
                let id = builder.symbol(b"", offset);
                builder.module.globals[id.index()].number = number;
                id
            }),
        };
        ty.map_or(Ok(()), |ty| builder.type_global(id, ty, offset))?;
        Ok(id)
    }

    /// The global that a definition names.
    pub(super) fn defined_global(&mut self, name: Name<'s>, offset: usize) -> Result<GlobalId> {
        let name = match name {
            Name::Text(text) if text.is_empty() => Name::Number(self.globals.next_number),
            name => name,
        };
        if let Name::Number(number) = name {
            self.globals.next_number = number.saturating_add(1);
        }
        self.mention_global(name, None, offset)
    }

    /// The words before the kind of a global or the result of a function.
    pub(super) fn global_properties(&mut self) -> Result<Global> {
        let linkage = self.eat_keyword(Linkage::from_name);
        let dso_local = self.eat_word("dso_local");
        self.eat_word("dso_preemptable");
        let visibility = self
            .eat_keyword(Visibility::from_name)
            .unwrap_or(Visibility::Default);
        let dll_import = self.eat_word("dllimport");
        self.eat_word("dllexport");
        let thread_local = self.eat_word("thread_local");
        if thread_local && self.at(b'(') {
            self.parenthesized(|parser| {
                parser.expect_kind(Kind::Word, "a model of thread-local storage")
            })?;
        }
        let is_declaration = matches!(linkage, Some(Linkage::External | Linkage::ExternWeak));
        let linkage = linkage.unwrap_or(Linkage::External);

        Ok(Global {
            linkage,
            visibility,
            dso_local,
            dll_import,
            thread_local,
            is_declaration,
            ..blank_global()
        })
    }

    pub(super) fn skip_unnamed_addr(&mut self) {
        let _ = self.eat_word("unnamed_addr") || self.eat_word("local_unnamed_addr");
    }

    /// `@name = ...`
    pub(super) fn global_definition(&mut self) -> Result<()> {
        let token = self.advance();
        self.expect(b'=')?;
        let mut global = self.global_properties()?;
        self.skip_unnamed_addr();
        match self.word() {
            b"alias" => self.alias(GlobalKind::Alias, &mut global)?,
            b"ifunc" => self.alias(GlobalKind::IFunc, &mut global)?,
            _ => self.variable(&mut global)?,
        }
        let first_attachment = self.builder.module.attachments.len();
        while self.eat(b',') {
            if self.token.kind == Kind::MetadataName {
                self.attachment()?;
            } else if !self.placement(&mut global)? {
                return self.expected("a property of a global");
            }
        }
        global.attachments = self.builder.sorted_attachments(first_attachment);
        global.attributes = self.function_attributes()?;
        let id = self.defined_global(token.name()?, token.start)?;
        self.builder.define_global(id, global, token.start)
    }

    fn variable(&mut self, global: &mut Global) -> Result<()> {
        let address_space = self.address_space(0)?;
        self.eat_word("externally_initialized");
        global.is_constant = self.eat_word("constant");
        if !global.is_constant && !self.eat_word("global") {
            return self.expected("'global' or 'constant'");
        }
        global.value_type = self.value_type()?;
        global.ty = self.builder.pointer_type(global.value_type, address_space);
        if !global.is_declaration {
            let initializer = self.constant(global.value_type)?;
            global.initializer = Some(self.builder.operand_of(initializer).value);
        }
        Ok(())
    }

    fn alias(&mut self, kind: GlobalKind, global: &mut Global) -> Result<()> {
        self.advance();
        global.value_type = self.any_type()?;
        self.expect(b',')?;
        let offset = self.offset();
        let target = match self.word() {
            b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr" => {
                self.compound_constant(None)?
            }
            _ => self.typed_constant()?,
        };
        let target = self.builder.operand_of(target);
        self.builder.require(
            self.builder.module.ty(target.ty).is_pointer(),
            offset,
            "expected a pointer",
            target.ty,
        )?;
        global.ty = self.builder.pointer_type(
            global.value_type,
            self.builder.module.address_space(target.ty).unwrap_or(0),
        );
        (global.kind, global.is_declaration, global.initializer) =
            (kind, false, Some(target.value));
        Ok(())
    }

    /// Takes one property that says where a variable or function goes, if one is next.
    pub(super) fn placement(&mut self, global: &mut Global) -> Result<bool> {
        match self.word() {
            b"section" | b"partition" | b"code_model" | b"gc" => {
                self.advance();
                self.string()?;
            }
            b"align" => {
                self.advance();
                global.align = Some(self.alignment()?);
            }
            b"comdat" => {
                self.advance();
                if self.at(b'(') {
                    self.parenthesized(|parser| parser.expect_kind(Kind::Comdat, "a comdat"))?;
                }
            }
            b"no_sanitize_address"
            | b"no_sanitize_hwaddress"
            | b"sanitize_memtag"
            | b"sanitize_address_dyninit" => {
                self.advance();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `$name = comdat any`
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        self.advance();
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        self.expect_kind(Kind::Word, "how to select a comdat")
            .map(drop)
    }
}
