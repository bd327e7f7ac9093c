//! Whether a function type fits the signature of an intrinsic, and the suffixes that it gives.

use super::Row;
use crate::{FloatKind, Module, Type, TypeId};

/// Room for `llvm.` and the suffixes of most names.
const USUAL_AFFIXES: usize = 32;

impl Row {
    /// The whole name for this function type. `None` if the intrinsic cannot have that type.
    pub(crate) fn full_name(&self, module: &Module, function_type: TypeId) -> Option<String> {
        let Type::Function {
            result,
            parameters,
            variadic,
        } = module.ty(function_type)
        else {
            return None;
        };
        let results = match module.ty(*result) {
            Type::Void if self.results.is_empty() => &[],
            Type::Struct {
                fields,
                packed: false,
                ..
            } if self.results.len() > 1 => &fields[..],
            _ => std::slice::from_ref(result),
        };
        if results.len() != self.results.len()
            || parameters.len() != self.parameters.len()
            || *variadic != self.is_variadic
        {
            return None;
        }
        let parts = self.results.iter().zip(results);
        let parts = parts.chain(self.parameters.iter().zip(parameters));
        let mut parts = parts.map(|(&pattern, &ty)| (pattern, ty));
        let overloads = Overloads::among(module, parts.clone())?;
        let mut name = String::with_capacity(self.name.len() + USUAL_AFFIXES);
        parts
            .all(|(pattern, ty)| overloads.fits(pattern, ty, &mut name))
            .then_some(())?;
        name.clear();
        name.push_str("llvm.");
        name.push_str(self.name);
        for &ty in overloads.types.iter().flatten() {
            name.push('.');
            push_suffix(&mut name, module, ty);
        }
        Some(name)
    }
}

/// The types that give a name its suffixes.
struct Overloads<'m> {
    module: &'m Module,
    types: [Option<TypeId>; 10],
}

