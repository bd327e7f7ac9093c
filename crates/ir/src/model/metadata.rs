//! Metadata.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::constant::Const;
use super::ids::{MetadataId, Span, Value};
use super::module::Module;

#[derive(Clone, Debug)]
pub(crate) enum MetadataData {
    Null,
    /// Unescaped, in the module's text pool.
    String(Span),
    Value(Value),
    Node(Node),
    /// Used at this offset and not yet defined. None is left after parsing.
    Undefined {
        offset: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) kind: NodeKind,
    pub(crate) distinct: bool,
    /// Of a debug node: only the nodes that its fields refer to.
    pub(crate) operands: Span,
    /// Of a debug node: what follows its `!`, with [`REFERENCE`] in place of each operand.
    pub(crate) text: DebugText,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DebugText {
    pub(crate) span: Span,
    /// Taken while the text is in the cache, and perhaps by another thread.
    pub(crate) hash: u32,
}

impl DebugText {
    /// What `pool` has from `start` on. With no text, as for a tuple, it is the default.
    #[inline]
    pub(crate) fn last_of(pool: &[u8], start: usize) -> Self {
        if start == pool.len() {
            return Self::default();
        }
        Self {
            span: Span::new(start, pool.len()),
            hash: FxBuildHasher.hash_one(&pool[start..]) as u32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NodeKind {
    Tuple,
    Location,
    /// These two have no number, and are printed in place.
    Expression,
    ArgumentList,
    /// Any other debug node.
    Debug,
}

pub(crate) const REFERENCE: u8 = b'!';
/// The index of `dbg` among the kinds of attachment.
pub(crate) const DEBUG_KIND: u32 = 0;

impl MetadataId {
    pub(crate) const NULL: MetadataId = MetadataId(0);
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
            MetadataData::Node(Node {
                kind: NodeKind::Tuple,
                operands,
                ..
            }) => operands,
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

    pub fn id(self) -> MetadataId {
        self.id
    }

    /// The place that a `DILocation` names.
    pub fn location(self) -> Option<DebugLocation> {
        let number = |name| {
            self.field(name)
                .and_then(|(text, _)| str::from_utf8(text).ok()?.parse().ok())
        };
        let file = self.node_field("scope")?.node_field("file");
        let string = |name| {
            file.and_then(|file| file.string_field(name))
                .unwrap_or_default()
        };
        Some(DebugLocation {
            file: string("filename"),
            directory: string("directory"),
            line: number("line").unwrap_or(0),
            column: number("column").unwrap_or(0),
        })
    }

    /// The call that a location was inlined at.
    pub fn inlined_at(self) -> Option<Self> {
        match self.module.node_operands(self.id).last() {
            // LLVM prints it last.
            Some(&last) if self.text().ends_with(b" inlinedAt: !)") => {
                Some(self.module.metadata(last))
            }
            _ => self.node_field("inlinedAt"),
        }
    }

    /// The checksum of a location's file, if the debug info has one of this kind.
    pub fn source_md5(self) -> Option<String> {
        const DIGITS: usize = 32;
        let file = self.node_field("scope")?.node_field("file")?;
        file.string_field("checksum")
            .filter(|digits| digits.len() == DIGITS)
    }

    fn string_field(self, name: &str) -> Option<String> {
        // From bitcode, a string is an operand like a node.
        if let Some(&MetadataData::String(text)) = self.node_field(name).map(Metadata::data) {
            return Some(String::from_utf8_lossy(&self.module.text[text.range()]).into_owned());
        }
        let text = self
            .field(name)?
            .0
            .strip_prefix(b"\"")?
            .strip_suffix(b"\"")?;
        Some(String::from_utf8_lossy(&crate::escape::unescape(text)).into_owned())
    }

    pub(crate) fn node_field(self, name: &str) -> Option<Metadata<'m>> {
        let (_, index) = self.field(name).filter(|(text, _)| *text == [REFERENCE])?;
        Some(
            self.module
                .metadata(*self.module.node_operands(self.id).get(index)?),
        )
    }

    /// Such as `DISubprogram`. Empty for anything but a debug node.
    pub(crate) fn debug_kind(self) -> &'m [u8] {
        let mut parts = self.text().split(|&byte| byte == b'(');
        parts.next().unwrap_or_default()
    }

    fn text(self) -> &'m [u8] {
        let node = self.module.node(self.id);
        node.map_or(&[], |node| &self.module.debug_text[node.text.span.range()])
    }

    pub(crate) fn has_field(self, name: &str) -> bool {
        self.field(name).is_some_and(|(text, _)| text != b"null")
    }

    /// The text of a debug node's field, and how many operands come before it.
    fn field(self, name: &str) -> Option<(&'m [u8], usize)> {
        let mut in_string = false;
        let ends_field = move |byte: &u8| {
            in_string ^= *byte == b'"';
            !in_string && b"(,)".contains(byte)
        };
        let mut operands = 0;
        self.text().split(ends_field).find_map(|field| {
            let value = field
                .trim_ascii()
                .strip_prefix(name.as_bytes())
                .and_then(|rest| rest.strip_prefix(b":"));
            let before = operands;
            operands += usize::from(field.trim_ascii().ends_with(&[REFERENCE]));
            Some((value?.trim_ascii(), before))
        })
    }
}
