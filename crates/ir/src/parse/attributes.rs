//! Attributes, and the numbered groups of them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lexer::Kind;
use super::{Parser, Result};
use crate::data::{self, AttributeKeyword, AttributeShape};
use crate::dialect::TYPED_POINTERS;
use crate::model::ids::AttributesId;
use crate::{Attribute, AttributeValue, Attributes, TypeId};

/// Groups are mostly defined after their uses, so they are merged in at the end.
#[derive(Default)]
pub(super) struct Groups {
    defined: FxHashMap<u32, Vec<Attribute>>,
    /// Each with the id that stands for its set until then.
    uses: FxHashMap<GroupUse, AttributesId>,
    /// Saves an allocation for each set.
    scratch: Attributes,
}

/// Marks the id of a set that waits for its groups. The rest of the id counts such sets.
const WAITING: u32 = 1 << 31;

/// Function attributes as written: some in place, some by group.
#[derive(PartialEq, Eq, Hash)]
struct GroupUse {
    inline: Attributes,
    groups: SmallVec<[u32; 2]>,
}

impl Parser<'_> {
    /// `attributes #0 = { ... }`
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.advance();
        let number = self
            .expect_kind(Kind::AttributeGroup, "the number of a group, such as #0")?
            .number()?;
        self.expect(b'=')?;
        self.expect(b'{')?;
        let mut attributes = self.groups.defined.remove(&number).unwrap_or_default();
        while !self.eat(b'}') {
            match self.attribute(None)? {
                Some(attribute) => attributes.push(attribute),
                None => return self.expected("an attribute or '}'"),
            }
        }
        self.groups.defined.insert(number, attributes);
        Ok(())
    }

    /// The attributes of a result, or of a parameter of type `ty`.
    #[inline(always)]
    pub(super) fn value_attributes(&mut self, ty: Option<TypeId>) -> Result<AttributesId> {
        match self.token.kind {
            Kind::Word | Kind::String => self.written_attributes(ty),
            _ => Ok(AttributesId::EMPTY),
        }
    }

    fn written_attributes(&mut self, ty: Option<TypeId>) -> Result<AttributesId> {
        let Some(first) = self.attribute(ty)? else {
            return Ok(AttributesId::EMPTY);
        };
        let mut set = std::mem::take(&mut self.groups.scratch);
        set.0.clear();
        set.0.push(first);
        while let Some(attribute) = self.attribute(ty)? {
            set.0.push(attribute);
        }
        let id = self.builder.value_attribute_set(&mut set);
        self.groups.scratch = set;
        Ok(id)
    }

    /// `align` is among them, as the grammar cannot tell it from a function's own.
    pub(super) fn function_attributes(&mut self) -> Result<AttributesId> {
        let (mut inline, mut groups) = (Attributes::default(), SmallVec::new());
        loop {
            if let Some(group) = self.eat_kind(Kind::AttributeGroup) {
                groups.push(group.number()?);
            } else if let Some(attribute) = self.attribute(None)? {
                inline.0.push(attribute);
            } else if inline.is_empty() && groups.is_empty() {
                return Ok(AttributesId::EMPTY);
            } else {
                let next = AttributesId(WAITING | self.groups.uses.len() as u32);
                return Ok(*self
                    .groups
                    .uses
                    .entry(GroupUse { inline, groups })
                    .or_insert(next));
            }
        }
    }

    pub(super) fn resolve_attribute_groups(&mut self) {
        let mut sets = vec![(AttributesId::EMPTY, None); self.groups.uses.len()];
        for (written, id) in std::mem::take(&mut self.groups.uses) {
            sets[(id.0 ^ WAITING) as usize] = self.merged(&written);
        }
        let resolve = |id: &mut AttributesId| {
            let &(set, align) = sets.get((id.0 ^ WAITING) as usize)?;
            *id = set;
            align
        };
        let module = &mut self.builder.module;
        let of_calls = module.calls.iter_mut().map(|call| &mut call.attributes);
        for id in of_calls.chain(
            module
                .globals
                .iter_mut()
                .map(|global| &mut global.attributes),
        ) {
            resolve(id);
        }
        for function in &mut module.functions {
            let global = &mut module.globals[function.global.index()];
            global.align = global.align.or(resolve(&mut function.attributes));
        }
    }

    /// The set, and the alignment that was written among it. A group that is never defined is empty.
    fn merged(&mut self, written: &GroupUse) -> (AttributesId, Option<u64>) {
        let mut set = written.inline.clone();
        set.0.extend(
            written
                .groups
                .iter()
                .filter_map(|group| self.groups.defined.get(group))
                .flatten()
                .cloned(),
        );
        let align = set.align();
        set.0.retain(|attribute| {
            attribute.name != "align" || matches!(attribute.value, AttributeValue::String(_))
        });
        (self.builder.function_attribute_set(&mut set), align)
    }

    fn attribute(&mut self, parameter: Option<TypeId>) -> Result<Option<Attribute>> {
        match self.token.kind {
            Kind::String => {
                let name = self.text_string()?.into();
                let value = if self.eat(b'=') {
                    self.text_string()?
                } else {
                    String::new()
                };
                Ok(Some(Attribute {
                    name,
                    value: AttributeValue::String(value.into()),
                }))
            }
            Kind::Word if let Some(keyword) = data::attribute(self.token.text) => {
                self.refuse_newer_keyword()?;
                self.advance();
                Ok(Some(Attribute {
                    name: keyword.name.into(),
                    value: self.attribute_value(keyword, parameter)?,
                }))
            }
            _ => Ok(None),
        }
    }

    fn attribute_value(
        &mut self,
        keyword: &AttributeKeyword,
        parameter: Option<TypeId>,
    ) -> Result<AttributeValue> {
        let number = if keyword.name.starts_with("align") {
            Self::alignment
        } else {
            Self::unsigned::<u64>
        };
        Ok(match keyword.shape {
            AttributeShape::Flag => AttributeValue::None,
            AttributeShape::Int if self.at(b'(') => {
                AttributeValue::Int(self.parenthesized(number)?)
            }
            AttributeShape::Int => {
                self.eat(b'=');
                AttributeValue::Int(number(self)?)
            }
            // The old dialects may leave the type to the pointer.
            AttributeShape::Type
                if !self.at(b'(') && self.builder.has(TYPED_POINTERS) && parameter.is_some() =>
            {
                AttributeValue::None
            }
            AttributeShape::Type => AttributeValue::Type(self.parenthesized(Self::any_type)?),
            AttributeShape::List => self.attribute_list(keyword.name)?,
        })
    }
}
