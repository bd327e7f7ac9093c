//! Groups of attributes, and the lists that give them to a function or a call.

use rustc_hash::FxHashMap;

use super::{Reader, Record, Result, constants};
use crate::build::attributes::{
    Effects, allocation_text, captures_text, effects_text, float_classes_text, range_text,
};
use crate::data::{self, AttributeShape};
use crate::model::ids::AttributesId;
use crate::{Attribute, AttributeValue, Attributes, Int};

/// What a group is for. The parameters count on from the result.
const FUNCTION: u64 = u32::MAX as u64;
const RESULT: u64 = 0;

const FLAG: u64 = 0;
const NUMBER: u64 = 1;
const STRING: u64 = 3;
const STRING_WITH_VALUE: u64 = 4;
const TYPE: u64 = 6;
const RANGE: u64 = 7;
const RANGES: u64 = 8;

#[derive(Default)]
pub(super) struct Tables {
    /// Each set with what it is for, by the number of its group.
    groups: FxHashMap<u64, (u64, AttributesId)>,
    /// The sets of each list. The file counts lists from 1.
    sets: FxHashMap<(List, u64), AttributesId>,
    lists: u64,
}

/// The attributes of one function, call or variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct List(u64);

impl Tables {
    pub(super) fn list(&self, number: u64, record: &Record<'_>) -> Result<List> {
        if number > self.lists {
            return record.damaged(format_args!("there is no list of attributes {number}"));
        }
        Ok(List(number))
    }

    pub(super) fn of_function(&self, list: List) -> AttributesId {
        self.set(list, FUNCTION)
    }

    pub(super) fn of_result(&self, list: List) -> AttributesId {
        self.set(list, RESULT)
    }

    pub(super) fn of_parameter(&self, list: List, position: usize) -> AttributesId {
        self.set(list, RESULT + 1 + position as u64)
    }

    fn set(&self, list: List, holder: u64) -> AttributesId {
        self.sets
            .get(&(list, holder))
            .copied()
            .unwrap_or(AttributesId::EMPTY)
    }
}

impl Reader<'_> {
    pub(super) fn attribute_list(&mut self, record: &mut Record<'_>) -> Result<()> {
        let tables = &mut self.attributes;
        tables.lists += 1;
        while let Some(group) = record.optional() {
            let Some(&(holder, set)) = tables.groups.get(&group) else {
                return record.damaged(format_args!("there is no group of attributes {group}"));
            };
            tables.sets.insert((List(tables.lists), holder), set);
        }
        Ok(())
    }

    pub(super) fn attribute_group(&mut self, record: &mut Record<'_>) -> Result<()> {
        let (group, holder) = (record.next()?, record.next()?);
        let mut set = Attributes::default();
        while record.has_more() {
            set.0.push(self.attribute(record)?);
        }
        let set = match holder {
            FUNCTION => self.builder.function_attribute_set(&mut set),
            _ => self.builder.value_attribute_set(&mut set),
        };
        self.attributes.groups.insert(group, (holder, set));
        Ok(())
    }

    fn attribute(&mut self, record: &mut Record<'_>) -> Result<Attribute> {
        let form = record.next()?;
        if matches!(form, STRING | STRING_WITH_VALUE) {
            let name = String::from_utf8_lossy(&record.terminated_text()?).into_owned();
            let value = if form == STRING {
                Vec::new()
            } else {
                record.terminated_text()?
            };
            let value = AttributeValue::String(String::from_utf8_lossy(&value).into());
            return Ok(Attribute {
                name: name.into(),
                value,
            });
        }
        let code = record.next()?;
        let Some(keyword) = data::attribute_numbered(code) else {
            return record.unknown(format_args!("attribute {code}"));
        };
        let value = match (form, keyword.shape, keyword.name) {
            (FLAG, AttributeShape::Flag, _) | (FLAG, _, "uwtable") => Some(AttributeValue::None),
            (TYPE, AttributeShape::Type, _) => Some(AttributeValue::Type(self.any_type(record)?)),
            (NUMBER, AttributeShape::Int, name) => {
                let number = record.next()?;
                let is_valid =
                    !name.starts_with("align") || number.is_power_of_two() && number <= 1 << 32;
                is_valid.then_some(AttributeValue::Int(number))
            }
            (NUMBER, _, name) => unpacked(name, record.next()?),
            (RANGE, _, "range") => {
                let width = record.next()?;
                let [low, high] = self.range(width, record)?;
                Some(AttributeValue::Arguments(range_text(&low, &high).into()))
            }
            (RANGES, _, "initializes") => Some(byte_ranges(record)?),
            _ => None,
        };
        match value {
            Some(value) => Ok(Attribute {
                name: keyword.name.into(),
                value,
            }),
            None => record.unknown(format_args!("form of '{}'", keyword.name)),
        }
    }

    pub(super) fn range(&mut self, width: u64, record: &mut Record<'_>) -> Result<[Int; 2]> {
        self.builder.int_type(width, record.offset)?;
        let width = width as u32;
        if width <= 64 {
            let bounds = [record.signed()?, record.signed()?];
            return Ok(bounds.map(|bound| Int::new(width, bound.into())));
        }
        let words = record.next()?;
        let low = constants::wide_integer(width, words as u32 as usize, record)?;
        Ok([
            low,
            constants::wide_integer(width, (words >> 32) as usize, record)?,
        ])
    }
}

/// The list of an attribute that bitcode packs into one number.
fn unpacked(name: &str, number: u64) -> Option<AttributeValue> {
    const SYNCHRONOUS: u64 = 1;
    let (high, low) = ((number >> 32) as u32, number as u32);
    let text = match name {
        "uwtable" if number == SYNCHRONOUS => "sync".to_owned(),
        "uwtable" => return Some(AttributeValue::None),
        "allocsize" if low == u32::MAX => high.to_string(),
        "allocsize" | "vscale_range" => format!("{high},{low}"),
        "allockind" => allocation_text(number),
        "captures" => captures_text(low >> 4 & 15, low & 15),
        "nofpclass" => float_classes_text(low),
        "memory" => effects_text(memory_effects(number)?),
        _ => return None,
    };
    Some(AttributeValue::Arguments(text.into()))
}

/// Two bits for each kind of memory, in an order that the top byte names.
fn memory_effects(number: u64) -> Option<Effects> {
    let places = match number >> 56 {
        0 => [2, 0, 1, 2, 3, 3],
        1 => [3, 0, 1, 2, 4, 5],
        _ => return None,
    };
    Some(places.map(|place: u32| (number >> (2 * place) & 3) as usize))
}

fn byte_ranges(record: &mut Record<'_>) -> Result<AttributeValue> {
    let (count, _width) = (record.next()?, record.next()?);
    let ranges = (0..count).map(|_| Ok(format!("({}, {})", record.signed()?, record.signed()?)));
    Ok(AttributeValue::Arguments(
        ranges.collect::<Result<Vec<_>>>()?.join(", ").into(),
    ))
}
