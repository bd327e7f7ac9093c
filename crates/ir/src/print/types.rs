//! The text of types.

use std::io::Write;

use crate::{Module, Type, TypeId, escape};

pub(super) fn push_type(out: &mut Vec<u8>, module: &Module, ty: TypeId) {
    // Writing to a vector cannot fail.
    let _ = write_type(out, module, ty);
}

fn write_type(out: &mut Vec<u8>, module: &Module, ty: TypeId) -> std::io::Result<()> {
    match module.ty(ty) {
        Type::Void => write!(out, "void"),
        Type::Label => write!(out, "label"),
        Type::Metadata => write!(out, "metadata"),
        Type::Token => write!(out, "token"),
        Type::X86Amx => write!(out, "x86_amx"),
        Type::X86Mmx => write!(out, "x86_mmx"),
        Type::Int(bits) => write_parts(out, ["i", itoa::Buffer::new().format(*bits)]),
        Type::Float(kind) => write_parts(out, [kind.name()]),
        Type::Ptr {
            address_space,
            pointee,
        } => {
            match pointee {
                Some(pointee) => write_type(out, module, *pointee)?,
                None => write!(out, "ptr")?,
            }
            if *address_space != 0 {
                write!(out, " addrspace({address_space})")?;
            }
            write!(out, "{}", if pointee.is_some() { "*" } else { "" })
        }
        Type::Vector {
            element,
            lanes,
            scalable,
        } => {
            let open = if *scalable { "<vscale x " } else { "<" };
            write_parts(out, [open, itoa::Buffer::new().format(*lanes), " x "])?;
            write_type(out, module, *element)?;
            write!(out, ">")
        }
        Type::Array { element, length } => {
            write!(out, "[{length} x ")?;
            write_type(out, module, *element)?;
            write!(out, "]")
        }
        Type::Struct {
            name: Some(name), ..
        } => write!(out, "%{name}"),
        Type::Struct { fields, packed, .. } => {
            let (open, close) = struct_brackets(*packed, fields.is_empty());
            write!(out, "{open}")?;
            write_list(out, module, fields, "")?;
            write!(out, "{close}")
        }
        Type::Function {
            result,
            parameters,
            variadic,
        } => {
            write_type(out, module, *result)?;
            write!(out, " (")?;
            write_list(out, module, parameters, "")?;
            let separator = if *variadic && !parameters.is_empty() {
                ", "
            } else {
                ""
            };
            write!(out, "{separator}{})", if *variadic { "..." } else { "" })
        }
        Type::Target {
            name,
            types,
            integers,
        } => {
            write!(out, "target(")?;
            escape::push_quoted(out, name.as_bytes());
            write_list(out, module, types, ", ")?;
            integers
                .iter()
                .try_for_each(|integer| write!(out, ", {integer}"))?;
            write!(out, ")")
        }
    }
}

/// For the commonest types, as it is quicker than formatting.
fn write_parts<const N: usize>(out: &mut Vec<u8>, parts: [&str; N]) -> std::io::Result<()> {
    (parts.iter()).try_for_each(|part| out.write_all(part.as_bytes()))
}

fn write_list(
    out: &mut Vec<u8>,
    module: &Module,
    types: &[TypeId],
    before_first: &str,
) -> std::io::Result<()> {
    types.iter().enumerate().try_for_each(|(index, &ty)| {
        write!(out, "{}", if index == 0 { before_first } else { ", " })?;
        write_type(out, module, ty)
    })
}

/// For types and constants alike.
pub(super) fn struct_brackets(packed: bool, empty: bool) -> (&'static str, &'static str) {
    match (packed, empty) {
        (false, false) => ("{ ", " }"),
        (false, true) => ("{", "}"),
        (true, false) => ("<{ ", " }>"),
        (true, true) => ("<{", "}>"),
    }
}
