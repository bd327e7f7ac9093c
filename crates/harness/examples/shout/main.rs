//! A project's own tool, tested in process by the RUN lines in `suite/`.
//!
//! Run it with `cargo test --example shout` or `cargo nextest run --example shout`.

use std::process::ExitCode;

use costlit_harness::{Call, Harness, Output};

fn main() -> ExitCode {
    Harness::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shout/suite"))
        .tool("shout", shout)
        .run()
}

/// `shout [FILE]` prints its input in capitals.
fn shout(call: &Call) -> Output {
    let name = call.args().first().map_or("-", String::as_str);
    match call.read_file(name) {
        Ok(text) => Output::success(text.to_ascii_uppercase()),
        Err(error) => Output::failure(1, format!("shout: cannot read {name}: {error}")),
    }
}
