//! Lists what is modelled.

use std::fmt::Write;

use costlit_cost_model::{CostKind, Model, Release, Settings};
use costlit_ir::Module;
use costlit_subtarget::{Catalog, Target};

use super::{BOLD, DIM};
use crate::Error;
use crate::analysis::{example_triple, target_of};

const LINE_WIDTH: usize = 100;

/// What to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// The releases, and what each covers on each target.
    Targets,
    Cpus,
    Features,
}

impl Listing {
    /// The list, with ANSI styles. It keeps to the releases and the triple's target, if given.
    pub fn to_text(self, releases: &[Release], triple: Option<&str>) -> Result<String, Error> {
        let only = triple.map(target_of).transpose()?;
        let releases = match (releases, self) {
            ([], Self::Targets) => Release::ALL.iter().rev().copied().collect(),
            ([], _) => vec![Release::default()],
            (given, _) => given.to_vec(),
        };
        let mut sections = Vec::new();
        for release in releases {
            let targets = Target::all().filter(|&target| only.is_none_or(|only| only == target));
            let covered = targets
                .filter(|&target| costlit_cost_model::coverage(release, Some(target)).is_some());
            let catalogs = covered.filter_map(|target| Catalog::get(release, target));
            match self {
                Self::Targets => sections.extend(coverage(release, catalogs.collect())),
                Self::Cpus => {
                    sections.extend(catalogs.map(|each| names(release, each, "CPUs", each.cpus())))
                }
                Self::Features => sections
                    .extend(catalogs.map(|each| names(release, each, "features", each.features()))),
            }
        }
        if sections.is_empty() {
            return Err(Error::Question(
                "that release does not model that target".to_owned(),
            ));
        }
        if self == Self::Targets {
            sections.push("`--list cpus` and `--list features` give the names, for a --target or an --llvm.\n".to_owned());
        }
        Ok(sections.join("\n"))
    }
}

fn coverage(release: Release, catalogs: Vec<&Catalog>) -> Option<String> {
    let kinds = kinds(release, catalogs.first()?.target())?;
    let default = if release == Release::default() {
        " (the default)"
    } else {
        ""
    };
    let mut out = format!("{BOLD}{release}{BOLD:#}{default}: {}\n", kinds.join(", "));
    for catalog in catalogs {
        let target = catalog.target();
        let covered = match costlit_cost_model::coverage(release, Some(target))? {
            [] => "every instruction".to_owned(),
            some => format!("only {}", some.join(", ")),
        };
        let (triple, cpus) = (example_triple(target), catalog.cpus().len());
        let _ = writeln!(
            out,
            "  {target:<8} {DIM}{triple:<22}{DIM:#} {cpus:>3} CPUs  {covered}"
        );
    }
    Some(out)
}

/// The kinds in which the model agrees to price a `ret`, which every release covers.
fn kinds(release: Release, target: Target) -> Option<Vec<String>> {
    let module = Module::parse(b"define void @f() {\n ret void\n}", release).ok()?;
    let mut settings = Settings::default();
    settings.release = release;
    settings.triple = Some(example_triple(target).to_owned());
    let (model, function) = (
        Model::new(&module, &settings).ok()?,
        module.definitions().next()?,
    );
    let (costs, ret) = (
        model.function(function).ok()?,
        function.instructions().next()?,
    );
    let priced = CostKind::ALL
        .into_iter()
        .filter(|&kind| costs.cost(ret.id(), kind).is_ok());
    Some(priced.map(|kind| kind.to_string()).collect())
}

fn names(
    release: Release,
    catalog: &Catalog,
    what: &str,
    names: impl Iterator<Item = &'static str>,
) -> String {
    let mut out = format!("{BOLD}{} {what} in {release}{BOLD:#}", catalog.target());
    let mut width = LINE_WIDTH;
    for name in names {
        if width + name.len() >= LINE_WIDTH {
            out.push_str("\n ");
            width = 1;
        }
        let _ = write!(out, " {name}");
        width += name.len() + 1;
    }
    out + "\n"
}
