//! Variables, aliases, and the names of all globals.

use rustc_hash::FxHashMap;

use super::attributes::Holder;
use super::cursor::Name;
use super::lexer::Kind;
use super::{Parser, Result, fail};
use crate::model::ids::{AttributesId, Span};
use crate::{Global, GlobalId, GlobalKind, Linkage, TypeId, Visibility};

#[derive(Default)]
pub(super) struct Globals<'s> {
    pub(super) by_name: FxHashMap<Name<'s>, GlobalId>,
    /// For each global.
    pub(super) places: Vec<Place>,
    next_number: u32,
}

/// Where a global stands in LLVM's lists, which the order of attribute groups follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// At this offset.
    Defined(usize),
    /// An intrinsic that is called and never declared.
    Implied,
    /// An intrinsic that replaces an older one, first named at this offset.
    Upgraded(usize),
    /// So far only used, first at this offset.
    Used(usize),
}

impl<'s> Parser<'s> {
    /// `@name` as a value of type `ty`.
    pub(super) fn global_reference(&mut self, ty: TypeId) -> Result<GlobalId> {
        let token = self.expect_kind(Kind::Global, "a global")?;
        self.require(
            self.module.ty(ty).is_pointer(),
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
        let Some(&id) = self.globals.by_name.get(&name) else {
            return Ok(self.reserve_global(name, ty, offset));
        };
        match (self.module.global(id).ty, ty) {
            (TypeId::VOID, Some(ty)) => self.module.globals[id.index()].ty = ty,
            (known, Some(ty)) if known != ty => {
                return self.type_conflict(offset, format_args!("@{name}"), known, ty);
            }
            _ => {}
        }
        Ok(id)
    }

    fn reserve_global(&mut self, name: Name<'s>, ty: Option<TypeId>, offset: usize) -> GlobalId {
        let id = GlobalId(self.module.globals.len() as u32);
        let text = match &name {
            Name::Text(text) => (**text).into(),
            Name::Number(_) => Box::default(),
        };
        self.module.globals.push(Global {
            name: text,
            ty: ty.unwrap_or(TypeId::VOID),
            ..blank_global()
        });
        self.globals.places.push(Place::Used(offset));
        self.globals.by_name.insert(name, id);
        id
    }

    pub(super) fn define_global(
        &mut self,
        name: Name<'s>,
        global: Global,
        offset: usize,
    ) -> Result<GlobalId> {
        let name = match name {
            Name::Text(text) if text.is_empty() => Name::Number(self.globals.next_number),
            name => name,
        };
        if let Name::Number(number) = name {
            self.globals.next_number = number.saturating_add(1);
        }
        let id = self.mention_global(name.clone(), Some(global.ty), offset)?;
        if !matches!(self.globals.places[id.index()], Place::Used(_)) {
            return fail(offset, format!("'@{name}' is defined twice"));
        }
        self.globals.places[id.index()] = Place::Defined(offset);
        let slot = &mut self.module.globals[id.index()];
        *slot = Global {
            name: std::mem::take(&mut slot.name),
            ..global
        };
        Ok(id)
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
        let dso_local = dso_local
            || linkage.is_local()
            || visibility != Visibility::Default && linkage != Linkage::ExternWeak;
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
        let first_attachment = self.module.attachments.len();
        while self.eat(b',') {
            if self.token.kind == Kind::MetadataName {
                self.attachment()?;
            } else if !self.placement(&mut global)? {
                return self.expected("a property of a global");
            }
        }
        global.attachments = self.sorted_attachments(first_attachment);
        let id = self.define_global(token.name()?, global, token.start)?;
        let attributes = self.function_attributes()?;
        self.give_attributes(Holder::Variable(id.index()), attributes);
        Ok(())
    }

    fn variable(&mut self, global: &mut Global) -> Result<()> {
        let address_space = self.address_space(0)?;
        self.eat_word("externally_initialized");
        global.is_constant = self.eat_word("constant");
        if !global.is_constant && !self.eat_word("global") {
            return self.expected("'global' or 'constant'");
        }
        global.value_type = self.value_type()?;
        global.ty = self.pointer_type(global.value_type, address_space);
        if !global.is_declaration {
            let initializer = self.constant(global.value_type)?;
            global.initializer = Some(self.operand_of(initializer).value);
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
        let target = self.operand_of(target);
        self.require(
            self.module.ty(target.ty).is_pointer(),
            offset,
            "expected a pointer",
            target.ty,
        )?;
        global.ty = self.pointer_type(
            global.value_type,
            self.module.address_space(target.ty).unwrap_or(0),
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

pub(super) fn blank_global() -> Global {
    Global {
        kind: GlobalKind::Variable,
        linkage: Linkage::External,
        visibility: Visibility::Default,
        dso_local: false,
        dll_import: false,
        thread_local: false,
        is_declaration: true,
        is_constant: false,
        ty: TypeId::VOID,
        value_type: TypeId::VOID,
        align: None,
        initializer: None,
        name: Box::default(),
        number: 0,
        function: None,
        attributes: AttributesId::EMPTY,
        attachments: Span::default(),
    }
}
