//! The flags of opt that are modelled, and the values that each takes.

use costlit_release::{Behaviour, Release};

use self::Takes::{Nothing, Number, OneOf, Text};
use crate::style::LEGACY_PRINTER;

/// A command line that the cost printer does not answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlagError {
    #[error("the flag '{flag}' is not modelled{}", hint(*.suggestion))]
    Unknown {
        flag: String,
        suggestion: Option<&'static str>,
    },
    #[error("the pass '{0}' is not modelled; only 'print<cost-model>' is")]
    Pass(String),
    #[error("the flag '-{0}' needs a value")]
    MissingValue(&'static str),
    #[error("the flag '-{flag}' takes {expected}, not '{value}'")]
    Value {
        flag: &'static str,
        value: String,
        expected: String,
    },
    #[error("{release} has no '{what}'")]
    NotInRelease { what: String, release: Release },
    #[error(
        "no costs are asked for; add -passes='print<cost-model>' -disable-output, or -cost-model -analyze"
    )]
    NoPrinter,
    #[error("writing the module is not modelled; add -disable-output")]
    WritesModule,
    #[error("writing the report to '{0}' with -o is not modelled; redirect it instead")]
    WritesFile(String),
    #[error("-analyze conflicts with -{0}")]
    Conflict(&'static str),
    #[error("there is more than one input file: '{0}' and '{1}'")]
    SecondInput(String, String),
}

fn hint(suggestion: Option<&str>) -> String {
    suggestion.map_or_else(String::new, |name| format!("; did you mean '-{name}'?"))
}

#[derive(Debug)]
pub(crate) struct Flag {
    pub(crate) name: &'static str,
    pub(crate) takes: Takes,
    pub(crate) releases: Behaviour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// A switch. It may still be given `=true` or `=false`.
    Nothing,
    Text,
    Number,
    /// Choices, separated by spaces.
    OneOf(&'static str),
}

const ANY: Behaviour = Behaviour::ALWAYS;
const OLD: Behaviour = LEGACY_PRINTER;
const NEW: Behaviour = Behaviour::after(Release::Llvm14);

const fn flag(name: &'static str, takes: Takes, releases: Behaviour) -> Flag {
    Flag {
        name,
        takes,
        releases,
    }
}

const DENORMAL_MODES: Takes = OneOf("ieee preserve-sign positive-zero dynamic");

#[rustfmt::skip]
static FLAGS: &[Flag] = &[
    // What runs, and what it writes.
    flag("passes", Text, ANY),
    flag("p", Text, NEW),
    flag("cost-model", Nothing, OLD),
    flag("analyze", Nothing, OLD),
    flag("disable-output", Nothing, ANY),
    flag("o", Text, ANY),
    flag("cost-kind", OneOf("throughput latency code-size size-latency all"), ANY),
    flag("intrinsic-cost-strategy", OneOf("instruction-cost intrinsic-cost type-based-intrinsic-cost"), NEW),
    flag("costmodel-reduxcost", Nothing, ANY),
    // These change no cost.
    flag("S", Nothing, ANY),
    flag("f", Nothing, ANY),
    flag("disable-verify", Nothing, ANY),
    flag("verify-each", Nothing, ANY),
    flag("aa-pipeline", Text, ANY),
    flag("enable-new-pm", Nothing, OLD),
    flag("frame-pointer", OneOf("all non-leaf non-leaf-no-reserve reserved none"), ANY),
    flag("function-sections", Nothing, ANY),
    flag("data-sections", Nothing, ANY),
    flag("debugger-tune", OneOf("gdb lldb dbx sce"), ANY),
    flag("thread-model", OneOf("posix single"), ANY),
    // The target.
    flag("target-abi", Text, ANY),
    flag("mtriple", Text, ANY),
    flag("march", OneOf("x86 x86-64 aarch64 arm64 arm thumb amdgcn"), ANY),
    flag("mcpu", Text, ANY),
    flag("mattr", Text, ANY),
    flag("data-layout", Text, ANY),
    flag("relocation-model", OneOf("static pic dynamic-no-pic ropi rwpi ropi-rwpi"), ANY),
    flag("code-model", OneOf("tiny small kernel medium large"), ANY),
    flag("vector-library", OneOf("none Accelerate Darwin_libsystem_m LIBMVEC LIBMVEC-X86 MASSV SVML sleefgnuabi ArmPL AMDLIBM"), ANY),
    // Floating point.
    flag("float-abi", OneOf("default soft hard"), ANY),
    flag("fp-contract", OneOf("fast on off"), ANY),
    flag("denormal-fp-math", DENORMAL_MODES, ANY),
    flag("denormal-fp-math-f32", DENORMAL_MODES, ANY),
    flag("enable-no-infs-fp-math", Nothing, ANY),
    flag("enable-no-nans-fp-math", Nothing, ANY),
    flag("enable-no-signed-zeros-fp-math", Nothing, ANY),
    flag("enable-no-trapping-fp-math", Nothing, ANY),
    flag("enable-unsafe-fp-math", Nothing, OLD),
    // AArch64.
    flag("aarch64-sve-vector-bits-min", Number, ANY),
    flag("aarch64-sve-vector-bits-max", Number, ANY),
    flag("aarch64-insert-extract-base-cost", Number, NEW),
    flag("aarch64-base-histcnt-cost", Number, NEW),
    flag("force-streaming", Nothing, NEW),
    flag("force-streaming-compatible", Nothing, NEW),
    flag("sve-gather-overhead", Number, NEW),
    flag("sve-scatter-overhead", Number, NEW),
    flag("sve-vscale-for-tuning", Number, NEW),
    // ARM.
    flag("enable-arm-maskedgatscat", Nothing, ANY),
    flag("enable-arm-maskedldst", Nothing, ANY),
    flag("mve-max-interleave-factor", Number, ANY),
];

impl Flag {
    pub(crate) fn named(name: &str) -> Result<&'static Self, FlagError> {
        FLAGS.iter().find(|flag| flag.name == name).ok_or_else(|| {
            let edits = |flag: &Self| strsim::osa_distance(name, flag.name);
            let nearest = FLAGS.iter().min_by_key(|flag| edits(flag));
            let close = nearest.filter(|flag| edits(flag) <= (name.len() / 4).min(2));
            FlagError::Unknown {
                flag: format!("-{name}"),
                suggestion: close.map(|flag| flag.name),
            }
        })
    }

    /// The value in its one spelling: a switch's is `true` or `false`.
    pub(crate) fn check<'a>(&self, value: &'a str) -> Result<&'a str, FlagError> {
        let expected = match (self.takes, value) {
            (Text, _) => return Ok(value),
            (Nothing, "" | "1" | "true" | "True" | "TRUE") => return Ok("true"),
            (Nothing, "0" | "false" | "False" | "FALSE") => return Ok("false"),
            (Nothing, _) => "true or false".to_owned(),
            (Number, _) if value.parse::<u32>().is_ok() => return Ok(value),
            (Number, _) => "a number".to_owned(),
            (OneOf(choices), _) if choices.split(' ').any(|choice| choice == value) => {
                return Ok(value);
            }
            (OneOf(choices), _) => format!("one of {}", choices.replace(' ', ", ")),
        };
        Err(FlagError::Value {
            flag: self.name,
            value: value.to_owned(),
            expected,
        })
    }
}

/// The name of each flag that is modelled, without dashes.
pub fn flag_names() -> impl Iterator<Item = &'static str> {
    FLAGS.iter().map(|flag| flag.name)
}
