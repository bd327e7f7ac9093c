//! The flags of opt that are modelled, and the values that each takes.

use costlit_cost_model::Takes::{self, Architecture, Nothing, Number, OneOf, Text};
use costlit_cost_model::{Flag, target_flags};
use costlit_release::{Behaviour, Release};
use costlit_subtarget::Arch;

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

const OLD: Behaviour = LEGACY_PRINTER;
const NEW: Behaviour = Behaviour::after(Release::Llvm14);

const DENORMAL_MODES: Takes = OneOf("ieee preserve-sign positive-zero dynamic");

#[rustfmt::skip]
static FLAGS: &[Flag] = &[
    // What runs, and what it writes.
    Flag::new("passes", Text),
    Flag::new("p", Text).within(NEW),
    Flag::new("cost-model", Nothing).within(OLD),
    Flag::new("analyze", Nothing).within(OLD),
    Flag::new("disable-output", Nothing),
    Flag::new("o", Text),
    Flag::new("cost-kind", OneOf("throughput latency code-size size-latency all")),
    Flag::new("intrinsic-cost-strategy", OneOf("instruction-cost intrinsic-cost type-based-intrinsic-cost")).within(Behaviour::since(Release::Llvm21)),
    Flag::new("type-based-intrinsic-cost", Nothing).within(Behaviour::between(Release::Llvm18, Release::Llvm20)),
    Flag::new("costmodel-reduxcost", Nothing),
    // These change no cost.
    Flag::new("S", Nothing),
    Flag::new("f", Nothing),
    Flag::new("disable-verify", Nothing),
    Flag::new("verify-each", Nothing),
    Flag::new("aa-pipeline", Text),
    Flag::new("enable-new-pm", Nothing).within(OLD),
    Flag::new("frame-pointer", OneOf("all non-leaf non-leaf-no-reserve reserved none")),
    Flag::new("function-sections", Nothing),
    Flag::new("data-sections", Nothing),
    Flag::new("debugger-tune", OneOf("gdb lldb dbx sce")),
    Flag::new("thread-model", OneOf("posix single")),
    Flag::new("scalable-vectorization", OneOf("off on preferred")).within(Behaviour::since(Release::Llvm14)),
    // The target.
    Flag::new("target-abi", Text),
    Flag::new("mtriple", Text),
    Flag::new("march", Architecture),
    Flag::new("mcpu", Text),
    Flag::new("mattr", Text),
    Flag::new("data-layout", Text),
    Flag::new("relocation-model", OneOf("static pic dynamic-no-pic ropi rwpi ropi-rwpi")),
    Flag::new("code-model", OneOf("tiny small kernel medium large")),
    Flag::new("vector-library", OneOf("none Accelerate Darwin_libsystem_m LIBMVEC LIBMVEC-X86 MASSV SVML sleefgnuabi ArmPL AMDLIBM")),
    // Floating point.
    Flag::new("float-abi", OneOf("default soft hard")),
    Flag::new("fp-contract", OneOf("fast on off")),
    Flag::new("denormal-fp-math", DENORMAL_MODES),
    Flag::new("denormal-fp-math-f32", DENORMAL_MODES),
    Flag::new("enable-no-infs-fp-math", Nothing),
    Flag::new("enable-no-nans-fp-math", Nothing),
    Flag::new("enable-no-signed-zeros-fp-math", Nothing),
    Flag::new("enable-no-trapping-fp-math", Nothing),
    Flag::new("enable-unsafe-fp-math", Nothing).within(Behaviour::until(Release::Llvm21)),
];

/// The choices that only some releases offer.
#[rustfmt::skip]
const CHOICES: &[(&str, &str, Behaviour)] = &[
    ("cost-kind", "all", Behaviour::since(Release::Llvm21)),
    ("debugger-tune", "dbx", Behaviour::since(Release::Llvm14)),
    ("denormal-fp-math", "dynamic", NEW),
    ("denormal-fp-math-f32", "dynamic", NEW),
    ("frame-pointer", "non-leaf-no-reserve", Behaviour::since(Release::Llvm22)),
    ("frame-pointer", "reserved", Behaviour::since(Release::Llvm19)),
    ("vector-library", "AMDLIBM", Behaviour::since(Release::Llvm19)),
    ("vector-library", "ArmPL", NEW),
    ("vector-library", "Darwin_libsystem_m", Behaviour::since(Release::Llvm14)),
    ("vector-library", "LIBMVEC", Behaviour::since(Release::Llvm21)),
    ("vector-library", "LIBMVEC-X86", Behaviour::until(Release::Llvm20)),
    ("vector-library", "sleefgnuabi", NEW),
];

pub(crate) fn has_choice(release: Release, flag: &Flag, value: &str) -> bool {
    let is_withheld = |&(name, choice, releases): &(&str, &str, Behaviour)| {
        (name, choice) == (flag.name, value) && !release.has(releases)
    };
    !CHOICES.iter().any(is_withheld)
}

fn all() -> impl Iterator<Item = &'static Flag> {
    FLAGS.iter().chain(target_flags())
}

pub(crate) fn named(name: &str) -> Result<&'static Flag, FlagError> {
    all().find(|flag| flag.name == name).ok_or_else(|| {
        let edits = |flag: &Flag| strsim::osa_distance(name, flag.name);
        let nearest = all().min_by_key(|flag| edits(flag));
        let close = nearest.filter(|flag| edits(flag) <= (name.len() / 4).min(2));
        FlagError::Unknown {
            flag: format!("-{name}"),
            suggestion: close.map(|flag| flag.name),
        }
    })
}

/// The value in its one spelling: a switch's is `true` or `false`.
pub(crate) fn check<'a>(flag: &Flag, value: &'a str) -> Result<&'a str, FlagError> {
    let expected = match (flag.takes, value) {
        (Text, _) => return Ok(value),
        (Nothing, "" | "1" | "true" | "True" | "TRUE") => return Ok("true"),
        (Nothing, "0" | "false" | "False" | "FALSE") => return Ok("false"),
        (Nothing, _) => "true or false".to_owned(),
        (Number, _) if value.parse::<u32>().is_ok() => return Ok(value),
        (Takes::SignedNumber, _) if value.parse::<i32>().is_ok() => return Ok(value),
        (Number | Takes::SignedNumber, _) => "a number".to_owned(),
        (Architecture, _) if Arch::of_march(value).is_some() => return Ok(value),
        (Architecture, _) => {
            let names = Arch::all().flat_map(|arch| arch.march.split_whitespace());
            format!("one of {}", Vec::from_iter(names).join(", "))
        }
        (OneOf(choices), _) if choices.split([' ']).any(|choice| choice == value) => {
            return Ok(value);
        }
        (OneOf(choices), _) => format!("one of {}", choices.replace(' ', ", ")),
    };
    Err(FlagError::Value {
        flag: flag.name,
        value: value.to_owned(),
        expected,
    })
}

/// The name of each flag that is modelled, without dashes.
pub fn flag_names() -> impl Iterator<Item = &'static str> {
    all().map(|flag| flag.name)
}
