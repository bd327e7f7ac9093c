//! The first word of a triple: an architecture, and perhaps a version of it.

use super::Arch;

/// Each version of the 32-bit Arm architecture: its usual name, then its other spellings.
const ARM_VERSIONS: &[&str] = &[
    "v4",
    "v4t",
    "v5t v5",
    "v5te v5e",
    "v5tej",
    "v6 v6j",
    "v6k v6hl",
    "v6kz v6z v6zk",
    "v6t2",
    "v6m v6sm",
    "v7a v7 v7l v7hl",
    "v7ve",
    "v7r",
    "v7m",
    "v7em",
    "v7s",
    "v7k",
    "v8a v8 v8l",
    "v8.1a",
    "v8.2a",
    "v8.3a",
    "v8.4a",
    "v8.5a",
    "v8.6a",
    "v8.7a",
    "v8.8a",
    "v8.9a",
    "v9a v9",
    "v9.1a",
    "v9.2a",
    "v9.3a",
    "v9.4a",
    "v9.5a",
    "v9.6a",
    "v9.7a",
    "v8r",
    "v8m.base",
    "v8m.main",
    "v8.1m.main",
];

/// Architectures whose name is one fixed word.
const WHOLE_NAMES: &[(&str, Arch, &str)] = &[
    ("i386 i486 i586 i686 i786 i886 i986", Arch::X86, ""),
    ("x86_64 amd64 x86_64h", Arch::X86_64, ""),
    ("aarch64 arm64", Arch::AArch64, ""),
    ("arm64e", Arch::AArch64, "arm64e"),
    ("arm64ec", Arch::AArch64, "arm64ec"),
    ("aarch64_be", Arch::AArch64Be, ""),
    ("aarch64_32 arm64_32", Arch::AArch64_32, ""),
    ("amdgcn", Arch::AmdGcn, ""),
    ("unknown", Arch::Unknown, ""),
];

/// The architecture and sub-architecture that `word` names.
pub(super) fn read(word: &str) -> Option<(Arch, &'static str)> {
    let whole = WHOLE_NAMES
        .iter()
        .find(|(names, ..)| names.split(' ').any(|name| name == word));
    whole
        .map(|&(_, arch, sub_arch)| (arch, sub_arch))
        .or_else(|| read_arm(word))
}

/// The usual names of the versions of 32-bit Arm.
pub(super) fn arm_versions() -> impl Iterator<Item = &'static str> {
    ARM_VERSIONS
        .iter()
        .filter_map(|spellings| spellings.split(' ').next())
}

fn read_arm(word: &str) -> Option<(Arch, &'static str)> {
    let (thumb, rest) = match word.strip_prefix("thumb") {
        Some(rest) => (true, rest),
        None => (false, word.strip_prefix("arm")?),
    };
    let without_order = rest.strip_prefix("eb").or_else(|| rest.strip_suffix("eb"));
    let version = arm_version(without_order.unwrap_or(rest))?;
    let arch = match (thumb || version == "v6m", without_order.is_some()) {
        (false, false) => Arch::Arm,
        (false, true) => Arch::ArmEb,
        (true, false) => Arch::Thumb,
        (true, true) => Arch::ThumbEb,
    };
    Some((arch, version))
}

/// The usual name of a version, or an empty one where LLVM accepts the spelling and ignores it.
fn arm_version(spelling: &str) -> Option<&'static str> {
    let known = ARM_VERSIONS
        .iter()
        .find(|names| names.split(' ').any(|name| name == spelling));
    match (known, spelling.as_bytes()) {
        (Some(names), _) => names.split(' ').next(),
        (None, [] | [b'v', b'0'..=b'9', ..]) => Some(""),
        (None, _) => None,
    }
}
