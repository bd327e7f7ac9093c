//! The oldest version of PTX that each NVIDIA GPU is accepted with.

use anyhow::Result;

use super::llvm::Llvm;
use super::tables::Tables;

/// The `least-ptx` row of `triples.txt`. A release that accepts any version has none.
pub(crate) fn least_versions(llvm: &mut Llvm, tables: &Tables) -> Result<String> {
    let features = tables.implications.keys();
    let versions = Vec::from_iter(features.filter(|name| name.starts_with("ptx")));
    let mut pairs = String::new();
    for cpu in tables.cpus.keys() {
        for (index, version) in versions.iter().enumerate() {
            let answer = llvm.subtarget("nvptx64", cpu, &format!("+{version}"))?;
            if answer.features().is_some() {
                pairs.extend((index > 0).then(|| format!(" {cpu} {version}")));
                break;
            }
        }
    }
    Ok(match pairs.is_empty() {
        true => pairs,
        false => format!("least-ptx   * * * * * * {pairs}\n"),
    })
}
