//! The records of the module itself: its target, variables, functions and aliases.

use std::collections::VecDeque;

use super::values::Slot;
use super::{Reader, Record, Result, Typed, damaged, fail};
use crate::build::function::Header;
use crate::build::globals::blank_global;
use crate::{Global, GlobalId, GlobalKind, Linkage, Value, Visibility, data};

const VERSION: u64 = 1;
const TRIPLE: u64 = 2;
const DATA_LAYOUT: u64 = 3;
const VARIABLE: u64 = 7;
const FUNCTION: u64 = 8;
const ALIAS: u64 = 14;
const IFUNC: u64 = 18;

/// The version in which operands are relative and names are in a string table.
const CURRENT_VERSION: u64 = 2;
const DLL_IMPORT: u64 = 1;

#[derive(Default)]
pub(super) struct Globals {
    /// The functions whose bodies are still to come, by their index in the module.
    pub(super) bodies: VecDeque<usize>,
    /// Each variable or alias with the number of its value and the offset of its record.
    initializers: Vec<(GlobalId, u64, usize)>,
    has_layout: bool,
}

impl<'s> Reader<'s> {
    pub(super) fn module_record(&mut self, record: &mut Record<'s>) -> Result<()> {
        let text = |record: &mut Record<'_>| String::from_utf8_lossy(&record.text()).into_owned();
        match record.code {
            VERSION if record.peek() != Some(CURRENT_VERSION) => record
                .fail("this version of the format is not read: disassemble the file with llvm-dis"),
            TRIPLE => {
                self.builder.set_triple(text(record), self.helpers);
                Ok(())
            }
            DATA_LAYOUT => self.data_layout(&text(record), record.offset),
            VARIABLE | FUNCTION | ALIAS | IFUNC => {
                if !self.globals.has_layout {
                    self.data_layout("", record.offset)?;
                }
                let name = self.global_name(record)?;
                let slot = match record.code {
                    VARIABLE => self.variable(name, record)?,
                    FUNCTION => self.function(name, record)?,
                    _ => self.alias(name, record)?,
                };
                self.values.slots.push(slot);
                Ok(())
            }
            // Sections, comdats, assembly and hashes change no cost and no printed text.
            _ => Ok(()),
        }
    }

    pub(super) fn finish_globals(&mut self, offset: usize) -> Result<()> {
        if !self.globals.bodies.is_empty() {
            return damaged(offset, "a function has no body");
        }
        for (id, number, offset) in std::mem::take(&mut self.globals.initializers) {
            let value = self.constant_numbered(number, offset)?;
            let global = self.builder.module.global(id);
            if global.kind == GlobalKind::Variable {
                self.builder
                    .require_type(value.ty, global.value_type, offset)?;
            }
            self.builder.module.globals[id.index()].initializer = Some(value.value);
        }
        self.name_addressed_blocks(offset)
    }

    fn data_layout(&mut self, written: &str, offset: usize) -> Result<()> {
        self.globals.has_layout = true;
        match self.builder.upgraded_layout(written) {
            layout if layout.is_empty() => Ok(()),
            layout => self.builder.set_data_layout(layout, offset),
        }
    }