impl<'m> Overloads<'m> {
    /// `None` if one is of a class that its pattern rules out.
    fn among(
        module: &'m Module,
        parts: impl Iterator<Item = (&'static str, TypeId)>,
    ) -> Option<Self> {
        let (mut types, mut tied_shape) = ([None; 10], None);
        for (pattern, ty) in parts {
            let [b'$', slot, constraint @ ..] = pattern.as_bytes() else {
                continue;
            };
            types[usize::from(slot - b'0')].get_or_insert(ty);
            let (classes, shape) = (constraint.strip_suffix(b"="), module.ty(ty).shape());
            if classes.is_some() && *tied_shape.get_or_insert(shape) != shape {
                return None;
            }
            let classes = classes.unwrap_or(constraint);
            (classes.is_empty() || classes.contains(&class(module, ty))).then_some(())?;
        }
        Some(Overloads { module, types })
    }

    fn fits(&self, pattern: &str, ty: TypeId, scratch: &mut String) -> bool {
        let module = self.module;
        let mut is_spelled = |ty, suffix: &str| {
            scratch.clear();
            push_suffix(scratch, module, ty);
            scratch == suffix
        };
        let Some((relation, slot)) = pattern.split_once(['$']) else {
            return pattern == "?" || is_spelled(ty, pattern);
        };
        let Some(source) = self.types[usize::from(slot.as_bytes()[0] - b'0')] else {
            return false;
        };
        if relation.is_empty() {
            return ty == source;
        }
        let (shape, source_shape) = (module.ty(ty).shape(), module.ty(source).shape());
        let (lane, source_lane) = (module.scalar_type(ty), module.scalar_type(source));
        let is_narrower =
            |narrow: TypeId, wide: TypeId, count: u32| match (module.ty(narrow), module.ty(wide)) {
                (&Type::Int(narrow), &Type::Int(wide)) => narrow * count == wide,
                (Type::Float(narrow), Type::Float(wide)) => {
                    *narrow != FloatKind::BFloat && narrow.bits() * count == wide.bits()
                }
                _ => false,
            };
        let counted = |word| relation.strip_prefix(word)?.parse::<u32>().ok();
        match relation {
            "element" => ty == source_lane,
            "wider" => shape == source_shape && is_narrower(source_lane, lane, 2),
            "narrower" => shape == source_shape && is_narrower(lane, source_lane, 2),
            "bits" => {
                let same_bits = matches!((module.ty(lane), module.ty(source_lane)), (&Type::Int(bits), Type::Float(kind)) if bits == kind.bits());
                shape == source_shape
                    && (same_bits || is_narrower(lane, source_lane, 1) && module.ty(lane).is_int())
            }
            _ if let Some(count) = counted("part") => {
                shape == source_shape.map(|(lanes, scalable)| (lanes / count, scalable))
                    && lane == source_lane
            }
            _ if let Some(count) = counted("split") => {
                shape == source_shape.map(|(lanes, scalable)| (lanes * count, scalable))
                    && is_narrower(lane, source_lane, count)
            }
            _ => shape == source_shape && is_spelled(lane, relation),
        }
    }
}

/// The letter that the tables have for a type.
fn class(module: &Module, ty: TypeId) -> u8 {
    let letter = match module.ty(module.scalar_type(ty)) {
        Type::Int(_) => b'i',
        Type::Float(_) => b'f',
        Type::Ptr { .. } => b'p',
        // A lane of a target's own type can go wherever any lane can.
        _ if module.ty(ty).is_vector() => b'p',
        _ => b'o',
    };
    if module.ty(ty).is_vector() {
        letter.to_ascii_uppercase()
    } else {
        letter
    }
}

/// Spells a type as in the name of an intrinsic.
fn push_suffix(name: &mut String, module: &Module, ty: TypeId) {
    let numbered = |name: &mut String, letters: &str, number: u64| {
        name.push_str(letters);
        name.push_str(itoa::Buffer::new().format(number));
    };
    let all = |name: &mut String, types: &[TypeId], before: &str| {
        for &ty in types {
            name.push_str(before);
            push_suffix(name, module, ty);
        }
    };
    match module.ty(ty) {
        &Type::Int(bits) => numbered(name, "i", bits.into()),
        Type::Float(FloatKind::BFloat) => name.push_str("bf16"),
        Type::Float(FloatKind::PpcFp128) => name.push_str("ppcf128"),
        Type::Float(kind) => numbered(name, "f", kind.bits().into()),
        &Type::Ptr {
            address_space,
            pointee,
        } => {
            numbered(name, "p", address_space.into());
            all(name, pointee.as_slice(), "");
        }
        &Type::Vector {
            element,
            lanes,
            scalable,
        } => {
            numbered(name, if scalable { "nxv" } else { "v" }, lanes.into());
            push_suffix(name, module, element);
        }
        &Type::Array { element, length } => {
            numbered(name, "a", length);
            push_suffix(name, module, element);
        }
        Type::Struct {
            name: Some(own), ..
        } => {
            let own = crate::escape::unescape(own.trim_matches('"').as_bytes());
            name.extend(["s_", &String::from_utf8_lossy(&own), "s"]);
        }
        Type::Struct { fields, .. } => {
            name.push_str("sl_");
            all(name, fields, "");
            name.push('s');
        }
        Type::Function {
            result,
            parameters,
            variadic,
        } => {
            all(name, &[*result], "f_");
            all(name, parameters, "");
            name.push_str(if *variadic { "varargf" } else { "f" });
        }
        Type::Target {
            name: own,
            types,
            integers,
        } => {
            name.extend(["t", own]);
            all(name, types, "_");
            for &integer in integers {
                numbered(name, "_", integer.into());
            }
            name.push('t');
        }
        Type::Void => name.push_str("isVoid"),
        Type::Metadata => name.push_str("Metadata"),
        Type::X86Mmx => name.push_str("x86mmx"),
        Type::X86Amx => name.push_str("x86amx"),
        Type::Token | Type::Label => name.push_str("i0"),
    }
}
