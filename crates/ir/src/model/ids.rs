//! Small indices into a module's arenas.

use std::ops::Range;

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $visibility struct $name(pub(crate) u32);

        impl $name {
            /// The position in the module's arena, for side tables.
            #[inline]
            $visibility fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// An interned type: equal types have equal ids.
    pub TypeId;
    /// An instruction. Ids rise in source order through the whole module.
    pub InstId;
    /// A basic block. Ids rise in source order through the whole module.
    pub BlockId;
    /// An argument of a function.
    pub ArgId;
    /// An interned constant: equal constants have equal ids.
    pub ConstId;
    /// A function, variable, alias or ifunc.
    pub GlobalId;
    /// A metadata node, string or wrapped value.
    pub MetadataId;
    /// An inline assembly callee.
    pub InlineAsmId;
    pub(crate) AttributesId;
}

/// Anything that can be an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Inst(InstId),
    Arg(ArgId),
    Const(ConstId),
    Global(GlobalId),
    Block(BlockId),
    Metadata(MetadataId),
    InlineAsm(InlineAsmId),
}

impl Value {
    /// Whether LLVM counts this as a constant, which the address of a global is too.
    pub fn is_constant(self) -> bool {
        matches!(self, Value::Const(_) | Value::Global(_))
    }
}

/// A run of entries in one of the module's pools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    #[inline]
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Span {
            start: start as u32,
            end: end as u32,
        }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(crate) fn moved_by(self, entries: usize) -> Self {
        Span::new(self.range().start + entries, self.range().end + entries)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// How a local value is printed after its `%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LocalName {
    /// An instruction with no result.
    None,
    Number(u32),
    /// Already quoted and escaped, in the module's text pool.
    Text(Span),
}
