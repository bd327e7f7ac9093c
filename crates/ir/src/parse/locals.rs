//! The names inside one function, and operands that use them.

use std::fmt;

use rustc_hash::FxHashMap;

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parser, Result, Typed, fail};
use crate::model::ids::LocalName;
use crate::{BlockId, InstId, TypeId, Value, escape};

/// Marks the id of a value that is used before it is defined. The rest of the id indexes `forward`.
const FORWARD: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Locals<'s> {
    by_name: FxHashMap<Name<'s>, Typed>,
    forward: Vec<Forward<'s>>,
    /// What the next value without a name is called in the source.
    next_number: u32,
    /// Of the instruction being read.
    pub(super) line: u32,
    pub(super) in_function: bool,
}

struct Forward<'s> {
    name: Name<'s>,
    offset: usize,
    definition: Option<Value>,
}

pub(super) fn is_forward(value: Value) -> bool {
    forward_index(value).is_some()
}

fn forward_index(value: Value) -> Option<usize> {
    match value {
        Value::Inst(InstId(id)) | Value::Block(BlockId(id)) if id & FORWARD != 0 => {
            Some((id ^ FORWARD) as usize)
        }
        _ => None,
    }
}

impl Locals<'_> {
    pub(super) fn clear(&mut self) {
        // Clearing takes time by capacity, which one large function must not pass on to the rest.
        if self.by_name.capacity() > 8 * self.by_name.len() + 256 {
            self.by_name = FxHashMap::default();
        }
        self.by_name.clear();
        self.forward.clear();
        self.next_number = 0;
    }

    /// Fails if a name was used and never defined. Tells whether any was used early.
    pub(super) fn check_defined(&self) -> Result<bool> {
        match self
            .forward
            .iter()
            .find(|forward| forward.definition.is_none())
        {
            Some(Forward { name, offset, .. }) => {
                fail(*offset, format!("'%{name}' is not defined"))
            }
            None => Ok(!self.forward.is_empty()),
        }
    }

    pub(super) fn resolve(&self, value: &mut Value) {
        // What replaces an upgraded call can itself be a forward reference, or even the call.
        for _ in 0..self.forward.len() {
            let Some(index) = forward_index(*value) else {
                return;
            };
            *value = self.forward[index].definition.unwrap_or(*value);
        }
    }
}

impl<'s> Parser<'s> {
    pub(super) fn typed_value(&mut self) -> Result<Typed> {
        let ty = self.value_type()?;
        Ok(Typed {
            ty,
            value: self.value(ty)?,
        })
    }

    #[inline]
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        match self.token.kind {
            Kind::Local => {
                let token = self.advance();
                self.local(token, ty)
            }
            Kind::Global => self.global_reference(ty).map(Value::Global),
            _ => self
                .constant(ty)
                .map(|constant| self.operand_of(constant).value),
        }
    }

    /// `label %name`
    pub(super) fn label(&mut self) -> Result<Value> {
        self.expect_word("label")?;
        self.value(TypeId::LABEL)
    }

    pub(super) fn local(&mut self, token: Token<'s>, ty: TypeId) -> Result<Value> {
        let (name, offset) = (token.name()?, token.start);
        if !self.locals.in_function {
            return fail(offset, format!("'%{name}' is used outside a function"));
        }
        match self.locals.by_name.get(&name) {
            Some(known) if known.ty == ty => Ok(known.value),
            Some(known) => self.type_conflict(offset, format_args!("%{name}"), known.ty, ty),
            None => {
                let id = FORWARD | self.locals.forward.len() as u32;
                let value = if ty == TypeId::LABEL {
                    Value::Block(BlockId(id))
                } else {
                    Value::Inst(InstId(id))
                };
                self.locals.forward.push(Forward {
                    name: name.clone(),
                    offset,
                    definition: None,
                });
                self.locals.by_name.insert(name, Typed { ty, value });
                Ok(value)
            }
        }
    }

    /// Gives a value the name in `token`, or else the next number. Returns what to print, where a
    /// number is only a placeholder.
    pub(super) fn define_local(
        &mut self,
        token: Option<Token<'s>>,
        defined: Typed,
    ) -> Result<LocalName> {
        let offset = token.map_or(self.offset(), |token| token.start);
        let next = self.locals.next_number;
        let name = match token.filter(|token| !token.text.is_empty()) {
            Some(token) => token.name()?,
            None => Name::Number(next),
        };
        let printed = match &name {
            Name::Text(text) => {
                LocalName::Text(self.pool_text(|pool| escape::push_name(pool, text)))
            }
            Name::Number(number) if *number < next || *number > next && !self.modern() => {
                return fail(
                    offset,
                    format!("'%{number}' is out of order: the next number is {next}"),
                );
            }
            Name::Number(number) => {
                self.locals.next_number = number.saturating_add(1);
                LocalName::Number(0)
            }
        };
        if let Some(earlier) = self.locals.by_name.insert(name.clone(), defined) {
            let forward = forward_index(earlier.value).map(|index| &mut self.locals.forward[index]);
            let Some(forward) =
                forward.filter(|forward| forward.name == name && forward.definition.is_none())
            else {
                return fail(offset, format!("'%{name}' is defined twice"));
            };
            forward.definition = Some(defined.value);
            if earlier.ty != defined.ty {
                let offset = forward.offset;
                return self.type_conflict(offset, format_args!("%{name}"), defined.ty, earlier.ty);
            }
        }
        Ok(printed)
    }

    pub(super) fn type_conflict<T>(
        &self,
        offset: usize,
        name: fmt::Arguments<'_>,
        known: TypeId,
        wanted: TypeId,
    ) -> Result<T> {
        let (known, wanted) = (self.module.type_name(known), self.module.type_name(wanted));
        fail(
            offset,
            format!("'{name}' has the type '{known}', not '{wanted}'"),
        )
    }
}
