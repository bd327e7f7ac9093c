//! The subtargets that a target's rows are measured on, from `subtargets/llvm-N-TARGET.txt`.
//!
//! ```text
//! conditions sse2 avx2           features that rows may name; an earlier one wins a tie
//! conditions:casts f16c          the same, for one family
//! kinds 2                        only so many cost kinds are measured; the others copy the last
//! kinds:casts 1                  the same, for one family
//! like 22                        as the first line: all that the file of that release says
//! without slow-pmullq            conditions of that file that this release lacks
//! switch costmodel-reduxcost     a switch of opt or `NAME=VALUE`, for the subtargets that follow
//! on TRIPLE CPU FEATURES ATTRS   one subtarget; `-` for no CPU or features, `*` for every CPU
//! ```

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use costlit_cost_model::{Release, Settings};
use costlit_cost_tables::{CostKind, Family};
use costlit_subtarget::Catalog;

/// The text of a release's file, with its `like` line replaced by the text that it stands for.
pub(crate) fn read(folder: &Path, release: &str, target: &str) -> Result<String> {
    let text = fs::read_to_string(folder.join(format!("llvm-{release}-{target}.txt")))?;
    let like = text
        .strip_prefix("like ")
        .and_then(|rest| rest.split_once('\n'));
    Ok(match like {
        Some((other, rest)) => read(folder, other.trim(), target)? + rest,
        None => text,
    })
}

/// One way to call opt.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    triple: String,
    cpu: Option<String>,
    features: Option<String>,
    /// Switches of opt, without their dash.
    switches: Vec<String>,
    /// The attributes of every function.
    pub(crate) attributes: String,
}

impl Setup {
    pub(crate) fn opt_arguments(&self) -> Vec<String> {
        let flags = [
            ("mtriple", Some(&self.triple)),
            ("mcpu", self.cpu.as_ref()),
            ("mattr", self.features.as_ref()),
        ];
        flags
            .iter()
            .filter_map(|(flag, value)| Some(format!("-{flag}={}", (*value)?)))
            .chain(self.switches.iter().map(|name| format!("-{name}")))
            .collect()
    }

    pub(crate) fn settings(&self, release: Release) -> Settings {
        let mut settings = Settings::default();
        settings.release = release;
        settings.triple = Some(self.triple.clone());
        settings.cpu.clone_from(&self.cpu);
        settings.features.clone_from(&self.features);
        for switch in &self.switches {
            let (name, value) = switch.split_once('=').unwrap_or((switch, "true"));
            settings.flags.set(name, value);
        }
        settings
    }
}

impl std::fmt::Display for Setup {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(format!("{} {}", self.opt_arguments().join(" "), self.attributes).trim_end())
    }
}

/// What a subtargets file says for one family.
#[derive(Debug, Default)]
pub(crate) struct Setups {
    pub(crate) conditions: Vec<String>,
    pub(crate) list: Vec<Setup>,
    switches: Vec<String>,
    kinds: Option<usize>,
}

impl Setups {
    /// The cost kinds that are measured.
    pub(crate) fn kinds(&self) -> &'static [CostKind] {
        &CostKind::ALL[..self
            .kinds
            .unwrap_or(usize::MAX)
            .clamp(1, CostKind::ALL.len())]
    }

    pub(crate) fn parse(text: &str, catalog: &Catalog, family: Family) -> Result<Self> {
        let mut setups = Self::default();
        for (line, number) in text.lines().zip(1..) {
            let words: Vec<_> = line
                .split_whitespace()
                .take_while(|w| !w.starts_with('#'))
                .collect();
            setups
                .add(&words, catalog, family)
                .with_context(|| format!("line {number}"))?;
        }
        Ok(setups)
    }

    fn add(&mut self, words: &[&str], catalog: &Catalog, family: Family) -> Result<()> {
        let given = |word: &str| (word != "-").then(|| word.to_owned());
        match *words {
            [] => {}
            ["without", ref names @ ..] => self.conditions.retain(|it| !names.contains(&&**it)),
            ["switch", name] => self.switches.push(name.to_owned()),
            ["on", triple, cpu, features, ref attributes @ ..] => {
                let cpus = if cpu == "*" {
                    catalog.cpus().collect()
                } else {
                    vec![cpu]
                };
                self.list.extend(cpus.into_iter().map(|cpu| Setup {
                    triple: triple.to_owned(),
                    cpu: given(cpu),
                    features: given(features),
                    switches: self.switches.clone(),
                    attributes: attributes.join(" "),
                }));
            }
            [head, ..] if is_for_another_family(head, family)? => {}
            [head, count] if head.starts_with("kinds") => self.kinds = Some(count.parse()?),
            [head, ref names @ ..] if head.starts_with("conditions") => {
                (self.conditions).extend(names.iter().map(|&name| name.to_owned()));
            }
            _ => bail!("expected a `conditions`, `kinds`, `without`, `switch` or `on` line"),
        }
        Ok(())
    }
}

fn is_for_another_family(head: &str, family: Family) -> Result<bool> {
    let only = head.split_once(':').map(|(_, only)| only.parse::<Family>());
    Ok(only.transpose()?.is_some_and(|only| only != family))
}
