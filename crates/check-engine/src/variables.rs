//! The names of variables, as the parser knows them, and their values during matching.

use std::hash::Hash;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::numeric::Format;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct StringId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NumberId(usize);

pub(crate) trait VariableId: Eq + Hash {
    fn number(&self) -> usize;
}

impl VariableId for StringId {
    fn number(&self) -> usize {
        self.0
    }
}

impl VariableId for NumberId {
    fn number(&self) -> usize {
        self.0
    }
}

#[derive(Default)]
pub(crate) struct Names<'a> {
    strings: FxHashMap<&'a [u8], StringName>,
    numbers: FxHashMap<&'a [u8], NumberName>,
}

struct StringName {
    id: StringId,
    is_defined: bool,
}

/// A numeric variable, as its first mention fixed it.
#[derive(Clone, Copy)]
pub(crate) struct NumberName {
    pub(crate) id: NumberId,
    pub(crate) format: Format,
    pub(crate) defining_line: Option<usize>,
}

/// An id is a serial number, with one more bit to say that the variable is global.
fn new_id(serial: usize, name: &[u8]) -> usize {
    serial << 1 | usize::from(name.starts_with(b"$"))
}

fn is_global(id: usize) -> bool {
    id & 1 == 1
}

impl<'a> Names<'a> {
    pub(crate) fn string(&mut self, name: &'a [u8]) -> StringId {
        self.string_name(name).id
    }

    pub(crate) fn define_string(&mut self, name: &'a [u8]) -> StringId {
        let entry = self.string_name(name);
        entry.is_defined = true;
        entry.id
    }

    fn string_name(&mut self, name: &'a [u8]) -> &mut StringName {
        let id = StringId(new_id(self.strings.len(), name));
        self.strings.entry(name).or_insert(StringName {
            id,
            is_defined: false,
        })
    }

    pub(crate) fn is_string(&self, name: &[u8]) -> bool {
        self.strings.get(name).is_some_and(|entry| entry.is_defined)
    }

    /// Looks a numeric variable up. If it is new, it takes this format and line.
    pub(crate) fn number(
        &mut self,
        name: &'a [u8],
        format: Format,
        defining_line: Option<usize>,
    ) -> NumberName {
        let id = NumberId(new_id(self.numbers.len(), name));
        *self.numbers.entry(name).or_insert(NumberName {
            id,
            format,
            defining_line,
        })
    }

    /// The value that `values` gives each variable, as the input would spell it.
    pub(crate) fn texts(&self, values: &Values<'_>) -> Vec<(&'a [u8], Vec<u8>)> {
        let strings = (self.strings.iter())
            .filter_map(|(&name, entry)| Some((name, values.strings.get(&entry.id)?.to_vec())));
        let numbers = self.numbers.iter().filter_map(|(&name, entry)| {
            Some((
                name,
                entry.format.write(values.numbers.get(&entry.id)?)?.into(),
            ))
        });
        strings.chain(numbers).collect()
    }

    pub(crate) fn number_format(&self, name: &[u8]) -> Format {
        self.numbers
            .get(name)
            .map(|entry| entry.format)
            .unwrap_or_default()
    }

    pub(crate) fn is_number(&self, name: &[u8]) -> bool {
        self.numbers.contains_key(name)
    }
}

#[derive(Default)]
pub(crate) struct Values<'a> {
    pub(crate) strings: Scopes<StringId, &'a [u8]>,
    pub(crate) numbers: Scopes<NumberId, BigInt>,
    /// `@LINE`. A pattern from the command line sees what the last directive left here.
    pub(crate) line: Option<usize>,
}

impl Values<'_> {
    pub(crate) fn clear_locals(&mut self) {
        self.strings.clear_locals();
        self.numbers.clear_locals();
    }
}

/// Local variables apart from global ones, so that a label need not go through all of them.
pub(crate) struct Scopes<Id, Value> {
    locals: FxHashMap<Id, Value>,
    globals: FxHashMap<Id, Value>,
}

impl<Id, Value> Default for Scopes<Id, Value> {
    fn default() -> Self {
        Self {
            locals: FxHashMap::default(),
            globals: FxHashMap::default(),
        }
    }
}

impl<Id: VariableId, Value> Scopes<Id, Value> {
    pub(crate) fn get(&self, id: &Id) -> Option<&Value> {
        match is_global(id.number()) {
            true => self.globals.get(id),
            false => self.locals.get(id),
        }
    }

    pub(crate) fn insert(&mut self, id: Id, value: Value) {
        match is_global(id.number()) {
            true => self.globals.insert(id, value),
            false => self.locals.insert(id, value),
        };
    }

    /// `clear` would take as long as the largest block so far needed, at every label.
    fn clear_locals(&mut self) {
        self.locals = FxHashMap::default();
    }
}
