//! Decides from a test's text alone whether and how it is to be updated.

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, generated_note};
use costlit_suite::Test;

use crate::existing::directives_under;
use crate::note::Note;
use crate::prefixes::exclusive;
use crate::style::Style;
use crate::styles::STYLES;
use crate::{HandWritten, Skip};

const OPT_OUT: &str = "NOTE: Do not autogenerate";

pub(crate) enum Method {
    Generate(&'static dyn Style),
    Repair,
}

pub(crate) fn method(
    test: &Test,
    text: &[u8],
    calls: &[CheckCall],
    hand_written: HandWritten,
    is_named: &dyn Fn() -> bool,
) -> Result<Method, Skip> {
    if calls.iter().all(|call| call.is_negated) {
        return Err(Skip::NoFileCheck);
    }
    let or_repair = |skip| match hand_written {
        HandWritten::Repair => Ok(Method::Repair),
        _ => Err(skip),
    };
    if text.contains_str(OPT_OUT) {
        return or_repair(Skip::OptedOut);
    }
    let positive = || calls.iter().filter(|call| !call.is_negated);
    if let Some(note) = generated_note(text) {
        let script = note
            .split_once_str("UTC_ARGS:")
            .map_or(note, |(script, _)| script);
        let is_its = |style: &&&dyn Style| {
            script.contains_str(style.script()) && positive().any(|call| style.serves(call))
        };
        let Some(&style) = STYLES.iter().find(is_its) else {
            return or_repair(Skip::UnknownScript(
                script.trim_ascii().to_str_lossy().into_owned(),
            ));
        };
        return match Note::parse(text, style.options()) {
            Ok(_) => Ok(Method::Generate(style)),
            Err(error) => or_repair(Skip::BadNote(error)),
        };
    }
    let fits = |style: &&&dyn Style| positive().any(|call| style.recognises(call, &test.path));
    let Some(&style) = STYLES.iter().find(fits) else {
        return or_repair(Skip::HandWritten);
    };
    let (own, others): (Vec<CheckCall>, Vec<CheckCall>) = calls
        .iter()
        .cloned()
        .partition(|call| !call.is_negated && style.serves(call));
    let has_checks = |prefixes| !directives_under(text, prefixes).is_empty();
    // Other RUN lines may have hand-written checks beside cost lines that have none yet.
    let is_blank =
        match style.checks_everything() && is_named() && hand_written != HandWritten::Repair {
            true => !has_checks(exclusive(own.iter(), &others)),
            false => !has_checks(exclusive(calls.iter(), &[])),
        };
    match is_blank {
        _ if hand_written == HandWritten::Replace => Ok(Method::Generate(style)),
        true if is_named() => Ok(Method::Generate(style)),
        true => Err(Skip::NoChecks),
        false => or_repair(Skip::HandWritten),
    }
}
