//! Metadata.

use super::constant::Const;
use super::ids::{MetadataId, Span, Value};
use super::module::Module;

#[derive(Clone, Debug)]
pub(crate) enum MetadataData {
    Null,
    /// Unescaped, in the module's text pool.
    String(Span),
    Value(Value),
    Tuple {
        distinct: bool,
        operands: Span,
    },
}

/// A place in the source that the IR was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebugLocation {
    pub file: String,
    pub directory: String,
    pub line: u32,
    pub column: u32,
}

/// A view of a metadata node, string or wrapped value.
#[derive(Clone, Copy)]
pub struct Metadata<'m> {
    pub(crate) module: &'m Module,
    pub(crate) id: MetadataId,
}

impl<'m> Metadata<'m> {
    fn data(self) -> &'m MetadataData {
        &self.module.metadata[self.id.index()]
    }

    /// The members of a `!{...}`. Empty for anything else.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Metadata<'m>> + Clone {
        let span = match *self.data() {
            MetadataData::Tuple { operands, .. } => operands,
            _ => Span::default(),
        };
        self.module.metadata_operands[span.range()]
            .iter()
            .map(move |&id| self.module.metadata(id))
    }

    pub fn as_str(self) -> Option<&'m str> {
        match *self.data() {
            MetadataData::String(span) => str::from_utf8(&self.module.text[span.range()]).ok(),
            _ => None,
        }
    }

    pub fn as_constant(self) -> Option<Const<'m>> {
        match *self.data() {
            MetadataData::Value(value) => self.module.as_constant(value),
            _ => None,
        }
    }

    pub(crate) fn location(self) -> Option<DebugLocation> {
        None
    }
}
