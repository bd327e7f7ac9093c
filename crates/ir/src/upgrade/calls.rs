//! Calls of old intrinsics, rewritten as LLVM rewrites them.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::ByStem;
use super::rewrites::Rewrite;
use crate::build::call::{Argument, CallSite};
use crate::build::function::is_forward;
use crate::build::instruction::{Attach, Outcome};
use crate::build::{Builder, Result, Typed, fail};
use crate::dialect::{
    DEBUG_RECORDS, DIRECTED_SPLICES, LITERAL_RESULTS, MASKED_ALIGN_ATTRIBUTE, UNSIZED_LIFETIMES,
};
use crate::intrinsic_table::Row;
use crate::model::ids::{AttributesId, Span};

use crate::{AttributeValue, Constant, Dialect, Flags, InstId, Opcode, Type, TypeId, Value, data};

#[derive(Clone, Copy)]
pub(crate) enum Upgrade {
    /// The intrinsic now has this many parameters, and the new ones are false or null.
    Padded(&'static str, usize),
    /// The argument at this index is now the `align` of the one before it.
    MaskedAlignment(&'static str, usize),
    /// The fourth argument is now the `align` of each pointer.
    MemoryAlignment(&'static str),
    /// The size argument is gone.
    Lifetime(&'static str),
    /// The sign of the offset now chooses between two intrinsics.
    Splice,
    /// The result is now a literal struct, from which the named one is rebuilt.
    LiteralResult(&'static str),
    /// The result or some parameters have new types: narrower immediates, or other lanes.
    Retyped(&'static str),
    DebugRecord,
    /// `dbg.value` has lost its offset. A call whose offset is not zero goes too.
    DebugOffset,
    Removed,
    X86(super::x86::Recipe),
    Rewritten(Rewrite),
}

/// `name` is without `llvm.`.
pub(super) fn renamed(dialect: Dialect, name: &str) -> Cow<'_, str> {
    /// For each old name, the release that renamed it and its new name.
    static RENAMES: LazyLock<ByStem<(&str, &str)>> = LazyLock::new(|| {
        let rows = data::rows(include_str!("../../data/renamed-intrinsics.txt"));
        ByStem::new(rows.filter_map(|(since, names)| {
            let (old, new) = names.split_once(' ')?;
            Some((old, (since, new)))
        }))
    });
    let new_name = RENAMES.like(name).find_map(|&(old, (since, new))| {
        let rest = name.strip_prefix(old)?;
        (rest.is_empty() || rest.starts_with('.')).then_some(())?;
        // A current name can continue an old one, as `experimental.vector.extract.last.active` does.
        let current = Row::find(dialect, name).map_or(0, |row| row.name.len());
        let applies =
            old.len() > current && since.parse().is_ok_and(|since| dialect.is_since(since));
        applies.then(|| format!("{new}{rest}"))
    });
    new_name.map_or(Cow::Borrowed(name), Cow::Owned)
}

fn is_retyped(name: &str) -> bool {
    const MNEMONICS: [&str; 9] = [
        "vpdp",
        "insertps",
        "dpp",
        "dp.ps",
        "mpsadbw",
        "cvtne2ps2bf16",
        "cvtneps2bf16",
        "mask.cvtneps2bf16",
        "dpbf16ps",
    ];
    let mnemonic = name
        .strip_prefix("x86.")
        .and_then(|name| name.split_once('.'));
    mnemonic.is_some_and(|(_, mnemonic)| MNEMONICS.iter().any(|start| mnemonic.starts_with(start)))
}

impl Builder {
    /// `row` is the intrinsic that `name` starts with, if there is one.
    pub(super) fn upgrade_for(
        &mut self,
        name: &str,
        row: Option<&'static Row>,
        was_renamed: bool,
        function_type: TypeId,
    ) -> Option<Upgrade> {
        let Type::Function {
            result, parameters, ..
        } = self.module.ty(function_type)
        else {
            return None;
        };
        let has_named_result =
            matches!(self.module.ty(*result), Type::Struct { name: Some(_), .. });
        let Some(row) = row else {
            return match name {
                "stackprotectorcheck" => Some(Upgrade::Removed),
                _ if let Some(name) = name.strip_prefix("x86.") => {
                    self.x86_recipe(name, function_type).map(Upgrade::X86)
                }
                "dbg.addr" if self.has(DEBUG_RECORDS) => Some(Upgrade::DebugRecord),
                _ if self.has(DIRECTED_SPLICES)
                    && name.starts_with("vector.splice")
                    && parameters.len() == 3 =>
                {
                    Some(Upgrade::Splice)
                }
                _ => None,
            };
        };
        Some(match (row.name, parameters.len()) {
            ("ctlz" | "cttz", 1) => Upgrade::Padded(row.name, 2),
            ("bitreverse" | "ctpop", 1) if was_renamed => Upgrade::Padded(row.name, 1),
            ("objectsize", 2 | 3) => Upgrade::Padded(row.name, 4),
            ("ptr.annotation" | "var.annotation", 4) => Upgrade::Padded(row.name, 5),
            ("memcpy" | "memmove" | "memset", 5) => Upgrade::MemoryAlignment(row.name),
            ("masked.load" | "masked.gather", 4) if self.has(MASKED_ALIGN_ATTRIBUTE) => {
                Upgrade::MaskedAlignment(row.name, 1)
            }
            ("masked.store" | "masked.scatter", 4) if self.has(MASKED_ALIGN_ATTRIBUTE) => {
                Upgrade::MaskedAlignment(row.name, 2)
            }
            ("lifetime.start" | "lifetime.end", 2) if self.has(UNSIZED_LIFETIMES) => {
                Upgrade::Lifetime(row.name)
            }
            ("dbg.declare" | "dbg.value" | "dbg.assign" | "dbg.label", _)
                if self.has(DEBUG_RECORDS) =>
            {
                Upgrade::DebugRecord
            }
            (name, _) if name.starts_with("dbg.") && self.upgrades.drops_debug_calls => {
                Upgrade::Removed
            }
            ("dbg.value", 4) => Upgrade::DebugOffset,
            _ if self.has(LITERAL_RESULTS) && has_named_result && row.results.len() > 1 => {
                Upgrade::LiteralResult(row.name)
            }
            _ if is_retyped(row.name) && row.full_name(&self.module, function_type).is_none() => {
                Upgrade::Retyped(row.name)
            }
            _ => return None,
        })
    }

    /// LLVM declares most new intrinsics even if the old one is never called, which shifts the
    /// numbers of attribute groups.
    pub(super) fn declare_replacement(
        &mut self,
        upgrade: Upgrade,
        function_type: TypeId,
        offset: usize,
    ) -> Result<()> {
        let Type::Function {
            result, parameters, ..
        } = self.module.ty(function_type)
        else {
            return Ok(());
        };
        let (mut result, mut parameters) = (*result, parameters.to_vec());
        let (name, removed) = match upgrade {
            Upgrade::Padded(name, count) => {
                parameters.resize(count, self.padding_type(name));
                (name, None)
            }
            Upgrade::MaskedAlignment(name, index) => (name, Some(index)),
            Upgrade::MemoryAlignment(name) => (name, Some(3)),
            Upgrade::DebugOffset => ("dbg.value", Some(1)),
            Upgrade::LiteralResult(name) => {
                result =
                    self.literal_struct(&Vec::from_iter(self.module.ty(result).parts()), false);
                (name, None)
            }
            _ => return Ok(()),
        };
        removed.map(|index| parameters.remove(index));
        let function_type = self.intern_type(Type::Function {
            result,
            parameters: parameters.into(),
            variadic: false,
        });
        self.replacement(name, function_type, offset).map(drop)
    }

    pub(super) fn upgrade_call(&mut self, upgrade: Upgrade, site: CallSite) -> Result<Outcome> {
        let first = self.module.instructions.len();
        let mut new = CallSite::plain(site.result, site.offset);
        new.arguments.extend(
            site.arguments
                .iter()
                .map(|argument| Argument::from(argument.operand)),
        );
        let id = match upgrade {
            Upgrade::Padded(name, count) => {
                let ty = self.padding_type(name);
                let padding = self.zero(ty);
                new.arguments.resize(count, self.operand_of(padding).into());
                self.emit_intrinsic(name, new)?
            }
            Upgrade::MaskedAlignment(name, index) => {
                new.flags = site.flags - Flags::FAST;
                self.move_masked_alignment(&mut new, index)?;
                return self
                    .emit_intrinsic(name, new)
                    .map(|id| self.plain_outcome(id));
            }
            Upgrade::MemoryAlignment(name) => {
                (new.arguments, new.attributes) = (site.arguments, site.attributes);
                self.move_memory_alignment(&mut new)?;
                self.emit_intrinsic(name, new)?
            }
            Upgrade::Lifetime(name) => {
                let Some(object) = self.stack_object(site.arguments[1].operand) else {
                    return self.nothing(&site, Attach::Nowhere);
                };
                new.arguments = [object.into()][..].into();
                self.emit_intrinsic(name, new)?
            }
            Upgrade::LiteralResult(name) => {
                (new.arguments, new.attributes) = (site.arguments, site.attributes);
                let id = self.rebuild_named_result(name, new)?;
                return Ok(Outcome {
                    named: None,
                    attachments: self.location_from(first),
                    ..self.plain_outcome(id)
                });
            }
            Upgrade::Retyped(name) => {
                let (id, result) = self.retyped_call(name, new)?;
                return Ok(Outcome {
                    result: Some(result),
                    named: Some(id),
                    attachments: self.location_from(first),
                });
            }
            Upgrade::Splice => {
                let id = self.splice(new)?;
                return Ok(Outcome {
                    named: None,
                    attachments: self.location_from(first),
                    ..self.plain_outcome(id)
                });
            }
            Upgrade::DebugRecord => {
                for argument in &site.arguments {
                    if let Value::Metadata(node) = argument.operand.value {
                        self.add_to_debug_record(node);
                    }
                }
                return self.nothing(&site, Attach::ToDebugRecord);
            }
            Upgrade::DebugOffset => {
                let offset = self
                    .module
                    .as_constant(new.arguments.remove(1).operand.value);
                if !offset.is_some_and(|offset| offset.is_zero()) {
                    return self.nothing(&site, Attach::Nowhere);
                }
                self.emit_intrinsic("dbg.value", new)?
            }
            Upgrade::X86(recipe) => {
                let result = self.expand_x86(recipe, &site)?;
                return Ok(Outcome {
                    result,
                    named: None,
                    attachments: self.location_from(first),
                });
            }
            Upgrade::Rewritten(rewrite) => {
                let result = Some(self.rewrite(rewrite, &site)?).filter(|it| it.ty != TypeId::VOID);
                return Ok(Outcome {
                    result,
                    named: None,
                    attachments: self.location_from(first),
                });
            }
            Upgrade::Removed => return self.nothing(&site, Attach::Nowhere),
        };
        Ok(Outcome {
            attachments: self.location_from(first),
            ..self.plain_outcome(id)
        })
    }

    /// The instructions that replace a call have its debug location, and no other metadata.
    fn location_from(&self, first: usize) -> Attach {
        Attach::Location(Span::new(first, self.module.instructions.len()))
    }

    fn nothing(&self, site: &CallSite, attachments: Attach) -> Result<Outcome> {
        self.require_type(site.result, TypeId::VOID, site.offset)?;
        Ok(Outcome {
            attachments,
            ..Outcome::default()
        })
    }

    fn padding_type(&mut self, name: &str) -> TypeId {
        if name.ends_with("annotation") {
            self.pointer_type(TypeId::I8, 0)
        } else {
            TypeId::I1
        }
    }

    pub(super) fn immediate(&self, site: &CallSite, index: usize) -> Result<i64> {
        let argument = site
            .arguments
            .get(index)
            .and_then(|argument| self.module.as_int(argument.operand.value)?.as_i64());
        argument.map_or_else(
            || {
                fail(
                    site.offset,
                    format!("argument {} must be a constant integer", index + 1),
                )
            },
            Ok,
        )
    }

    /// Removes an alignment argument. `None` if it is 0.
    fn take_alignment(&mut self, site: &mut CallSite, index: usize) -> Result<Option<u64>> {
        let align = self.immediate(site, index)? as u32;
        if align != 0 && !align.is_power_of_two() {
            return fail(site.offset, "an alignment must be a power of two");
        }
        site.arguments.remove(index);
        Ok((align != 0).then_some(align.into()))
    }

    fn move_masked_alignment(&mut self, site: &mut CallSite, index: usize) -> Result<()> {
        let data = if site.result == TypeId::VOID {
            site.arguments[0].operand.ty
        } else {
            site.result
        };
        self.require(
            self.module.ty(data).is_vector(),
            site.offset,
            "expected a vector",
            data,
        )?;
        let align = self.take_alignment(site, index)?;
        // Without one it is the lane's own, which depends on the target.
        let align = align.map_or(
            AttributeValue::Type(self.module.scalar_type(data)),
            AttributeValue::Int,
        );
        site.arguments[index - 1].attributes =
            self.with_attribute(AttributesId::EMPTY, "align", align);
        Ok(())
    }

    fn move_memory_alignment(&mut self, site: &mut CallSite) -> Result<()> {
        let Some(align) = self.take_alignment(site, 3)? else {
            return Ok(());
        };
        for argument in &mut site.arguments {
            if self.module.ty(argument.operand.ty).is_pointer() {
                argument.attributes =
                    self.with_attribute(argument.attributes, "align", AttributeValue::Int(align));
            }
        }
        Ok(())
    }

    /// The `alloca` that a pointer is the start of. One defined further down is taken on trust.
    fn stack_object(&self, mut pointer: Typed) -> Option<Typed> {
        for _ in 0..crate::limits::NESTING {
            if is_forward(pointer.value) {
                return Some(pointer);
            }
            let inst = self.module.as_inst(pointer.value)?;
            let is_zero = |&index: &Value| {
                self.module
                    .as_constant(index)
                    .is_some_and(|index| index.is_zero())
            };
            match inst.opcode() {
                Opcode::Alloca => return Some(self.result_of(inst.id())),
                Opcode::BitCast | Opcode::AddrSpaceCast => {}
                Opcode::GetElementPtr if inst.operands()[1..].iter().all(is_zero) => {}
                _ => return None,
            }
            if is_forward(inst.operand(0)) {
                return Some(pointer);
            }
            pointer = Typed {
                ty: inst.operand_type(0),
                value: inst.operand(0),
            };
        }
        None
    }

    fn rebuild_named_result(&mut self, name: &str, mut site: CallSite) -> Result<InstId> {
        let (named, offset) = (site.result, site.offset);
        let fields = Vec::from_iter(self.module.ty(named).parts());
        site.result = self.literal_struct(&fields, false);
        let call = self.emit_intrinsic(name, site)?;
        let poison = self.intern_constant(named, Constant::Poison);
        let (mut last, mut rebuilt) = (call, self.operand_of(poison));
        for index in 0..fields.len() as u32 {
            let member = self.emit_member_access(self.result_of(call), None, &[index], offset)?;
            last =
                self.emit_member_access(rebuilt, Some(self.result_of(member)), &[index], offset)?;
            rebuilt = self.result_of(last);
        }
        Ok(last)
    }

    fn splice(&mut self, mut site: CallSite) -> Result<InstId> {
        let offset = self.immediate(&site, 2)?;
        site.arguments[2] = self.int_operand(32, offset.unsigned_abs().into()).into();
        self.emit_intrinsic(
            if offset < 0 {
                "vector.splice.right"
            } else {
                "vector.splice.left"
            },
            site,
        )
    }
}
