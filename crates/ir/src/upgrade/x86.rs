//! Old x86 intrinsics, which LLVM expands to generic instructions.

use super::expansion::Expansion;
use crate::build::call::CallSite;
use crate::build::{Builder, Result, Typed};
use crate::intrinsic_table::Row;
use crate::model::instruction::{Detail, MemoryAccess};
use crate::{Constant, Flags, InstId, Opcode, Predicate, Type, TypeId, data};

const FEATURES: [&str; 8] = [
    "sse", "sse2", "ssse3", "sse41", "avx", "avx2", "avx512", "fma",
];
/// The rounding argument that asks for no special rounding.
const CURRENT_ROUNDING: i64 = 4;

/// How to rewrite the calls of one old intrinsic.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    /// As `data/old-x86-intrinsics.txt` names them.
    method: &'static str,
    detail: &'static str,
    masking: Masking,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Masking {
    None,
    Merge,
    Zero,
}

impl Builder {
    /// `name` is without `llvm.x86.`.
    pub(super) fn x86_recipe(&mut self, name: &str, function_type: TypeId) -> Option<Recipe> {
        let (_, mnemonic) = name
            .split_once('.')
            .filter(|(feature, _)| FEATURES.contains(feature) || *feature == "xop")?;
        let (masking, mnemonic) = match mnemonic.split_once('.') {
            Some(("mask", rest)) => (Masking::Merge, rest),
            Some(("maskz", rest)) => (Masking::Zero, rest),
            _ => (Masking::None, mnemonic),
        };
        let mut rows = data::rows(include_str!("../../data/old-x86-intrinsics.txt"));
        let (_, recipe) = rows.find(|(start, _)| mnemonic.starts_with(start))?;
        let current = Row::named(
            self.module.dialect,
            &format!("x86.avx512.{}", mnemonic.replace("vpermt2", "vpermi2")),
        );
        let (method, detail) = match (recipe.split_once(' ').unwrap_or((recipe, "")), current) {
            (("unmasked", _), _) if masking == Masking::Merge => {
                ("call", self.unmasked(mnemonic, function_type)?)
            }
            (("unmasked", _), _) => return None,
            (("binary", _), Some(current)) => ("call-with-rounding", current.name),
            ((method @ ("permute-index" | "permute-table"), _), _) => (method, current?.name),
            (recipe, _) => recipe,
        };
        Some(Recipe {
            method,
            detail,
            masking,
        })
    }

    /// The current intrinsic with this mnemonic that takes all but the fallback and the mask.
    fn unmasked(&mut self, mnemonic: &str, function_type: TypeId) -> Option<&'static str> {
        let Type::Function {
            result, parameters, ..
        } = self.module.ty(function_type)
        else {
            return None;
        };
        let parameters = parameters[..parameters.len().checked_sub(2)?].into();
        let function_type = self.intern_type(Type::Function {
            result: *result,
            parameters,
            variadic: false,
        });
        let stem = [".128", ".256", ".512"]
            .iter()
            .find_map(|width| mnemonic.strip_suffix(width))
            .unwrap_or(mnemonic);
        let names = FEATURES.iter().flat_map(|feature| {
            ["", ".128", ".256", ".512"].map(|width| format!("x86.{feature}.{stem}{width}"))
        });
        let mut rows = names.filter_map(|name| Row::named(self.module.dialect, &name));
        rows.find(|row| row.full_name(&self.module, function_type).is_some())
            .map(|row| row.name)
    }

    /// Calls the intrinsic `name` with the types that it has now. Also returns the result, in its old type.
    pub(super) fn retyped_call(
        &mut self,
        name: &str,
        mut site: CallSite,
    ) -> Result<(InstId, Typed)> {
        let (result, offset) = (site.result, site.offset);
        let row = Row::named(self.module.dialect, name);
        let mut expansion = Expansion {
            builder: self,
            result,
            offset,
        };
        for (argument, spelled) in site
            .arguments
            .iter_mut()
            .zip(row.into_iter().flat_map(|row| &row.parameters))
        {
            if let Some(ty) = expansion.builder.spelled_type(spelled) {
                let is_vector = expansion.builder.module.ty(ty).is_vector();
                let opcode = if is_vector {
                    Opcode::BitCast
                } else {
                    Opcode::Trunc
                };
                argument.operand = expansion.cast(opcode, argument.operand, ty)?;
            }
        }
        let new_result = row.and_then(|row| match row.results[..] {
            [only] => expansion.builder.spelled_type(only),
            _ => None,
        });
        site.result = new_result.unwrap_or(result);
        let id = expansion.builder.emit_intrinsic(name, site)?;
        Ok((
            id,
            expansion.cast(Opcode::BitCast, expansion.builder.result_of(id), result)?,
        ))
    }

    /// An integer, or a vector of integers or of `bfloat`, from its suffix.
    fn spelled_type(&mut self, suffix: &str) -> Option<TypeId> {
        let (lanes, element) = match suffix.split_once('i') {
            Some((lanes, width)) => (lanes, self.intern_type(Type::Int(width.parse().ok()?))),
            None => (suffix.strip_suffix("bf16")?, TypeId::BFLOAT),
        };
        let lanes = lanes.strip_prefix('v').and_then(|lanes| lanes.parse().ok());
        Some(self.shaped_type(element, lanes.zip(Some(false))))
    }

    /// Returns what stands for the call's result.
    pub(super) fn expand_x86(&mut self, recipe: Recipe, site: &CallSite) -> Result<Option<Typed>> {
        let mut operands: Vec<Typed> = site
            .arguments
            .iter()
            .map(|argument| argument.operand)
            .collect();
        let mut expansion = Expansion {
            builder: self,
            result: site.result,
            offset: site.offset,
        };
        if let (Masking::None, "store", &[pointer, stored]) =
            (recipe.masking, recipe.method, &operands[..])
        {
            return expansion.store(pointer, stored).map(|()| None);
        }
        let selection = expansion.take_selection(recipe, &mut operands)?;
        let mut result = expansion.operation(recipe, &operands)?;
        if let Some((fallback, mask)) = selection {
            let fallback = expansion.cast(Opcode::BitCast, fallback, site.result)?;
            result = expansion.select(mask, result, fallback)?;
        }
        expansion
            .check(result.ty == site.result)
            .map(|()| Some(result))
    }
}

