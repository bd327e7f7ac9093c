//! The names inside one function, and operands that use them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parser, Result, Typed, fail};
use crate::build::function::forward_index;
use crate::dialect::GAPS_IN_VALUE_NUMBERS;
use crate::model::ids::LocalName;
use crate::{TypeId, Value};

#[derive(Default)]
pub(super) struct Locals<'s> {
    by_name: FxHashMap<Name<'s>, Typed>,
    /// One for each of the builder's forward references.
    forward: Vec<Forward<'s>>,
    /// What the next value without a name is called in the source.
    next_number: u32,
    /// The operands that debug records have had, as they are written. Each is checked only once.
    pub(super) described: FxHashSet<&'s [u8]>,
    pub(super) in_function: bool,
}

struct Forward<'s> {
    name: Name<'s>,
    offset: usize,
    is_defined: bool,
}

impl Locals<'_> {
    pub(super) fn new() -> Self {
        const USUAL_NAMES: usize = 100;
        let mut locals = Self::default();
        locals.by_name.reserve(USUAL_NAMES);
        locals
    }

    pub(super) fn clear(&mut self) {
        // Clearing takes time by capacity, which one large function must not pass on to the rest.
        if self.by_name.capacity() > 8 * self.by_name.len() + 256 {
            *self = Self::new();
        }
        self.by_name.clear();
        self.described = FxHashSet::default();
        self.forward.clear();
        self.next_number = 0;
    }

    /// Fails if a name was used and never defined.
    pub(super) fn check_defined(&self) -> Result<()> {
        match self.forward.iter().find(|forward| !forward.is_defined) {
            Some(Forward { name, offset, .. }) => {
                fail(*offset, format!("'%{name}' is not defined"))
            }
            None => Ok(()),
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

    #[inline(always)]
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        match self.token.kind {
            Kind::Local => {
                let token = self.advance();
                self.local(token, ty)
            }
            Kind::Global => self.global_reference(ty).map(Value::Global),
            _ => self
                .constant(ty)
                .map(|constant| self.builder.operand_of(constant).value),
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
            Some(known) => {
                self.builder
                    .type_conflict(offset, format_args!("%{name}"), known.ty, ty)
            }
            None => {
                let value = self.builder.forward_reference(ty);
                self.locals.forward.push(Forward {
                    name: name.clone(),
                    offset,
                    is_defined: false,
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
            Name::Text(text) => self.builder.pool_name(text),
            Name::Number(number)
                if *number < next || *number > next && !self.builder.has(GAPS_IN_VALUE_NUMBERS) =>
            {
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
                forward.filter(|forward| forward.name == name && !forward.is_defined)
            else {
                return fail(offset, format!("'%{name}' is defined twice"));
            };
            forward.is_defined = true;
            self.builder.define_forward(earlier.value, defined.value);
            if earlier.ty != defined.ty {
                let offset = forward.offset;
                return self.builder.type_conflict(
                    offset,
                    format_args!("%{name}"),
                    defined.ty,
                    earlier.ty,
                );
            }
        }
        Ok(printed)
    }
}
