//! Checks and output in; differences or repaired checks out.

mod blame;
mod random;
mod repairs;

use costlit_check_engine::Options;
use costlit_check_engine::syntax::Invocation;

fn options(flags: &str) -> Options {
    Invocation::parse(&flags.split_whitespace().collect::<Vec<_>>(), None)
        .unwrap()
        .options
}

/// `|` ends a line. A check that starts with `:` or `-` gets the prefix.
fn checks(short: &str) -> String {
    let line = |check: &str| {
        format!(
            "{}{check}\n",
            if check.starts_with([':', '-', '{']) {
                "CHECK"
            } else {
                ""
            }
        )
    };
    short.split('|').map(line).collect()
}

fn output(short: &str) -> String {
    short.replace('|', "\n") + "\n"
}
