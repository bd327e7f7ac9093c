//! Which intrinsic a name means, and its declaration under the name that LLVM corrects it to.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::calls::{self, Upgrade};
use super::rewrites::{REFUSE, rewrite_for};
use crate::build::call::CallSite;
use crate::build::function::Header;
use crate::build::globals::blank_global;
use crate::build::instruction::Outcome;
use crate::build::{Builder, Result, fail};
use crate::dialect::{DECLARES_UNKNOWN_INTRINSICS, IMPLIED_DECLARATIONS};
use crate::intrinsic_table::{Row, has_family};
use crate::model::global::Place;
use crate::model::ids::Span;
use crate::{Dialect, Global, GlobalId, InstId, TypeId, Value, data};

/// LLVM upgrades many old intrinsics of these targets, and they cannot all be listed.
const TARGETS_WITH_UPGRADES: [&str; 5] = ["aarch64", "amdgcn", "arm", "nvvm", "x86"];

/// Whether a release may turn a call of `name`, which is no intrinsic of its own, into something
/// else. It keeps any other call, such as one of a later intrinsic, as one that it does not know.
fn may_be_upgraded(dialect: Dialect, name: &str) -> bool {
    let mut words = name.split('.');
    let (target, family) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
    rewrite_for(dialect, name).is_some()
        || TARGETS_WITH_UPGRADES.contains(&target)
            && has_family(dialect, &format!("{target}.{family}."))
            && Row::find(Dialect::default(), name).is_none()
}

