//! The cost printer in process.

use std::path::Path;

use costlit_opt::{Release, Source};
use costlit_shell::{Call, Output};

use super::Toolbox;

/// The modelled release with this number, or a message that lists them.
pub fn release_by_number(number: u32) -> Result<Release, String> {
    Release::from_number(number).ok_or_else(|| {
        let known: Vec<String> = Release::ALL
            .iter()
            .map(|release| release.number().to_string())
            .collect();
        format!(
            "LLVM {number} is not modelled; the releases are {}",
            known.join(", ")
        )
    })
}

pub(super) fn run(call: &Call, toolbox: &Toolbox) -> Result<Output, String> {
    let (options, config) = (&toolbox.context.options, &toolbox.test.config);
    let release = options
        .release
        .or(config.release)
        .map(release_by_number)
        .transpose()?;
    let mut opt =
        costlit_opt::Call::parse(call.args(), release).map_err(|error| error.to_string())?;
    if let Some(path) = options.costs.as_ref().or(config.costs.as_ref()) {
        opt.settings_mut().user_rows = Some(toolbox.context.user_rows(path)?);
    }

    let file = opt.input().map(Path::new).or(call.stdin_path());
    let output = match toolbox
        .cache
        .filter(|cache| file.is_some_and(|file| cache.is_of(file)))
    {
        Some(cache) => opt.run(&cache.source),
        None => {
            let name = file.map_or("<stdin>".into(), Path::to_string_lossy);
            let text = call.read_file(opt.input().unwrap_or("-"));
            opt.run(&Source::new(
                &name,
                &text.map_err(|error| format!("cannot read {name}: {error}"))?,
            ))
        }
    };
    Ok(Output {
        status: output.status.into(),
        stdout: output.stdout,
        stderr: output.stderr,
    })
}
