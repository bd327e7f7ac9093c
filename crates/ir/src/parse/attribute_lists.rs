//! Attributes with a list in parentheses, brought into the spelling that LLVM prints.

use super::lexer::Kind;
use super::{Parser, Result, fail};
use crate::AttributeValue;
use crate::build::attributes::{
    ACCESSES, ALLOCATION_KINDS, CAPTURES, Effects, FLOAT_CLASSES, LOCATIONS, allocation_text,
    captures_text, effects_text, float_classes_text, range_text,
};
use crate::dialect::UNWIND_TABLE_KINDS;

impl Parser<'_> {
    pub(super) fn attribute_list(&mut self, name: &str) -> Result<AttributeValue> {
        if name == "uwtable" && !(self.at(b'(') && self.builder.has(UNWIND_TABLE_KINDS)) {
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
                |word| {
                    ["sync", "async"]
                        .into_iter()
                        .find(|it| it.as_bytes() == word)
                        .map(String::from)
                },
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
                    .find(|(name, _)| name.as_bytes() == word)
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
        Ok(captures_text(other, returned.unwrap_or(other)))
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
        Ok(float_classes_text(bits))
    }

    fn memory_effects(&mut self) -> Result<String> {
        let mut effects = Effects::default();
        loop {
            self.refuse_newer_keyword()?;
            let location = self.eat_kind(Kind::Label);
            let access = self.expect_keyword(
                |word| ACCESSES.iter().position(|name| name.as_bytes() == word),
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
        self.builder.require(
            self.builder.module.ty(ty).is_int(),
            offset,
            "a range is of integers",
            ty,
        )?;
        let low = self.constant(ty)?;
        self.expect(b',')?;
        let bounds = [low, self.constant(ty)?];
        match bounds.map(|bound| self.builder.module.constant(bound).as_int()) {
            [Some(low), Some(high)] => Ok(range_text(low, high)),
            _ => fail(offset, "a range has two numbers"),
        }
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
        let written = self.text_string()?;
        let bit = |word| Some(1 << ALLOCATION_KINDS.iter().position(|&kind| kind == word)?);
        Ok(allocation_text(
            written
                .split(',')
                .filter_map(bit)
                .fold(0, |bits, bit| bits | bit),
        ))
    }
}