/// The declarations, by name without suffixes and by function type.
pub(super) type Intrinsics = FxHashMap<(&'static str, TypeId), GlobalId>;

/// By the hash of their names and function types.
pub(super) type Meanings = HashTable<Meaning>;

/// What a name has been found to mean with one function type.
pub(super) struct Meaning {
    /// In the module's text pool.
    name: Span,
    function_type: TypeId,
    pub(super) hash: u64,
    intrinsic: Option<Intrinsic>,
    has_been_called: bool,
}

/// The first call of each name as it is written, or `None` once it is declared.
pub(super) type Undeclared = FxHashMap<Box<[u8]>, Option<usize>>;

#[derive(Clone, Copy)]
pub(crate) enum Intrinsic {
    Current(GlobalId, &'static Row),
    /// Its calls must be rewritten.
    Old(Upgrade),
}

impl Builder {
    /// Tells whether the declaration was of an intrinsic, and is now dealt with.
    pub(crate) fn declare_intrinsic(&mut self, name: &[u8], header: &Header) -> Result<bool> {
        let (function_type, offset) = (header.global.value_type, header.offset);
        if !name.starts_with(b"llvm.") {
            return Ok(false);
        }
        if !self.has(IMPLIED_DECLARATIONS) {
            self.upgrades.undeclared.insert(name.into(), None);
        }
        let intrinsic = self.meaning(name, function_type, offset)?.intrinsic;
        match intrinsic {
            Some(Intrinsic::Current(id, _)) if self.module.global(id).name_bytes() == name => {
                self.module.global_places[id.index()] = Place::Defined(offset);
                self.module.globals[id.index()].attachments = header.global.attachments;
            }
            Some(Intrinsic::Current(..)) => {}
            Some(Intrinsic::Old(upgrade)) => {
                self.upgrades.temporaries.declare(name, offset);
                self.declare_replacement(upgrade, function_type, offset)?;
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Fails at the first call of an intrinsic that needs a declaration and has none.
    pub(crate) fn check_declarations(&self) -> Result<()> {
        let calls = self.upgrades.undeclared.iter();
        let first = calls
            .filter_map(|(name, &offset)| Some((offset?, name)))
            .min();
        first.map_or(Ok(()), |(offset, name)| {
            let name = name.escape_ascii();
            fail(
                offset,
                format!("'@{name}' needs a declaration in this release of LLVM"),
            )
        })
    }

    /// What a call of `name` means. `None` for an ordinary function.
    pub(crate) fn called_intrinsic(
        &mut self,
        name: &[u8],
        function_type: TypeId,
        offset: usize,
    ) -> Result<Option<Intrinsic>> {
        let Some(unprefixed) = name.strip_prefix(b"llvm.") else {
            return Ok(None);
        };
        let meaning = self.meaning(name, function_type, offset)?;
        let intrinsic = meaning.intrinsic;
        if !std::mem::replace(&mut meaning.has_been_called, true) && intrinsic.is_none() {
            self.check_unknown(&String::from_utf8_lossy(unprefixed), function_type, offset)?;
        }
        Ok(intrinsic)
    }

    /// `name` is the callee as it is written.
    pub(crate) fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        name: &[u8],
        site: CallSite,
    ) -> Result<Outcome> {
        if !self.has(IMPLIED_DECLARATIONS) && !self.upgrades.undeclared.contains_key(name) {
            (self.upgrades.undeclared).insert(name.into(), Some(site.offset));
        }
        match intrinsic {
            Intrinsic::Current(id, row) => {
                self.check_intrinsic_call(row, &site)?;
                let call =
                    self.emit_call(site, self.module.global(id).value_type, Value::Global(id));
                Ok(self.plain_outcome(call))
            }
            Intrinsic::Old(upgrade) => {
                self.upgrades.temporaries.begin_call(name, site.offset);
                self.upgrade_call(upgrade, site)
            }
        }
    }

    /// Calls the intrinsic `name`, with the suffixes that the arguments need.
    pub(super) fn emit_intrinsic(&mut self, name: &str, site: CallSite) -> Result<InstId> {
        let function_type = self.implied_type(&site);
        let Some((id, row)) = self.replacement(name, function_type, site.offset)? else {
            return fail(
                site.offset,
                format!("this call does not fit 'llvm.{name}', which replaces its callee"),
            );
        };
        self.check_intrinsic_call(row, &site)?;
        Ok(self.emit_call(site, function_type, Value::Global(id)))
    }

    pub(super) fn replacement(
        &mut self,
        name: &str,
        function_type: TypeId,
        offset: usize,
    ) -> Result<Option<(GlobalId, &'static Row)>> {
        let Some(row) = Row::named(self.module.dialect, name) else {
            return Ok(None);
        };
        Ok(self
            .declaration(row, function_type, None, offset)?
            .zip(Some(row)))
    }

    /// `written` starts with `llvm.`.
    fn meaning(
        &mut self,
        written: &[u8],
        function_type: TypeId,
        offset: usize,
    ) -> Result<&mut Meaning> {
        let hash = FxBuildHasher.hash_one((written, function_type));
        let is_wanted = |known: &Meaning| {
            known.function_type == function_type && self.module.text[known.name.range()] == *written
        };
        if let Some(index) = self.upgrades.meanings.find_bucket_index(hash, is_wanted) {
            return Ok((self.upgrades.meanings.get_bucket_mut(index)).expect("it was just found"));
        }
        let meaning = Meaning {
            name: self.pool_text(|pool| pool.extend_from_slice(written)),
            function_type,
            hash,
            intrinsic: self.look_up(written, function_type, offset)?,
            has_been_called: false,
        };
        let entry = (self.upgrades.meanings).insert_unique(hash, meaning, |known| known.hash);
        Ok(entry.into_mut())
    }

    fn look_up(
        &mut self,
        written: &[u8],
        function_type: TypeId,
        offset: usize,
    ) -> Result<Option<Intrinsic>> {
        let Ok(name) = str::from_utf8(&written["llvm.".len()..]) else {
            return Ok(None);
        };
        let dialect = self.module.dialect;
        let name = calls::renamed(dialect, name);
        let row = match rewrite_for(dialect, &name) {
            Some(REFUSE) => return Ok(None),
            Some(rewrite) => return Ok(Some(Intrinsic::Old(Upgrade::Rewritten(rewrite)))),
            None => Row::find(dialect, &name),
        };
        let was_renamed = matches!(name, Cow::Owned(_));
        if let Some(upgrade) = self.upgrade_for(&name, row, was_renamed, function_type) {
            return Ok(Some(Intrinsic::Old(upgrade)));
        }
        let Some(mut row) = row else {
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
            .map(|id| Intrinsic::Current(id, row)))
    }

    /// Refuses a call that LLVM would either refuse too, or upgrade in a way that is not modelled.
    fn check_unknown(&self, name: &str, function_type: TypeId, offset: usize) -> Result<()> {
        let dialect = self.module.dialect;
        let row = Row::find(dialect, &calls::renamed(dialect, name));
        if let Some(row) = row.filter(|_| rewrite_for(dialect, name).is_none()) {
            let ty = self.module.type_name(function_type);
            return fail(
                offset,
                format!(
                    "'llvm.{}' cannot have the type '{ty}'; if this is an old form of it, its upgrade is not modelled",
                    row.name
                ),
            );
        }
        if may_be_upgraded(dialect, name) {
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
        row: &Row,
        function_type: TypeId,
        written: Option<&[u8]>,
        offset: usize,
    ) -> Result<Option<GlobalId>> {
        if let Some(&id) = self.upgrades.intrinsics.get(&(row.name, function_type)) {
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
        let id = self.symbol(name.as_bytes(), offset);
        if !matches!(self.module.global_places[id.index()], Place::Used(_)) {
            return Ok(None);
        }
        let header = self.intrinsic_header(row.attributes, function_type, offset);
        let index = self.add_function(id, header)?;
        let function = &mut self.module.functions[index];
        function.intrinsic = Some(row.name);
        self.module.global_places[function.global.index()] = place;
        self.upgrades
            .intrinsics
            .insert((row.name, function_type), function.global);
        Ok(Some(function.global))
    }

    /// Declares what is called as an intrinsic, is none, and has no declaration.
    pub(crate) fn declare_unknown_intrinsics(&mut self) -> Result<()> {
        if !self.has(DECLARES_UNKNOWN_INTRINSICS) {
            return Ok(());
        }
        let meanings = self.upgrades.meanings.iter();
        let unknown = meanings.filter(|meaning| meaning.intrinsic.is_none());
        let mut calls = Vec::from_iter(unknown.map(|it| {
            let name = self.module.text[it.name.range()].to_vec();
            (name, it.function_type)
        }));
        calls.sort_by(|left, right| left.0.cmp(&right.0));
        for calls in calls.chunk_by(|left, right| left.0 == right.0) {
            // A name that is called with several types stays undefined.
            let &[(ref name, function_type)] = calls else {
                continue;
            };
            let id = self.symbol(name, 0);
            if let Place::Used(offset) = self.module.global_places[id.index()] {
                let header = self.intrinsic_header("", function_type, offset);
                self.add_function(id, header)?;
                self.module.global_places[id.index()] = Place::Implied;
            }
        }
        Ok(())
    }

    fn intrinsic_header(
        &mut self,
        attributes: &'static str,
        function_type: TypeId,
        offset: usize,
    ) -> Header {
        let ty = self.pointer_type(function_type, self.layout.program_address_space());
        let result = self.module.ty(function_type).parts().next();
        Header {
            offset,
            global: Global {
                ty,
                value_type: function_type,
                ..blank_global()
            },
            result: result.unwrap_or(TypeId::VOID),
            calling_convention: data::DEFAULT_CONVENTION,
            attributes: self.builtin_attributes(attributes),
            arguments: self.add_arguments(function_type),
        }
    }
}
