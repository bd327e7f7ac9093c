//! Target triples.

mod names;

use std::fmt;

use crate::{Arch, Error, Target};
pub use names::{Environment, ObjectFormat, Os};

/// A triple of a modelled target, or of no target. It displays as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    text: String,
    target: Option<Target>,
    arch: &'static Arch,
    sub_arch: &'static str,
    os: Os,
    os_version: [u32; 3],
    environment: Environment,
    object_format: ObjectFormat,
}

/// The words of a triple that bear each meaning.
#[derive(Default)]
struct Words<'a> {
    arch: &'a str,
    os: &'a str,
    environment: &'a str,
    object_format: &'a str,
}

impl Triple {
    /// Reads a triple as `-mtriple` does: words may be missing or out of order.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let find = |is_wanted: fn(&str) -> bool| text.split('-').find(|word| is_wanted(word));
        let first = text.split('-').next().unwrap_or_default();
        let words = Words {
            arch: find(|word| Arch::read(word).is_some()).unwrap_or(first),
            os: find(|word| Os::read(word).is_some()).unwrap_or_default(),
            environment: find(|word| Environment::read(word).is_some()).unwrap_or_default(),
            object_format: text.rsplit('-').next().unwrap_or_default(),
        };
        let windows = |environment| Words {
            os: "windows",
            environment,
            ..words
        };
        let words = if find(|word| word.starts_with("mingw")).is_some() {
            windows("gnu")
        } else if find(|word| word.starts_with("cygwin") || word.starts_with("msys")).is_some() {
            windows("cygnus")
        } else if Os::read(words.os) == Some(Os::Windows)
            && words.environment.is_empty()
            && ObjectFormat::read(words.object_format)
                .is_none_or(|format| format == ObjectFormat::Coff)
        {
            windows("msvc")
        } else {
            words
        };
        Self::from_words(text, &words)
    }

    /// Reads a triple as a module's `target triple` line does: each word means what its position says.
    pub fn parse_verbatim(text: &str) -> Result<Self, Error> {
        let mut parts = text.splitn(4, '-');
        let [arch, _vendor, os, environment] =
            std::array::from_fn(|_| parts.next().unwrap_or_default());
        Self::from_words(
            text,
            &Words {
                arch,
                os,
                environment,
                object_format: environment,
            },
        )
    }

    fn from_words(text: &str, words: &Words<'_>) -> Result<Self, Error> {
        let (target, arch, sub_arch) = match (words.arch, Arch::read(words.arch)) {
            ("" | "unknown", _) => (None, &Arch::UNKNOWN, ""),
            (_, Some((target, arch, version))) => (Some(target), arch, version),
            (word, None) => {
                return Err(Error::UnmodelledArchitecture {
                    arch: word.to_owned(),
                    triple: text.to_owned(),
                });
            }
        };
        let os = Os::read(words.os).unwrap_or(Os::Unknown);
        Ok(Self {
            text: text.to_owned(),
            target,
            arch,
            sub_arch,
            os,
            os_version: version_in(words.os),
            environment: Environment::read(words.environment).unwrap_or(Environment::Unknown),
            object_format: ObjectFormat::read(words.object_format)
                .or_else(|| (target?.descriptor().object_format)(arch, os))
                .unwrap_or(usual_format(os)),
        })
    }

    /// The target, or `None` for an empty triple.
    pub fn target(&self) -> Option<Target> {
        self.target
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn arch(&self) -> &'static Arch {
        self.arch
    }

    /// The version of the architecture in its usual spelling (`v7a`, `v8.1m.main`, `arm64e`), or `""`.
    pub fn sub_arch(&self) -> &'static str {
        self.sub_arch
    }

    pub fn os(&self) -> Os {
        self.os
    }

    /// The major, minor and patch numbers after the name of the OS. A missing one is zero.
    pub fn os_version(&self) -> [u32; 3] {
        self.os_version
    }

    pub fn environment(&self) -> Environment {
        self.environment
    }

    pub fn object_format(&self) -> ObjectFormat {
        self.object_format
    }

    /// What the rows of `triples.txt` match on: architecture, byte order, sub-architecture, OS,
    /// environment and object format.
    pub fn columns(&self) -> [&'static str; 6] {
        [
            self.arch.family,
            if self.is_big_endian() {
                "big"
            } else {
                "little"
            },
            if self.sub_arch.is_empty() {
                "none"
            } else {
                self.sub_arch
            },
            self.os.into(),
            self.environment.into(),
            self.object_format.into(),
        ]
    }

    /// Whether the architecture is a 64-bit one. Pointers may still be narrower, as under `gnux32`.
    pub fn is_64_bit(&self) -> bool {
        self.arch.is_64_bit
    }

    /// Whether the triple asks for Thumb. The `thumb-mode` feature has the last word.
    pub fn is_thumb(&self) -> bool {
        self.arch.family == "thumb"
    }

    pub fn is_big_endian(&self) -> bool {
        self.arch.is_big_endian
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

fn usual_format(os: Os) -> ObjectFormat {
    match os {
        Os::Windows | Os::Uefi => ObjectFormat::Coff,
        _ if os.is_darwin() => ObjectFormat::MachO,
        _ => ObjectFormat::Elf,
    }
}

fn version_in(os: &str) -> [u32; 3] {
    let name = Os::read(os).map_or("", <&str>::from);
    let digits = os
        .strip_prefix(name)
        .unwrap_or(os)
        .trim_start_matches(char::is_alphabetic);
    let mut numbers = digits
        .split('.')
        .map_while(|number| number.parse().ok())
        .fuse();
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}
