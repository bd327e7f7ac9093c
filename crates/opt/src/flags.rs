//! The flags of opt that are modelled, and the values that each takes.

use costlit_cost_model::Release;

use self::Era::{Any, New, Old};
use self::Takes::{Nothing, Number, OneOf, Text};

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
    pub(crate) era: Era,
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

/// The releases that have a flag: those with the legacy pass manager's printer, or those without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Era {
    Any,
    Old,
    New,
}

const fn flag(name: &'static str, takes: Takes, era: Era) -> Flag {
    Flag { name, takes, era }
}

const DENORMAL_MODES: Takes = OneOf("ieee preserve-sign positive-zero dynamic");

#[rustfmt::skip]
static FLAGS: &[Flag] = &[
    // What runs, and what it writes.
    flag("passes", Text, Any),
    flag("p", Text, New),
    flag("cost-model", Nothing, Old),
    flag("analyze", Nothing, Old),
    flag("disable-output", Nothing, Any),
    flag("o", Text, Any),
    flag("cost-kind", OneOf("throughput latency code-size size-latency all"), Any),
    flag("intrinsic-cost-strategy", OneOf("instruction-cost intrinsic-cost type-based-intrinsic-cost"), New),
    flag("costmodel-reduxcost", Nothing, Any),
    // These change no cost.
    flag("S", Nothing, Any),
    flag("f", Nothing, Any),
    flag("disable-verify", Nothing, Any),
    flag("verify-each", Nothing, Any),
    flag("aa-pipeline", Text, Any),
    flag("enable-new-pm", Nothing, Old),
    flag("frame-pointer", OneOf("all non-leaf non-leaf-no-reserve reserved none"), Any),
    flag("function-sections", Nothing, Any),
    flag("data-sections", Nothing, Any),
    flag("debugger-tune", OneOf("gdb lldb dbx sce"), Any),
    flag("thread-model", OneOf("posix single"), Any),
    // The target.
    flag("target-abi", Text, Any),
    flag("mtriple", Text, Any),
    flag("march", OneOf("x86 x86-64 aarch64 arm64 arm thumb amdgcn"), Any),
    flag("mcpu", Text, Any),
    flag("mattr", Text, Any),
    flag("data-layout", Text, Any),
    flag("relocation-model", OneOf("static pic dynamic-no-pic ropi rwpi ropi-rwpi"), Any),
    flag("code-model", OneOf("tiny small kernel medium large"), Any),
    flag("vector-library", OneOf("none Accelerate Darwin_libsystem_m LIBMVEC LIBMVEC-X86 MASSV SVML sleefgnuabi ArmPL AMDLIBM"), Any),
    // Floating point.
    flag("float-abi", OneOf("default soft hard"), Any),
    flag("fp-contract", OneOf("fast on off"), Any),
    flag("denormal-fp-math", DENORMAL_MODES, Any),
    flag("denormal-fp-math-f32", DENORMAL_MODES, Any),
    flag("enable-no-infs-fp-math", Nothing, Any),
    flag("enable-no-nans-fp-math", Nothing, Any),
    flag("enable-no-signed-zeros-fp-math", Nothing, Any),
    flag("enable-no-trapping-fp-math", Nothing, Any),
    flag("enable-unsafe-fp-math", Nothing, Old),
    // AArch64.
    flag("aarch64-sve-vector-bits-min", Number, Any),
    flag("aarch64-sve-vector-bits-max", Number, Any),
    flag("aarch64-insert-extract-base-cost", Number, New),
    flag("aarch64-base-histcnt-cost", Number, New),
    flag("force-streaming", Nothing, New),
    flag("force-streaming-compatible", Nothing, New),
    flag("sve-gather-overhead", Number, New),
    flag("sve-scatter-overhead", Number, New),
    flag("sve-vscale-for-tuning", Number, New),
    // ARM.
    flag("enable-arm-maskedgatscat", Nothing, Any),
    flag("enable-arm-maskedldst", Nothing, Any),
    flag("mve-max-interleave-factor", Number, Any),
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
