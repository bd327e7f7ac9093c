//! The measured tables of intrinsics, each indexed when it is first needed.

use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Dialect, FloatKind, Module, Type, TypeId};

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
        let mut name = String::with_capacity(64);
        for (pattern, &ty) in patterns.zip(results.iter().chain(parameters)) {
            let fits = match pattern.as_bytes() {
                b"?" => true,
                [b'$', slot] => *overloads[usize::from(slot - b'0')].get_or_insert(ty) == ty,
                _ => {
                    name.clear();
                    push_suffix(&mut name, module, ty);
                    name == pattern
                }
            };
            fits.then_some(())?;
        }
        name.clear();
        name.extend(["llvm.", self.name]);
        for ty in overloads.into_iter().flatten() {
            name.push('.');
            push_suffix(&mut name, module, ty);
        }
        Some(name)
    }
}

/// Spells a type as in the name of an intrinsic.
fn push_suffix(name: &mut String, module: &Module, ty: TypeId) {
    let numbered = |name: &mut String, letters: &str, number: u64| {
        name.extend([letters, itoa::Buffer::new().format(number)]);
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
