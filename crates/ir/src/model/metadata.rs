//! Views of metadata.

use super::constant::Const;
use super::ids::MetadataId;
use super::metadata_table::{Field, MetadataData, NodeKind};
use super::module::Module;

/// The index of `dbg` among the kinds of attachment.
pub(crate) const DEBUG_KIND: u32 = 0;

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
    /// The members of a `!{...}`. Empty for anything else.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Metadata<'m>> + Clone {
        let members = match self.kind() {
            Some(NodeKind::Tuple) => self.module.metadata.operands_of(self.id),
            _ => &[],
        };
        members.iter().map(move |&id| self.module.metadata(id))
    }

    pub fn as_str(self) -> Option<&'m str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    pub fn as_constant(self) -> Option<Const<'m>> {
        match self.module.metadata[self.id] {
            MetadataData::Value(value) => self.module.as_constant(value),
            _ => None,
        }
    }

    pub fn id(self) -> MetadataId {
        self.id
    }

    /// The place that a `DILocation` names.
    pub fn location(self) -> Option<DebugLocation> {
        let node = self.module.metadata.node(self.id)?;
        let file = self.field(Field::Scope)?.field(Field::File);
        let string = |field| file.and_then(|file| file.string_field(field));
        Some(DebugLocation {
            file: string(Field::Filename).unwrap_or_default(),
            directory: string(Field::Directory).unwrap_or_default(),
            line: node.line,
            column: node.column.into(),
        })
    }

    /// The call that a location was inlined at.
    pub fn inlined_at(self) -> Option<Self> {
        self.field(Field::InlinedAt)
    }

    /// The checksum of a location's file, if the debug info has one of this kind.
    pub fn source_md5(self) -> Option<String> {
        const DIGITS: usize = 32;
        let file = self.field(Field::Scope)?.field(Field::File)?;
        file.string_field(Field::Checksum)
            .filter(|digits| digits.len() == DIGITS)
    }

    #[inline]
    pub(crate) fn kind(self) -> Option<NodeKind> {
        self.module.metadata.kind(self.id)
    }

    #[inline]
    pub(crate) fn field(self, wanted: Field) -> Option<Self> {
        let mut fields = self.module.metadata.fields_of(self.id);
        let (_, operand) = fields.find(|&(field, _)| field == wanted)?;
        Some(self.module.metadata(operand))
    }

    fn string_field(self, field: Field) -> Option<String> {
        Some(String::from_utf8_lossy(self.field(field)?.as_bytes()?).into_owned())
    }

    fn as_bytes(self) -> Option<&'m [u8]> {
        match self.module.metadata[self.id] {
            MetadataData::String(span) => Some(self.module.metadata.text(span)),
            _ => None,
        }
    }
}
