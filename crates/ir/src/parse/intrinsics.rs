//! Which intrinsic a name means, and its declaration under the name that LLVM corrects it to.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::call::CallSite;
use super::cursor::Name;
use super::function::Header;
use super::globals::{Place, blank_global};
use super::instruction::Outcome;
use super::lexer::Token;
use super::upgrade::{self, Upgrade};
use super::{Parser, Result, fail};
use crate::intrinsic_table::Row;
use crate::model::function::ArgumentData;
use crate::model::ids::{AttributesId, LocalName, Span};
use crate::{Dialect, Global, GlobalId, InstId, Type, TypeId, Value, data};

/// The targets whose intrinsics are all in LLVM 22's table.
const KNOWN_TARGETS: [&str; 5] = ["aarch64.", "amdgcn.", "arm.", "r600.", "x86."];

#[derive(Default)]
pub(super) struct Intrinsics<'s> {
    /// By written name and function type.
    called: FxHashMap<(&'s [u8], TypeId), Option<Intrinsic>>,
    declared: FxHashMap<(&'static str, TypeId), GlobalId>,
}

#[derive(Clone, Copy)]
pub(super) enum Intrinsic {
    Current(GlobalId),
    /// Its calls must be rewritten.
    Old(Upgrade),
}

impl<'s> Parser<'s> {
    /// Tells whether the declaration was of an intrinsic, and is now dealt with.
    pub(super) fn declare_intrinsic(&mut self, header: &Header<'s>) -> Result<bool> {
        let Name::Text(name) = &header.name else {
            return Ok(false);
        };
        let (function_type, offset) = (header.global.value_type, header.offset);
        match self.intrinsic(name, function_type, offset)? {
            Some(Intrinsic::Current(id)) if self.module.global(id).name_bytes() == &**name => {
                self.globals.places[id.index()] = Place::Defined(offset);
                self.module.globals[id.index()].attachments = header.global.attachments;
            }
            Some(Intrinsic::Current(_)) => {}
            Some(Intrinsic::Old(upgrade)) => {
                self.temporaries.declarations.insert(name.to_vec(), offset);
                self.declare_replacement(upgrade, function_type, offset)?;
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    /// `None` for an ordinary function.
    pub(super) fn called_intrinsic(
        &mut self,
        token: Token<'s>,
        function_type: TypeId,
    ) -> Result<Option<Intrinsic>> {
        let Some(name) = token.text.strip_prefix(b"llvm.") else {
            return Ok(None);
        };
        self.temporaries.callee = Some(token);
        if let Some(&known) = self.intrinsics.called.get(&(name, function_type)) {
            return Ok(known);
        }
        let intrinsic = self.intrinsic(
            &crate::escape::unescape(token.text),
            function_type,
            token.start,
        )?;
        if intrinsic.is_none() {
            self.check_unknown(&String::from_utf8_lossy(name), function_type, token.start)?;
        }
        self.intrinsics
            .called
            .insert((name, function_type), intrinsic);
        Ok(intrinsic)
    }

    pub(super) fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        site: CallSite,
    ) -> Result<Outcome> {
        match intrinsic {
            Intrinsic::Current(id) => {
                let call =
                    self.emit_call(site, self.module.global(id).value_type, Value::Global(id));
                Ok(self.plain_outcome(call))
            }
            Intrinsic::Old(upgrade) => self.upgrade_call(upgrade, site),
        }
    }

    /// Calls the intrinsic `name`, with the suffixes that the arguments need.
    pub(super) fn emit_intrinsic(&mut self, name: &str, site: CallSite) -> Result<InstId> {
        let function_type = self.implied_type(&site);
        match self.replacement(name, function_type, site.offset)? {
            Some(id) => Ok(self.emit_call(site, function_type, Value::Global(id))),
            None => fail(
                site.offset,
                format!("this call does not fit 'llvm.{name}', which replaces its callee"),
            ),
        }
    }

    pub(super) fn replacement(
        &mut self,
        name: &str,
        function_type: TypeId,
        offset: usize,
    ) -> Result<Option<GlobalId>> {
        let Some(row) = Row::named(self.module.dialect, name) else {
            return Ok(None);
        };
        self.declaration(row, function_type, None, offset)
    }

    fn intrinsic(
        &mut self,
        written: &[u8],
        function_type: TypeId,
        offset: usize,
    ) -> Result<Option<Intrinsic>> {
        let Some(name) = written
            .strip_prefix(b"llvm.")
            .and_then(|name| str::from_utf8(name).ok())
        else {
            return Ok(None);
        };
        let dialect = self.module.dialect;
        let name = upgrade::renamed(dialect, name);
        if let Some(upgrade) = self.upgrade_for(&name, matches!(name, Cow::Owned(_)), function_type)
        {
            return Ok(Some(Intrinsic::Old(upgrade)));
        }
        let Some(mut row) = Row::find(dialect, &name) else {
            return Ok(None);
        };
        // One intrinsic once served integers and floats.
        if row.name == "aarch64.neon.addp"
            && self
                .module
                .ty(function_type)
                .parts()
                .any(|ty| self.scalar(ty).is_float())
        {
            row = Row::named(dialect, "aarch64.neon.faddp").unwrap_or(row);
        }
        Ok(self
            .declaration(row, function_type, Some(written), offset)?
            .map(Intrinsic::Current))
    }

    /// Refuses a call that LLVM would either refuse too, or upgrade in a way that is not modelled.
    fn check_unknown(&self, name: &str, function_type: TypeId, offset: usize) -> Result<()> {
        let dialect = self.module.dialect;
        if let Some(row) = Row::find(dialect, &upgrade::renamed(dialect, name)) {
            let ty = self.module.type_name(function_type);
            return fail(
                offset,
                format!(
                    "'llvm.{}' cannot have the type '{ty}'; if this is an old form of it, its upgrade is not modelled",
                    row.name
                ),
            );
        }
        if dialect == Dialect::Llvm22 && KNOWN_TARGETS.iter().any(|target| name.starts_with(target))
        {
            return fail(
                offset,
                format!(
                    "'llvm.{name}' is no intrinsic of this release of LLVM; if it is an old one, its upgrade is not modelled"
                ),
            );
        }
        Ok(())
    }

    /// Finds or makes the declaration. `None` if the type does not fit the intrinsic.
    fn declaration(
        &mut self,
        row: Row,
        function_type: TypeId,
        written: Option<&[u8]>,
        offset: usize,
    ) -> Result<Option<GlobalId>> {
        if let Some(&id) = self.intrinsics.declared.get(&(row.name, function_type)) {
            return Ok(Some(id));
        }
        let Some(name) = row.full_name(&self.module, function_type) else {
            return Ok(None);
        };
        let place = if written == Some(name.as_bytes()) {
            Place::Implied
        } else {
            Place::Upgraded(offset)
        };
        let name = Name::Text(name.into_bytes().into());
        if self
            .globals
            .by_name
            .get(&name)
            .is_some_and(|id| !matches!(self.globals.places[id.index()], Place::Used(_)))
        {
            return Ok(None);
        }
        let header = self.intrinsic_header(name, row, function_type, offset)?;
        let index = self.add_function(header)?;
        let function = &mut self.module.functions[index];
        function.intrinsic = Some(row.name);
        self.globals.places[function.global.index()] = place;
        self.intrinsics
            .declared
            .insert((row.name, function_type), function.global);
        Ok(Some(function.global))
    }

    fn intrinsic_header(
        &mut self,
        name: Name<'s>,
        row: Row,
        function_type: TypeId,
        offset: usize,
    ) -> Result<Header<'s>> {
        let module = &mut self.module;
        let Type::Function {
            result,
            ref parameters,
            ..
        } = module.types[function_type.index()]
        else {
            return fail(offset, "expected a function");
        };
        let first_argument = module.arguments.len();
        module
            .arguments
            .extend(parameters.iter().map(|&ty| ArgumentData {
                ty,
                attributes: AttributesId::EMPTY,
                name: LocalName::None,
            }));
        let ty = self.pointer_type(function_type, self.layout.program_address_space());
        Ok(Header {
            name,
            offset,
            global: Global {
                ty,
                value_type: function_type,
                ..blank_global()
            },
            result,
            calling_convention: data::DEFAULT_CONVENTION,
            attributes: self.builtin_attributes(row.attributes())?,
            arguments: Span::new(first_argument, self.module.arguments.len()),
            line: self.lexer.line,
        })
    }
}
