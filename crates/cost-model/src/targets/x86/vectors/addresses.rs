//! Addressing modes: `base + displacement + scale * index`.

use costlit_ir::{Global, GlobalKind, Linkage, Value};
use costlit_subtarget::{Environment, ObjectFormat, Os};

use super::Vectors;
use crate::context::Context;
use crate::query::Address;
use crate::targets::Platform;

/// How code reaches globals.
pub(super) struct Linking {
    format: ObjectFormat,
    is_64_bit: bool,
    relocation: Relocation,
    is_windows: bool,
    is_small: bool,
    is_large: bool,
    /// The linkers of MinGW and Cygwin may import a variable that is only declared.
    imports_variables: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relocation {
    Static,
    DynamicNoPic,
    Pic,
}

impl Linking {
    pub(super) fn new(platform: Platform, is_64_bit: bool) -> Self {
        let (flags, format) = (&platform.settings.flags, platform.triple.object_format());
        let os = platform.triple.os();
        let (is_darwin, is_windows) = (os.is_darwin(), os == Os::Windows);
        let relocation = match flags.get("relocation-model") {
            Some("pic") => Relocation::Pic,
            _ if is_darwin && is_64_bit => Relocation::Pic,
            Some("dynamic-no-pic") if is_64_bit => Relocation::Pic,
            None if is_windows && is_64_bit => Relocation::Pic,
            Some("dynamic-no-pic") | None if is_darwin => Relocation::DynamicNoPic,
            _ => Relocation::Static,
        };
        let code_model = flags.get("code-model").unwrap_or("small");
        Self {
            format,
            is_64_bit,
            relocation,
            is_small: code_model == "small",
            is_large: code_model == "large",
            imports_variables: matches!(
                platform.triple.environment(),
                Environment::Gnu | Environment::Cygnus
            ),
            is_windows,
        }
    }

    /// Whether the global's address must itself be loaded.
    fn is_indirect(&self, global: &Global) -> bool {
        let is_pic = self.relocation == Relocation::Pic;
        let is_declared = global.is_declaration || global.linkage == Linkage::AvailableExternally;
        let is_strong = !is_declared && global.linkage == Linkage::External;
        match self.format {
            _ if self.is_large && !is_pic => false,
            ObjectFormat::MachO if global.dso_local => {
                is_pic && !self.is_64_bit && (is_declared || global.linkage == Linkage::Common)
            }
            _ if global.dso_local => false,
            ObjectFormat::Coff => {
                let may_be_imported =
                    self.imports_variables && is_declared && global.kind == GlobalKind::Variable;
                global.dll_import || may_be_imported || global.linkage == Linkage::ExternWeak
            }
            ObjectFormat::MachO => self.relocation != Relocation::Static && !is_strong,
            _ => !self.is_windows && (is_pic || self.is_64_bit),
        }
    }

    /// Whether a global is addressed from the instruction pointer, which leaves room for no more.
    fn is_relative(&self) -> bool {
        self.is_64_bit && (self.relocation == Relocation::Pic || !self.is_small)
    }
}

impl Vectors {
    pub(in super::super) fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        let Address { offset, scale, .. } = *address;
        if i32::try_from(offset).is_err() {
            return false;
        }
        let Some(Value::Global(global)) = address.global.map(|global| global.value) else {
            return matches!(scale, 0 | 1 | 2 | 4 | 8);
        };
        if self.linking.is_indirect(cx.scope.module.global(global)) {
            false
        } else if self.linking.is_relative() {
            offset == 0 && matches!(scale, 0 | 1)
        } else {
            // The index can serve as the base register too, which adds one to its scale.
            matches!(scale, 0..=5 | 8 | 9) && Some(offset) < cx.quantity("global-offset-limit")
        }
    }
}
