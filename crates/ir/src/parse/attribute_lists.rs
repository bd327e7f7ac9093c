//! Attributes with a list in parentheses, brought into the spelling that LLVM prints.

use super::lexer::Kind;
use super::{Parser, Result, fail};
use crate::{Attribute, AttributeValue, print};

/// Each name with its bits, the larger classes first.
const FLOAT_CLASSES: [(&str, u32); 16] = [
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
const CAPTURES: [(&str, u32); 5] = [
    ("address", 0b11),
    ("address_is_null", 0b1),
    ("provenance", 0b1100),
    ("read_provenance", 0b100),
    ("none", 0),
];
/// By their bits: 1 reads, 2 writes.
const ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];
/// The empty name is for all other memory.
const LOCATIONS: [&str; 6] = [
    "",
    "argmem",
    "inaccessiblemem",
    "errnomem",
    "target_mem0",
    "target_mem1",
];

/// An index into `ACCESSES` for each of `LOCATIONS`.
type Effects = [usize; LOCATIONS.len()];

impl Parser<'_> {
    pub(super) fn attribute_list(&mut self, name: &str) -> Result<AttributeValue> {
        if name == "uwtable" && !self.at(b'(') {
            return Ok(AttributeValue::None);
        }
        let text = self.parenthesized(|parser| match name {
            "captures" => parser.captures(),
            "memory" => parser.memory_effects(),
            "nofpclass" => parser.float_classes(),
            "range" => parser.range(),
            "initializes" => parser.byte_ranges(),
            "allockind" => parser.allocation_kind(),
            "uwtable" => parser.expect_keyword(
                |word| matches!(word, "sync" | "async").then(|| word.to_owned()),
                "'sync' or 'async'",
            ),
            _ => {
                let first: u32 = parser.unsigned()?;
                let second = if parser.eat(b',') {
                    Some(parser.unsigned()?)
                } else {
                    (name == "vscale_range").then_some(first)
                };
                Ok(second.map_or_else(|| first.to_string(), |second| format!("{first},{second}")))
            }
        })?;
        Ok(if text == "async" {
            AttributeValue::None
        } else {
            AttributeValue::Arguments(text.into())
        })
    }

    fn named_bits(&mut self, names: &[(&str, u32)], description: &str) -> Result<u32> {
        self.expect_keyword(
            |word| {
                names
                    .iter()
                    .find(|(name, _)| *name == word)
                    .map(|(_, bits)| *bits)
            },
            description,
        )
    }

    fn captures(&mut self) -> Result<String> {
        let (mut other, mut returned) = (0, None);
        loop {
            if self.token.kind == Kind::Label && self.token.text == b"ret" {
                self.advance();
                returned = Some(0);
            }
            *returned.as_mut().unwrap_or(&mut other) |=
                self.named_bits(&CAPTURES, "what is captured")?;
            if !self.eat(b',') {
                break;
            }
        }
        let spell = |bits| {
            if bits == 0 {
                "none".to_owned()
            } else {
                names_of(bits, &CAPTURES).join(", ")
            }
        };
        Ok(match returned.filter(|&returned| returned != other) {
            None => spell(other),
            Some(returned) if other == 0 => format!("ret: {}", spell(returned)),
            Some(returned) => format!("{}, ret: {}", spell(other), spell(returned)),
        })
    }

    fn float_classes(&mut self) -> Result<String> {
        let mut bits = if self.token.kind == Kind::Integer {
            self.unsigned()?
        } else {
            0
        };
        while bits == 0 || !self.at(b')') {
            bits |= self.named_bits(&FLOAT_CLASSES, "a class of floats")?;
        }
        Ok(names_of(bits, &FLOAT_CLASSES).join(" "))
    }

    fn memory_effects(&mut self) -> Result<String> {
        let mut effects = Effects::default();
        loop {
            let location = self.eat_kind(Kind::Label);
            let access = self.expect_keyword(
                |word| ACCESSES.iter().position(|&name| name == word),
                "a kind of access",
            )?;
            match location {
                None => effects.fill(access),
                Some(location) => match LOCATIONS
                    .iter()
                    .position(|name| name.as_bytes() == location.text)
                {
                    Some(index) => effects[index] = access,
                    None => return fail(location.start, "unknown kind of memory"),
                },
            }
            if !self.eat(b',') {
                return Ok(effects_text(effects));
            }
        }
    }

    fn range(&mut self) -> Result<String> {
        let offset = self.offset();
        let ty = self.value_type()?;
        self.require(
            self.module.ty(ty).is_int(),
            offset,
            "a range is of integers",
            ty,
        )?;
        let mut text = self.module.type_name(ty).into_bytes();
        for separator in [" ", ", "] {
            if separator != " " {
                self.expect(b',')?;
            }
            let bound = self.constant(ty)?;
            let Some(bound) = self.module.constant(bound).as_int() else {
                return fail(offset, "a range has two numbers");
            };
            text.extend_from_slice(separator.as_bytes());
            print::push_decimal(&mut text, bound);
        }
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn byte_ranges(&mut self) -> Result<String> {
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.eat(b',') {
            let (start, end) = self.parenthesized(Self::bounds)?;
            ranges.push(format!("({start}, {end})"));
        }
        Ok(ranges.join(", "))
    }

    fn allocation_kind(&mut self) -> Result<String> {
        const ORDER: [&str; 6] = [
            "alloc",
            "realloc",
            "free",
            "uninitialized",
            "zeroed",
            "aligned",
        ];
        let written = self.text_string()?;
        let kinds: Vec<&str> = ORDER
            .into_iter()
            .filter(|kind| written.split(',').any(|word| word == *kind))
            .collect();
        Ok(format!("\"{}\"", kinds.join(",")))
    }
}

/// Replaces the keywords that `memory(...)` took over from.
pub(super) fn upgrade_memory_keywords(attributes: &mut Vec<Attribute>) {
    let mut effects: Option<Effects> = None;
    attributes.retain(|attribute| {
        let allowed: Effects = match &*attribute.name {
            _ if attribute.value != AttributeValue::None => return true,
            "readnone" => [0; 6],
            "readonly" => [1; 6],
            "writeonly" => [2; 6],
            "argmemonly" => [0, 3, 0, 0, 0, 0],
            "inaccessiblememonly" => [0, 0, 3, 0, 0, 0],
            "inaccessiblemem_or_argmemonly" => [0, 3, 3, 0, 0, 0],
            _ => return true,
        };
        effects = Some(std::array::from_fn(|index| {
            allowed[index] & effects.map_or(3, |effects| effects[index])
        }));
        false
    });
    let value = effects.map(|effects| AttributeValue::Arguments(effects_text(effects).into()));
    attributes.extend(value.map(|value| Attribute {
        name: "memory".into(),
        value,
    }));
}

fn effects_text(effects: Effects) -> String {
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
