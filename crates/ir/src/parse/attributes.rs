//! Attributes, and the numbered groups of them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lexer::{Kind, Lexer};
use super::{Parser, Result};
use crate::data::{self, AttributeKeyword, AttributeShape};
use crate::model::ids::AttributesId;
use crate::{Attribute, AttributeValue, Attributes, TypeId};

/// Groups are mostly defined after their uses, so they are merged in at the end.
#[derive(Default)]
pub(super) struct Groups {
    defined: FxHashMap<u32, Vec<Attribute>>,
    uses: Vec<(Holder, GroupUse)>,
    /// The attributes of intrinsics that have been read, by their text.
    builtin: FxHashMap<&'static str, GroupUse>,
    /// Saves an allocation for each set.
    scratch: Attributes,
}

/// What has function attributes, by its index in the module.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Function(usize),
    Call(usize),
    Variable(usize),
}

/// Function attributes as written: some in place, some by group.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct GroupUse {
    inline: AttributesId,
    groups: SmallVec<[u32; 2]>,
}

impl GroupUse {
    pub(super) const NONE: GroupUse = GroupUse {
        inline: AttributesId::EMPTY,
        groups: SmallVec::new_const(),
    };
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
    pub(super) fn value_attributes(&mut self, ty: Option<TypeId>) -> Result<AttributesId> {
        let Some(first) = self.attribute(ty)? else {
            return Ok(AttributesId::EMPTY);
        };
        let mut set = std::mem::take(&mut self.groups.scratch);
        set.0.clear();
        set.0.push(first);
        while let Some(attribute) = self.attribute(ty)? {
            set.0.push(attribute);
        }
        if self.modern()
            && let Some(old) = set
                .0
                .iter_mut()
                .find(|attribute| attribute.name == "nocapture")
        {
            *old = Attribute {
                name: "captures".into(),
                value: AttributeValue::Arguments("none".into()),
            };
        }
        let id = self.attribute_set(&mut set);
        self.groups.scratch = set;
        Ok(id)
    }

    /// `align` is among them, as the grammar cannot tell it from a function's own.
    pub(super) fn function_attributes(&mut self) -> Result<GroupUse> {
        let (mut inline, mut groups) = (Attributes::default(), SmallVec::new());
        loop {
            if let Some(group) = self.eat_kind(Kind::AttributeGroup) {
                groups.push(group.number()?);
            } else if let Some(attribute) = self.attribute(None)? {
                inline.0.push(attribute);
            } else {
                let inline = if inline.is_empty() {
                    AttributesId::EMPTY
                } else {
                    self.intern_attributes(&inline)
                };
                return Ok(GroupUse { inline, groups });
            }
        }
    }

    pub(super) fn give_attributes(&mut self, holder: Holder, written: GroupUse) {
        if written != GroupUse::NONE {
            self.groups.uses.push((holder, written));
        }
    }

    /// Reads attributes from one of the crate's own tables.
    pub(super) fn builtin_attributes(&mut self, text: &'static str) -> Result<GroupUse> {
        if let Some(known) = self.groups.builtin.get(text) {
            return Ok(known.clone());
        }
        let saved = (
            std::mem::replace(&mut self.lexer, Lexer::new(text.as_bytes())),
            self.advance(),
        );
        let attributes = self.function_attributes();
        (self.lexer, self.token) = saved;
        attributes.inspect(|read| drop(self.groups.builtin.insert(text, read.clone())))
    }

    pub(super) fn resolve_attribute_groups(&mut self) {
        let mut resolved = FxHashMap::default();
        for (holder, written) in std::mem::take(&mut self.groups.uses) {
            let (id, align) = *resolved
                .entry(written)
                .or_insert_with_key(|written| self.merged(written));
            match holder {
                Holder::Call(index) => self.module.calls[index].attributes = id,
                Holder::Variable(index) => self.module.globals[index].attributes = id,
                Holder::Function(index) => {
                    let function = &mut self.module.functions[index];
                    let global = &mut self.module.globals[function.global.index()];
                    (function.attributes, global.align) = (id, global.align.or(align));
                }
            }
        }
    }

    /// The set, and the alignment that was written among it. A group that is never defined is empty.
    fn merged(&mut self, written: &GroupUse) -> (AttributesId, Option<u64>) {
        let mut set = self.module.attributes(written.inline).clone();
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
        if self.modern() {
            super::attribute_lists::upgrade_memory_keywords(&mut set.0);
        }
        (self.attribute_set(&mut set), align)
    }

    /// Sorts the set, and keeps the last of each attribute.
    pub(super) fn attribute_set(&mut self, set: &mut Attributes) -> AttributesId {
        fn rank(attribute: &Attribute) -> (usize, &str) {
            match attribute.value {
                AttributeValue::String(_) => (usize::MAX, &attribute.name),
                _ => (
                    data::attribute(attribute.name.as_bytes()).map_or(0, |keyword| keyword.rank),
                    "",
                ),
            }
        }
        set.0.reverse();
        set.0
            .sort_by(|first, second| rank(first).cmp(&rank(second)));
        set.0.dedup_by(|first, second| first.name == second.name);
        self.intern_attributes(set)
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
            AttributeShape::Type if !self.at(b'(') && !self.modern() && parameter.is_some() => {
                AttributeValue::None
            }
            AttributeShape::Type => AttributeValue::Type(self.parenthesized(Self::any_type)?),
            AttributeShape::List => self.attribute_list(keyword.name)?,
        })
    }
}
