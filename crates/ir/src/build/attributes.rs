//! Sets of attributes, and the one spelling that LLVM prints for each attribute with a list.

use super::Builder;
use crate::dialect::{CAPTURES_ATTRIBUTE, MEMORY_ATTRIBUTE};
use crate::model::ids::AttributesId;
use crate::{Attribute, AttributeValue, Attributes, Int, data, print, upgrade};

/// Each name with its bits, the larger classes first.
pub(crate) const FLOAT_CLASSES: [(&str, u32); 16] = [
    ("all", 0x3ff),
    ("nan", 0x3),
    ("snan", 0x1),
    ("qnan", 0x2),
    ("inf", 0x204),
    ("ninf", 0x4),
    ("pinf", 0x200),
    ("zero", 0x60),
    ("nzero", 0x20),
    ("pzero", 0x40),
    ("sub", 0x90),
    ("nsub", 0x10),
    ("psub", 0x80),
    ("norm", 0x108),
    ("nnorm", 0x8),
    ("pnorm", 0x100),
];

pub(crate) const CAPTURES: [(&str, u32); 5] = [
    ("address", 0b11),
    ("address_is_null", 0b1),
    ("provenance", 0b1100),
    ("read_provenance", 0b100),
    ("none", 0),
];

/// By their bits: 1 reads, 2 writes.
pub(crate) const ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];

/// The empty name is for all other memory.
pub(crate) const LOCATIONS: [&str; 6] = [
    "",
    "argmem",
    "inaccessiblemem",
    "errnomem",
    "target_mem0",
    "target_mem1",
];

/// An index into `ACCESSES` for each of `LOCATIONS`.
pub(crate) type Effects = [usize; LOCATIONS.len()];

/// By their bits, from the lowest.
pub(crate) const ALLOCATION_KINDS: [&str; 6] = [
    "alloc",
    "realloc",
    "free",
    "uninitialized",
    "zeroed",
    "aligned",
];

impl Builder {
    /// Of a result or a parameter.
    pub(crate) fn value_attribute_set(&mut self, set: &mut Attributes) -> AttributesId {
        if self.has(CAPTURES_ATTRIBUTE) {
            upgrade::attributes::upgrade_nocapture(&mut set.0);
        }
        self.attribute_set(set)
    }

    /// Of a function, a call or a variable.
    pub(crate) fn function_attribute_set(&mut self, set: &mut Attributes) -> AttributesId {
        if self.has(MEMORY_ATTRIBUTE) {
            upgrade::attributes::upgrade_memory_keywords(&mut set.0);
        }
        self.attribute_set(set)
    }

    /// The function attributes in one of the crate's tables, which spells them as LLVM prints them.
    pub(crate) fn builtin_attributes(&mut self, all: &'static str) -> AttributesId {
        if let Some(&known) = self.interned.builtin_attributes.get(all) {
            return known;
        }
        let (mut set, mut text) = (Attributes::default(), all);
        while !text.is_empty() {
            let (name, rest) = text.split_at(text.find([' ', '(']).unwrap_or(text.len()));
            let (value, rest) = match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
                Some((list, rest)) => (AttributeValue::Arguments(list.into()), rest),
                None => (AttributeValue::None, rest),
            };
            set.0.push(Attribute {
                name: name.into(),
                value,
            });
            text = rest.trim_start();
        }
        let id = self.attribute_set(&mut set);
        self.interned.builtin_attributes.insert(all, id);
        id
    }

    /// Sorts the set, and keeps the last of each attribute.
    pub(crate) fn attribute_set(&mut self, set: &mut Attributes) -> AttributesId {
        fn rank(attribute: &Attribute) -> (usize, &str) {
            match attribute.value {
                AttributeValue::String(_) => (usize::MAX, &attribute.name),
                _ => (
                    data::attribute(attribute.name.as_bytes()).map_or(0, |keyword| keyword.rank),
                    "",
                ),
            }
        }
        if !set
            .0
            .iter()
            .map(rank)
            .is_sorted_by(|first, second| first < second)
        {
            set.0.reverse();
            set.0
                .sort_by(|first, second| rank(first).cmp(&rank(second)));
        }
        set.0.dedup_by(|first, second| first.name == second.name);
        self.intern_attributes(set)
    }

    pub(crate) fn with_attribute(
        &mut self,
        set: AttributesId,
        name: &'static str,
        value: AttributeValue,
    ) -> AttributesId {
        let mut set = self.module.attributes(set).clone();
        set.0.push(Attribute {
            name: name.into(),
            value,
        });
        self.attribute_set(&mut set)
    }
}

/// From the bits of [`CAPTURES`], for the result and for all other ways to capture a pointer.
pub(crate) fn captures_text(other: u32, returned: u32) -> String {
    let spell = |bits| match bits {
        0 => "none".to_owned(),
        _ => names_of(bits, &CAPTURES).join(", "),
    };
    match other {
        _ if other == returned => spell(other),
        0 => format!("ret: {}", spell(returned)),
        _ => format!("{}, ret: {}", spell(other), spell(returned)),
    }
}

pub(crate) fn float_classes_text(bits: u32) -> String {
    names_of(bits, &FLOAT_CLASSES).join(" ")
}

pub(crate) fn allocation_text(bits: u64) -> String {
    let kinds = ALLOCATION_KINDS.iter().enumerate();
    let kinds = kinds.filter_map(|(bit, &kind)| (bits >> bit & 1 == 1).then_some(kind));
    format!("\"{}\"", Vec::from_iter(kinds).join(","))
}

pub(crate) fn range_text(low: &Int, high: &Int) -> String {
    let mut text = format!("i{} ", low.width()).into_bytes();
    print::push_decimal(&mut text, low);
    text.extend_from_slice(b", ");
    print::push_decimal(&mut text, high);
    String::from_utf8_lossy(&text).into_owned()
}

pub(crate) fn effects_text(effects: Effects) -> String {
    let other = effects[0];
    let exceptions = LOCATIONS
        .iter()
        .zip(effects)
        .filter(|&(_, access)| access != other);
    let mut parts: Vec<String> = exceptions
        .map(|(name, access)| format!("{name}: {}", ACCESSES[access]))
        .collect();
    if other != 0 || parts.is_empty() {
        parts.insert(0, ACCESSES[other].to_owned());
    }
    parts.join(", ")
}

/// Covers `bits` with the first names that fit.
fn names_of(mut bits: u32, names: &[(&'static str, u32)]) -> Vec<&'static str> {
    let mut covers = |class: u32| {
        let fits = class != 0 && bits & class == class;
        bits &= if fits { !class } else { !0 };
        fits
    };
    names
        .iter()
        .filter(|(_, class)| covers(*class))
        .map(|(name, _)| *name)
        .collect()
}
