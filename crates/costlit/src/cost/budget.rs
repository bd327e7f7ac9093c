//! Reads and writes baselines.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use costlit_cost_report::{Baseline, Limits, Report};

use super::paths;
use super::sources::{self, Source};

pub(super) fn check(
    report: &mut Report,
    sources: &[Source],
    path: &Path,
    limits: Limits,
) -> Result<()> {
    let name = path.display().to_string();
    let baseline = Baseline::parse(&name, &sources::read(path)?)?;
    name_files(report, sources, &paths::folder_of(path));
    report.check(&name, &baseline, limits)?;
    ensure!(
        report.compared_count() > 0,
        "{name} has none of these functions, so the budget would check nothing"
    );
    Ok(())
}

/// Gives a warning if budgets that were saved there are lost.
pub(super) fn save(report: &mut Report, sources: &[Source], path: &Path) -> Result<Option<String>> {
    let folder = paths::folder_of(path);
    name_files(report, sources, &folder);
    if !path.is_file() {
        fs::write(path, Baseline::of(report).to_json())?;
        return Ok(None);
    }
    let old = fs::read(path)?;
    let (new, loss) = if old.is_empty() {
        (Baseline::of(report), None)
    } else {
        // `--save-baseline *.ll` would otherwise overwrite the first file.
        let saved = Baseline::parse("", &old)
            .map_err(|_| anyhow!("it holds something other than a baseline; remove it first"))?;
        saved.updated(report, |file| folder.join(file).is_file())?
    };
    costlit_update::replace(path, &old, new.to_json().as_bytes())?;
    Ok(loss)
}

/// A baseline knows each file by its path from the baseline's own folder.
fn name_files(report: &mut Report, sources: &[Source], folder: &Path) {
    report.set_paths(sources.iter().map(|source| {
        let path = source.path.as_deref();
        path.and_then(|path| paths::relative(path, folder))
    }));
}
