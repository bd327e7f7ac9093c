//! Attributes of functions, calls, parameters and results.

use super::ids::TypeId;

/// A set of attributes, in the order LLVM prints them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes(pub(crate) Vec<Attribute>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub name: std::borrow::Cow<'static, str>,
    pub value: AttributeValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttributeValue {
    /// A bare keyword.
    None,
    /// As in `align 4` or `dereferenceable(8)`.
    Int(u64),
    /// As in `byval(i32)`. For `align`, the alignment is this type's: see [`crate::Call::argument_align`].
    Type(TypeId),
    /// Whatever else stands in parentheses, as LLVM prints it: `memory(argmem: read)`.
    Arguments(Box<str>),
    /// The value of a quoted attribute, empty if it has none.
    String(Box<str>),
}

impl Attributes {
    pub fn iter(&self) -> impl Iterator<Item = &Attribute> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&AttributeValue> {
        self.0
            .iter()
            .find(|attribute| attribute.name == name)
            .map(|attribute| &attribute.value)
    }

    /// Whether there is a keyword or a quoted attribute of this name.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The value of a quoted attribute, or the text in a keyword's parentheses.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            AttributeValue::String(text) | AttributeValue::Arguments(text) => Some(text),
            _ => None,
        }
    }

    pub fn int(&self, name: &str) -> Option<u64> {
        match self.get(name)? {
            AttributeValue::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// In bytes.
    pub fn align(&self) -> Option<u64> {
        self.int("align")
    }
}

impl super::ids::AttributesId {
    pub(crate) const EMPTY: Self = Self(0);
}
