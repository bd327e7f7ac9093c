//! Functions, variables and aliases, as symbols.

use std::borrow::Cow;

use super::ids::{AttributesId, Span, TypeId, Value};
use super::opcode::keywords;

#[derive(Clone, Debug)]
pub struct Global {
    pub kind: GlobalKind,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// Written, or implied by the linkage or the visibility.
    pub dso_local: bool,
    pub dll_import: bool,
    pub thread_local: bool,
    pub is_declaration: bool,
    /// A variable declared `constant`.
    pub is_constant: bool,
    /// The type of its address.
    pub ty: TypeId,
    /// The type of what is stored there, or the function's type.
    pub value_type: TypeId,
    /// In bytes, if written.
    pub align: Option<u64>,
    /// A variable's initializer, or an alias's target.
    pub initializer: Option<Value>,
    pub(crate) name: Box<[u8]>,
    /// What an unnamed global is printed as.
    pub(crate) number: u32,
    pub(crate) function: Option<u32>,
    /// Of a variable.
    pub(crate) attributes: AttributesId,
    pub(crate) attachments: Span,
}

impl Global {
    /// The name without `@`, quotes or escapes. Empty for a numbered global.
    pub fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.name)
    }

    /// Whether the linker may choose a definition that does something else.
    pub(crate) fn may_be_replaced(&self) -> bool {
        matches!(
            self.linkage,
            Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak
        )
    }

    /// What follows its `@`.
    pub(crate) fn printed_name(&self) -> String {
        match self.name_bytes() {
            [] => self.number.to_string(),
            name => crate::escape::printed_name(name),
        }
    }

    /// As [`Global::name`], which need not be UTF-8.
    pub(crate) fn name_bytes(&self) -> &[u8] {
        &self.name
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalKind {
    Variable,
    Alias,
    IFunc,
    Function,
}

keywords! {
    Linkage {
        External "external", Private "private", Internal "internal",
        AvailableExternally "available_externally", LinkOnce "linkonce",
        LinkOnceOdr "linkonce_odr", Weak "weak", WeakOdr "weak_odr", Common "common",
        Appending "appending", ExternWeak "extern_weak",
    }
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }
}

keywords! {
    Visibility { Default "default", Hidden "hidden", Protected "protected", }
}

/// Where a global stands in LLVM's lists, which the order of attribute groups follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// At this offset.
    Defined(usize),
    /// An intrinsic that is called and never declared.
    Implied,
    /// An intrinsic that replaces an older one, first named at this offset.
    Upgraded(usize),
    /// So far only used, first at this offset.
    Used(usize),
}