    fn global_name(&mut self, record: &mut Record<'_>) -> Result<&'s [u8]> {
        let (start, length): (usize, usize) = (record.narrow()?, record.narrow()?);
        self.stream.spend(length)?;
        match self
            .strings
            .get(start..)
            .and_then(|rest| rest.get(..length))
        {
            Some(name) => Ok(name),
            None if self.strings.is_empty() => fail(
                self.stream.len(),
                "the file is cut short: it has no table of names",
            ),
            None => record.damaged("a name is outside the table of names"),
        }
    }

    fn variable(&mut self, name: &[u8], record: &mut Record<'_>) -> Result<Slot<'s>> {
        let value_type = self.value_type(record)?;
        let [
            flags,
            initializer,
            linkage,
            align,
            _section,
            visibility,
            thread_local,
        ] = record.padded();
        let [
            _unnamed_addr,
            _external,
            dll,
            _comdat,
            attributes,
            dso_local,
        ] = record.padded();
        let global = Global {
            thread_local: thread_local != 0,
            is_declaration: initializer == 0,
            is_constant: flags & 1 != 0,
            ty: self.pointer_to(value_type, flags >> 2, record)?,
            value_type,
            align: record.log_alignment(align)?.map(|log| 1 << log),
            attributes: self
                .attributes
                .of_function(self.attributes.list(attributes, record)?),
            ..properties([linkage, visibility, dll, dso_local], record)?
        };
        self.define(name, global, initializer.checked_sub(1), record.offset)
    }

    fn alias(&mut self, name: &[u8], record: &mut Record<'_>) -> Result<Slot<'s>> {
        let value_type = self.any_type(record)?;
        let [address_space, target, linkage, visibility] = record.padded();
        let (kind, [dll, thread_local, _unnamed_addr]) = match record.code {
            ALIAS => (GlobalKind::Alias, record.padded()),
            _ => (GlobalKind::IFunc, [0; 3]),
        };
        let [dso_local] = record.padded();
        let global = Global {
            kind,
            thread_local: thread_local != 0,
            is_declaration: false,
            ty: self.pointer_to(value_type, address_space, record)?,
            value_type,
            ..properties([linkage, visibility, dll, dso_local], record)?
        };
        self.define(name, global, Some(target), record.offset)
    }

    fn define(
        &mut self,
        name: &[u8],
        global: Global,
        initializer: Option<u64>,
        offset: usize,
    ) -> Result<Slot<'s>> {
        let (id, ty) = (self.builder.symbol(name, offset), global.ty);
        self.builder.define_global(id, global, offset)?;
        self.globals
            .initializers
            .extend(initializer.map(|number| (id, number, offset)));
        Ok(Slot::Value(Typed {
            ty,
            value: Value::Global(id),
        }))
    }

    fn function(&mut self, name: &'s [u8], record: &mut Record<'_>) -> Result<Slot<'s>> {
        let header = self.header(record)?;
        let (ty, is_declaration) = (header.global.ty, header.global.is_declaration);
        if is_declaration && self.builder.declare_intrinsic(name, &header)? {
            return Ok(Slot::Intrinsic {
                name,
                function_type: header.global.value_type,
                global: None,
            });
        }
        let (id, function_type) = (
            self.builder.symbol(name, record.offset),
            header.global.value_type,
        );
        let index = self.builder.add_function(id, header)?;
        if !is_declaration {
            self.globals.bodies.push_back(index);
        }
        Ok(if name.starts_with(b"llvm.") {
            Slot::Intrinsic {
                name,
                function_type,
                global: Some(id),
            }
        } else {
            Slot::Value(Typed {
                ty,
                value: Value::Global(id),
            })
        })
    }

    fn header(&mut self, record: &mut Record<'_>) -> Result<Header> {
        let (value_type, result) = self.function_type(record)?;
        let [
            convention,
            is_declaration,
            linkage,
            attributes,
            align,
            _section,
            visibility,
        ] = record.padded();
        let [
            _collector,
            _unnamed_addr,
            _prologue,
            dll,
            _comdat,
            _prefix,
            _personality,
        ] = record.padded();
        let [dso_local, address_space] = record.padded();
        let list = self.attributes.list(attributes, record)?;
        let arguments = self.builder.add_arguments(value_type);
        self.stream.spend(arguments.range().len())?;
        for (position, argument) in self.builder.module.arguments[arguments.range()]
            .iter_mut()
            .enumerate()
        {
            argument.attributes = self.attributes.of_parameter(list, position);
        }
        let global = Global {
            is_declaration: is_declaration != 0,
            ty: self.pointer_to(value_type, address_space, record)?,
            value_type,
            align: record.log_alignment(align)?.map(|log| 1 << log),
            ..properties([linkage, visibility, dll, dso_local], record)?
        };
        Ok(Header {
            offset: record.offset,
            global,
            result,
            calling_convention: calling_convention(convention, record)?,
            attributes: self.attributes.of_function(list),
            arguments,
        })
    }
}

pub(super) fn calling_convention(number: u64, record: &Record<'_>) -> Result<&'static str> {
    let convention = number.try_into().ok().and_then(data::convention_numbered);
    convention.map_or_else(
        || record.unknown(format_args!("calling convention {number}")),
        Ok,
    )
}

fn properties(
    [linkage, visibility, dll, dso_local]: [u64; 4],
    record: &Record<'_>,
) -> Result<Global> {
    let linkage = match linkage {
        0 => Linkage::External,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 => Linkage::Private,
        12 => Linkage::AvailableExternally,
        16 => Linkage::Weak,
        17 => Linkage::WeakOdr,
        18 => Linkage::LinkOnce,
        19 => Linkage::LinkOnceOdr,
        _ => return record.unknown(format_args!("linkage {linkage}")),
    };
    let visibilities = [
        Visibility::Default,
        Visibility::Hidden,
        Visibility::Protected,
    ];
    Ok(Global {
        linkage,
        visibility: *record.entry_at(visibility, &visibilities, "visibility")?,
        dso_local: dso_local != 0,
        dll_import: dll == DLL_IMPORT,
        ..blank_global()
    })
}