impl Expansion<'_> {
    /// Removes the mask and the value for the lanes that it leaves out.
    fn take_selection(
        &mut self,
        recipe: Recipe,
        operands: &mut Vec<Typed>,
    ) -> Result<Option<(Typed, Typed)>> {
        let is_scalar = |operand: &Typed| self.builder.module.ty(operand.ty).is_int();
        if recipe.masking == Masking::None {
            return Ok(None);
        }
        let has_rounding = matches!(&operands[..], [.., mask, _] if is_scalar(mask));
        let rounding = operands.pop_if(|_| has_rounding);
        let Some(mask) = operands
            .pop()
            .filter(is_scalar)
            .filter(|_| operands.len() >= 2)
        else {
            return self.not_modelled();
        };
        let fallback = match (recipe.masking, recipe.method, recipe.detail) {
            (Masking::Zero, ..) => self.uniform(self.result, Constant::Zero),
            (_, "permute-index" | "permute-table", _) => operands[1],
            (_, _, "fma") => operands[0],
            _ => operands.remove(operands.len() - 1),
        };
        match rounding {
            Some(rounding) if recipe.method == "call-with-rounding" => operands.push(rounding),
            Some(rounding) => self.check(self.immediate(rounding)? == CURRENT_ROUNDING)?,
            None => {}
        }
        Ok(Some((fallback, mask)))
    }

    fn operation(
        &mut self,
        Recipe { method, detail, .. }: Recipe,
        operands: &[Typed],
    ) -> Result<Typed> {
        let lanes = self.lanes(self.result)?;
        match (method, Opcode::from_name(detail), operands) {
            ("call" | "call-with-rounding" | "permute-index", ..) => self.call(detail, operands),
            ("permute-table", _, &[index, first, second]) => {
                self.call(detail, &[first, index, second])
            }
            ("call-with-false", _, &[operand]) => {
                let no = self.builder.int_operand(1, 0);
                self.call(detail, &[operand, no])
            }
            ("rotate", _, &[operand, amount]) => {
                let amount = if amount.ty == operand.ty {
                    amount
                } else {
                    self.lane_constant(self.immediate(amount)?)?
                };
                self.call(detail, &[operand, operand, amount])
            }
            ("binary", Some(opcode), &[first, second]) => self.binary(opcode, first, second),
            ("first-lane", Some(opcode), &[first, second]) => {
                self.first_lane(opcode, first, second)
            }
            ("compare", _, &[first, second]) => self.compare(
                Predicate::from_name(detail).unwrap_or(Predicate::Eq),
                first,
                second,
            ),
            ("convert", Some(opcode), &[operand]) => self.convert(opcode, operand),
            ("multiply-even", Some(extension), &[first, second]) => {
                self.multiply_even(extension, first, second)
            }
            ("blend", _, &[first, second, choice]) => {
                let choice = self.immediate(choice)?;
                self.shuffle(
                    first,
                    Some(second),
                    (0..lanes).map(|lane| lane + (choice >> (lane % 8) & 1) as u32 * lanes),
                )
            }
            ("broadcast", _, &[operand]) => self.shuffle(operand, None, (0..lanes).map(|_| 0)),
            ("extract", _, &[operand, half]) => {
                let start = (self.immediate(half)? & 1) as u32 * lanes;
                self.shuffle(operand, Some(operand), start..start + lanes)
            }
            _ => self.not_modelled(),
        }
    }

    fn convert(&mut self, opcode: Opcode, mut operand: Typed) -> Result<Typed> {
        let lanes = self.lanes(self.result)?;
        let extends_integers = matches!(opcode, Opcode::SExt | Opcode::ZExt);
        if extends_integers || self.lanes(operand.ty)? > lanes {
            operand = self.shuffle(
                operand,
                Some(operand).filter(|_| !extends_integers),
                0..lanes,
            )?;
        }
        let converted = self.cast(opcode, operand, self.result)?;
        if !extends_integers {
            self.builder.name_temporary(
                converted.value,
                if opcode == Opcode::FpExt {
                    "cvtps2pd"
                } else {
                    "cvt"
                },
            );
        }
        Ok(converted)
    }

    fn compare(&mut self, predicate: Predicate, first: Typed, second: Typed) -> Result<Typed> {
        self.check(
            first.ty == second.ty && !(first.value.is_constant() && second.value.is_constant()),
        )?;
        let ty = self
            .builder
            .compare_type(predicate, first.ty, self.offset)?;
        let id = self.builder.emit(
            Opcode::ICmp,
            Flags::empty(),
            ty,
            &[first.value, second.value],
            Detail::Compare(predicate),
        );
        self.cast(Opcode::SExt, self.builder.result_of(id), self.result)
    }

    fn first_lane(&mut self, opcode: Opcode, first: Typed, second: Typed) -> Result<Typed> {
        self.check(first.ty == self.result && second.ty == self.result)?;
        let (zero, lane) = (
            self.builder.int_operand(32, 0),
            self.builder.module.scalar_type(first.ty),
        );
        let left = self.build(Opcode::ExtractElement, lane, &[first, zero])?;
        let right = self.build(Opcode::ExtractElement, lane, &[second, zero])?;
        let combined = self.binary(opcode, left, right)?;
        self.build(Opcode::InsertElement, first.ty, &[first, combined, zero])
    }

    /// Multiplies the low halves of 64-bit lanes.
    fn multiply_even(&mut self, extension: Opcode, first: Typed, second: Typed) -> Result<Typed> {
        let mut factors = [
            self.cast(Opcode::BitCast, first, self.result)?,
            self.cast(Opcode::BitCast, second, self.result)?,
        ];
        let steps: &[(Opcode, i64)] = if extension == Opcode::SExt {
            &[(Opcode::Shl, 32), (Opcode::AShr, 32)]
        } else {
            &[(Opcode::And, 0xffff_ffff)]
        };
        for factor in &mut factors {
            for &(opcode, constant) in steps {
                let constant = self.lane_constant(constant)?;
                *factor = self.binary(opcode, *factor, constant)?;
            }
        }
        self.binary(Opcode::Mul, factors[0], factors[1])
    }

    fn store(&mut self, pointer: Typed, stored: Typed) -> Result<()> {
        let (TypeId::VOID, Some(space)) =
            (self.result, self.builder.module.address_space(pointer.ty))
        else {
            return self.not_modelled();
        };
        // Only a typed pointer needs the cast.
        let ty = self.builder.pointer_type(stored.ty, space);
        let cast = self.cast(Opcode::BitCast, pointer, ty)?;
        if ty != pointer.ty {
            self.builder.name_temporary(cast.value, "cast");
        }
        let access = Detail::Memory(MemoryAccess {
            align: Some(0),
            ..MemoryAccess::default()
        });
        self.builder.emit(
            Opcode::Store,
            Flags::empty(),
            TypeId::VOID,
            &[stored.value, cast.value],
            access,
        );
        Ok(())
    }

    fn select(&mut self, mask: Typed, chosen: Typed, fallback: Typed) -> Result<Typed> {
        if self
            .builder
            .module
            .as_int(mask.value)
            .is_some_and(|mask| mask.is_all_ones())
        {
            return Ok(chosen);
        }
        let (lanes, &Type::Int(bits @ ..=64)) =
            (self.lanes(chosen.ty)?, self.builder.module.ty(mask.ty))
        else {
            return self.not_modelled();
        };
        self.check(chosen.ty == fallback.ty && lanes <= bits && !chosen.value.is_constant())?;
        let booleans = self.builder.shaped_type(TypeId::I1, Some((bits, false)));
        let mut condition = self.cast(Opcode::BitCast, mask, booleans)?;
        if lanes < bits {
            condition = self.shuffle(condition, Some(condition), 0..lanes)?;
            self.builder.name_temporary(condition.value, "extract");
        }
        self.build(Opcode::Select, chosen.ty, &[condition, chosen, fallback])
    }
}
