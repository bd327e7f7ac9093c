//! FileCheck's flags, and what each one sets.

use bstr::ByteSlice;

use super::Invocation;
use crate::report::DumpFilter;
use crate::session::DumpWhen;

type Applied = Result<(), String>;

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// On, unless `=false` or `=0` follows.
    Switch(fn(&mut Invocation, bool)),
    /// Takes a value, after `=` or as the next word.
    Value(fn(&mut Invocation, &[u8]) -> Applied),
    /// Prints this and ends the run.
    Print(&'static str),
}

use Flag::{Print, Switch, Value};

/// What `--help` prints.
pub const HELP_TEXT: &str = include_str!("help.txt");
const HELP: Flag = Print(HELP_TEXT);
const VERSION: Flag = Print(concat!(
    "costlit FileCheck ",
    env!("CARGO_PKG_VERSION"),
    "\n  Compatible with LLVM version 22\n"
));
const IGNORED_SWITCH: Flag = Switch(|_, _| {});
const IGNORED_VALUE: Flag = Value(|_, _| Ok(()));

const DUMP_WHEN: [(&str, DumpWhen); 4] = [
    ("help", DumpWhen::Help),
    ("always", DumpWhen::Always),
    ("fail", DumpWhen::Fail),
    ("never", DumpWhen::Never),
];

const DUMP_FILTERS: [(&str, DumpFilter); 4] = [
    ("all", DumpFilter::All),
    ("annotation-full", DumpFilter::AnnotationFull),
    ("annotation", DumpFilter::Annotation),
    ("error", DumpFilter::Error),
];

/// Every flag but `-D`, whose value is joined to it.
#[rustfmt::skip]
pub(super) const FLAGS: &[(&str, Flag)] = &[
    ("allow-deprecated-dag-overlap", Switch(|call, on| call.options.allow_deprecated_dag_overlap = on)),
    ("allow-empty", Switch(|call, on| call.options.allow_empty = on)),
    ("allow-unused-prefixes", Switch(|call, on| call.options.allow_unused_prefixes = on)),
    ("check-prefix", Value(check_prefix)),
    ("check-prefixes", Value(check_prefixes)),
    ("color", Switch(|call, on| call.presentation.color = Some(on))),
    ("comment-prefixes", Value(comment_prefixes)),
    ("dump-input", Value(dump_input)),
    ("dump-input-context", Value(dump_input_context)),
    ("dump-input-filter", Value(dump_input_filter)),
    ("enable-var-scope", Switch(|call, on| call.options.enable_var_scope = on)),
    ("ignore-case", Switch(|call, on| call.options.ignore_case = on)),
    ("implicit-check-not", Value(implicit_check_not)),
    ("input-file", Value(input_file)),
    ("match-full-lines", Switch(|call, on| call.options.match_full_lines = on)),
    ("strict-whitespace", Switch(|call, on| call.options.strict_whitespace = on)),
    ("v", Switch(|call, on| call.is_verbose = on)),
    ("vv", Switch(|call, on| call.is_very_verbose = on)),

    ("h", HELP),
    ("help", HELP),
    ("help-hidden", HELP),
    ("help-list", HELP),
    ("help-list-hidden", HELP),
    ("version", VERSION),

    // Every LLVM tool has these. They mean nothing to FileCheck.
    ("crash-diagnostics-dir", IGNORED_VALUE),
    ("debug-counter", IGNORED_VALUE),
    ("debug-counter-break-on-last", IGNORED_SWITCH),
    ("disable-symbolication", IGNORED_SWITCH),
    ("info-output-file", IGNORED_VALUE),
    ("print-all-options", IGNORED_SWITCH),
    ("print-debug-counter", IGNORED_SWITCH),
    ("print-debug-counter-queries", IGNORED_SWITCH),
    ("print-options", IGNORED_SWITCH),
    ("rng-seed", Value(|_, value| number::<u64>(value, "ulong").map(drop))),
    ("sort-timers", IGNORED_SWITCH),
    ("stats", IGNORED_SWITCH),
    ("stats-json", IGNORED_SWITCH),
    ("track-memory", IGNORED_SWITCH),
];

fn text(value: &[u8]) -> String {
    value.to_str_lossy().into_owned()
}

fn check_prefix(call: &mut Invocation, value: &[u8]) -> Applied {
    call.options.check_prefixes.push(text(value));
    Ok(())
}

fn check_prefixes(call: &mut Invocation, value: &[u8]) -> Applied {
    call.options
        .check_prefixes
        .extend(value.split(|&byte| byte == b',').map(text));
    Ok(())
}

fn comment_prefixes(call: &mut Invocation, value: &[u8]) -> Applied {
    call.options
        .comment_prefixes
        .extend(value.split(|&byte| byte == b',').map(text));
    Ok(())
}

fn implicit_check_not(call: &mut Invocation, value: &[u8]) -> Applied {
    call.options.implicit_check_not.push(value.to_vec());
    Ok(())
}

fn input_file(call: &mut Invocation, value: &[u8]) -> Applied {
    call.input_file = Some(value.to_path_lossy().into_owned());
    Ok(())
}

fn dump_input(call: &mut Invocation, value: &[u8]) -> Applied {
    raise(&mut call.presentation.dump, choice(&DUMP_WHEN, value)?)
}

fn dump_input_filter(call: &mut Invocation, value: &[u8]) -> Applied {
    raise(
        &mut call.presentation.dump_filter,
        choice(&DUMP_FILTERS, value)?,
    )
}

fn dump_input_context(call: &mut Invocation, value: &[u8]) -> Applied {
    raise(
        &mut call.presentation.dump_context,
        number::<u32>(value, "uint")? as usize,
    )
}

/// Of the values given for a dump flag, the one that shows most wins.
fn raise<T: Ord>(setting: &mut Option<T>, value: T) -> Applied {
    *setting = setting.take().max(Some(value));
    Ok(())
}

fn choice<T: Copy>(choices: &[(&str, T)], value: &[u8]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| name.as_bytes() == value);
    found
        .map(|&(_, choice)| choice)
        .ok_or_else(|| format!("Cannot find option named '{}'!", value.as_bstr()))
}

fn number<T: TryFrom<u64>>(value: &[u8], type_name: &str) -> Result<T, String> {
    let (radix, digits) = crate::numeric::split_radix(value);
    let digits = digits
        .to_str()
        .ok()
        .filter(|digits| !digits.starts_with('+'));
    digits
        .and_then(|digits| T::try_from(u64::from_str_radix(digits, radix).ok()?).ok())
        .ok_or_else(|| {
            format!(
                "'{}' value invalid for {type_name} argument!",
                value.as_bstr()
            )
        })
}

pub(super) fn truth(value: Option<&[u8]>) -> Result<bool, String> {
    match value.unwrap_or_default() {
        b"" | b"1" | b"true" | b"True" | b"TRUE" => Ok(true),
        b"0" | b"false" | b"False" | b"FALSE" => Ok(false),
        other => Err(format!(
            "'{}' is invalid value for boolean argument! Try 0 or 1",
            other.as_bstr()
        )),
    }
}

/// The name of each flag, without dashes.
pub fn flag_names() -> impl Iterator<Item = &'static str> {
    FLAGS.iter().map(|&(name, _)| name)
}
