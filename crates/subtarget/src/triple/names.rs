//! The words that a triple is made of.

use strum::{Display, EnumIter, IntoEnumIterator, IntoStaticStr};

#[derive(Clone, Copy, Debug, Display, EnumIter, IntoStaticStr, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Os {
    Unknown,
    Linux,
    Windows,
    Uefi,
    Darwin,
    MacOsx,
    Ios,
    TvOs,
    WatchOs,
    XrOs,
    BridgeOs,
    DriverKit,
    FreeBsd,
    KFreeBsd,
    NetBsd,
    OpenBsd,
    DragonFly,
    Solaris,
    Fuchsia,
    Haiku,
    Hurd,
    LiteOs,
    Rtems,
    ElfIamcu,
    Ps4,
    Ps5,
    AmdHsa,
    AmdPal,
    Mesa3d,
    Aix,
    Zos,
    Wasi,
    Emscripten,
    Cuda,
    Nvcl,
}

#[derive(Clone, Copy, Debug, Display, EnumIter, IntoStaticStr, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Environment {
    Unknown,
    Gnu,
    GnuEabi,
    GnuEabiHf,
    GnuX32,
    #[strum(to_string = "gnu_ilp32")]
    GnuIlp32,
    Eabi,
    EabiHf,
    Android,
    Musl,
    MuslEabi,
    MuslEabiHf,
    MuslX32,
    Ohos,
    Msvc,
    Itanium,
    Cygnus,
    Simulator,
    MacAbi,
}

#[derive(Clone, Copy, Debug, Display, EnumIter, IntoStaticStr, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ObjectFormat {
    Elf,
    MachO,
    XCoff,
    Coff,
    Goff,
    Wasm,
}

impl Os {
    pub fn is_darwin(self) -> bool {
        use Os::{BridgeOs, Darwin, DriverKit, Ios, MacOsx, TvOs, WatchOs, XrOs};
        matches!(
            self,
            Darwin | MacOsx | Ios | TvOs | WatchOs | XrOs | BridgeOs | DriverKit
        )
    }

    pub(super) fn read(word: &str) -> Option<Self> {
        const OTHER_NAMES: [(&str, Os); 3] = [
            ("macos", Os::MacOsx),
            ("win32", Os::Windows),
            ("visionos", Os::XrOs),
        ];
        longest_prefix(word)
            .filter(|&os| os != Self::Unknown)
            .or_else(|| {
                OTHER_NAMES
                    .iter()
                    .find(|(name, _)| word.starts_with(name))
                    .map(|&(_, os)| os)
            })
    }
}

impl Environment {
    pub(super) fn read(word: &str) -> Option<Self> {
        longest_prefix(word).filter(|&environment| environment != Self::Unknown)
    }
}

impl ObjectFormat {
    pub(super) fn read(word: &str) -> Option<Self> {
        Self::iter().find(|&format| word.ends_with(<&str>::from(format)))
    }
}

/// A name may be followed by anything, which is usually a version.
fn longest_prefix<T: IntoEnumIterator + Copy + Into<&'static str>>(word: &str) -> Option<T> {
    T::iter()
        .filter(|&name| word.starts_with(name.into()))
        .max_by_key(|&name| name.into().len())
}
