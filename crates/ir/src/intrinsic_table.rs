//! The measured tables of intrinsics, each indexed when it is first needed.

use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Dialect, Module, Type, TypeId};

/// One row. `tools/probe-intrinsics` describes the notation at the top of each table.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub(crate) name: &'static str,
    table: &'static Table,
    attribute_set: &'static str,
    results: &'static str,
    parameters: &'static str,
}

/// The rest of each line of a table, by its first word.
type Table = FxHashMap<&'static str, &'static str>;

fn table(dialect: Dialect) -> &'static Table {
    static TABLES: [LazyLock<Table>; 3] = [
        LazyLock::new(|| index(include_str!("../data/intrinsics-12.txt"))),
        LazyLock::new(|| index(include_str!("../data/intrinsics-14.txt"))),
        LazyLock::new(|| index(include_str!("../data/intrinsics-22.txt"))),
    ];
    match dialect {
        Dialect::Llvm12 => &TABLES[0],
        Dialect::Llvm14 => &TABLES[1],
        Dialect::Llvm22 => &TABLES[2],
    }
}

fn index(text: &'static str) -> Table {
    let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let mut table = Table::with_capacity_and_hasher(lines, FxBuildHasher);
    table.extend(text.lines().map(|line| {
        let space = memchr::memchr(b' ', line.as_bytes()).unwrap_or(line.len());
        (&line[..space], line[space..].trim_ascii())
    }));
    table
}

impl Row {
    /// The intrinsic of exactly this name, without `llvm.` and suffixes.
    pub(crate) fn named(dialect: Dialect, name: &str) -> Option<Row> {
        let table = table(dialect);
        let (&name, line) = table
            .get_key_value(name)
            .filter(|_| !name.starts_with('#'))?;
        let (attribute_set, signature) = line.split_once(' ')?;
        let (results, parameters) = signature.split_once(':')?;
        Some(Row {
            name,
            table,
            attribute_set,
            results,
            parameters,
        })
    }

    /// The intrinsic with the longest name that `name` starts with, if the rest can be suffixes.
    pub(crate) fn find(dialect: Dialect, name: &str) -> Option<Row> {
        let ends = std::iter::once(name.len()).chain(name.rmatch_indices('.').map(|(dot, _)| dot));
        let row = ends
            .into_iter()
            .find_map(|end| Row::named(dialect, &name[..end]))?;
        (row.name == name || row.results.contains('$') || row.parameters.contains('$'))
            .then_some(row)
    }

    pub(crate) fn attributes(self) -> &'static str {
        self.table.get(self.attribute_set).copied().unwrap_or("")
    }

    pub(crate) fn result_count(self) -> usize {
        self.results.split_ascii_whitespace().count()
    }

    /// Each as it is spelled in a suffix, or as a placeholder.
    pub(crate) fn parameters(self) -> impl Iterator<Item = &'static str> {
        self.parameters.split_ascii_whitespace()
    }

    /// The whole name for this function type. `None` if the intrinsic cannot have that type.
    pub(crate) fn full_name(self, module: &Module, function_type: TypeId) -> Option<String> {
        let Type::Function {
            result,
            parameters,
            variadic,
        } = module.ty(function_type)
        else {
            return None;
        };
        let result_count = self.result_count();
        let results = match module.ty(*result) {
            Type::Void if result_count == 0 => &[],
            Type::Struct { fields, .. } if result_count > 1 => &fields[..],
            _ => std::slice::from_ref(result),
        };
        let fixed = self.parameters.trim_end_matches("...");
        if results.len() != result_count
            || parameters.len() != fixed.split_ascii_whitespace().count()
            || *variadic != (fixed != self.parameters)
        {
            return None;
        }
        let patterns = self
            .results
            .split_ascii_whitespace()
            .chain(fixed.split_ascii_whitespace());
        let mut overloads = [None; 10];
        for (pattern, &ty) in patterns.zip(results.iter().chain(parameters)) {
            let fits = match pattern.as_bytes() {
                b"?" => true,
                [b'$', slot] => *overloads[usize::from(slot - b'0')].get_or_insert(ty) == ty,
                _ => suffix(module, ty) == pattern,
            };
            fits.then_some(())?;
        }
        Some(
            overloads
                .into_iter()
                .flatten()
                .fold(format!("llvm.{}", self.name), |name, ty| {
                    name + "." + &suffix(module, ty)
                }),
        )
    }
}

/// How a type is spelled in the name of an intrinsic.
fn suffix(module: &Module, ty: TypeId) -> String {
    let all = |types: &[TypeId], before: &str| -> String {
        types
            .iter()
            .map(|&ty| before.to_owned() + &suffix(module, ty))
            .collect()
    };
    match module.ty(ty) {
        Type::Int(bits) => format!("i{bits}"),
        Type::Float(crate::FloatKind::BFloat) => "bf16".to_owned(),
        Type::Float(crate::FloatKind::PpcFp128) => "ppcf128".to_owned(),
        Type::Float(kind) => format!("f{}", kind.bits()),
        Type::Ptr {
            address_space,
            pointee,
        } => format!("p{address_space}{}", all(pointee.as_slice(), "")),
        Type::Vector {
            element,
            lanes,
            scalable,
        } => format!(
            "{}v{lanes}{}",
            if *scalable { "nx" } else { "" },
            suffix(module, *element)
        ),
        Type::Array { element, length } => format!("a{length}{}", suffix(module, *element)),
        Type::Struct {
            name: Some(name), ..
        } => {
            format!(
                "s_{}s",
                String::from_utf8_lossy(&crate::escape::unescape(
                    name.trim_matches('"').as_bytes()
                ))
            )
        }
        Type::Struct { fields, .. } => format!("sl_{}s", all(fields, "")),
        Type::Function {
            result,
            parameters,
            variadic,
        } => {
            format!(
                "f_{}{}{}f",
                suffix(module, *result),
                all(parameters, ""),
                if *variadic { "vararg" } else { "" }
            )
        }
        Type::Target {
            name,
            types,
            integers,
        } => {
            let integers: String = integers
                .iter()
                .map(|integer| format!("_{integer}"))
                .collect();
            format!("t{name}{}{integers}t", all(types, "_"))
        }
        Type::Void => "isVoid".to_owned(),
        Type::Metadata => "Metadata".to_owned(),
        Type::X86Mmx => "x86mmx".to_owned(),
        Type::X86Amx => "x86amx".to_owned(),
        Type::Token | Type::Label => "i0".to_owned(),
    }
}
