//! IR, in the layout of `update_test_checks.py`.

mod function;
mod globals;
mod naming;
mod options;
mod places;
mod printed;
mod values;

use std::collections::HashMap;
use std::path::Path;

use costlit_check_engine::syntax::Kind;
use costlit_cost_test::CheckCall;

use super::functions::{by_site, defined};
use super::layout::{stand_in, under_comments};
use crate::Error;
use crate::note::Note;
use crate::prefixes::{Prefixes, Share};
use crate::style::{NewLine, Section, Site, Source, Style};
use function::Body;
use globals::Part;
use naming::Captured;
use options::Options;
use places::Places;
use printed::Module;

pub(crate) struct Ir;

impl Style for Ir {
    fn script(&self) -> &'static str {
        "update_test_checks.py"
    }

    fn new_note(&self) -> String {
        format!("utils/{} UTC_ARGS: --version 5", self.script())
    }

    fn options(&self) -> &'static [&'static str] {
        options::SPELLINGS
    }

    fn serves(&self, call: &CheckCall) -> bool {
        !call.runs_tool("llc")
            || call
                .producer_words()
                .any(|word| word.contains("-print-after"))
    }

    fn recognises(&self, call: &CheckCall, _path: &Path) -> bool {
        let prints_text = call
            .producer_words()
            .any(|word| matches!(word, "-S" | "--S"));
        let is_silent = call
            .producer_words()
            .any(|word| word.ends_with("-disable-output"));
        match call.tools().last() {
            Some("llvm-dis") => true,
            _ => call.runs_tool("opt") && prints_text && !is_silent && self.serves(call),
        }
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let modules: Vec<Module> = source
            .runs
            .iter()
            .map(|run| Module::read(&run.output))
            .collect();
        let sites = under_comments(defined(source.text), source);
        let functions_go_last = source.note.has("--include-generated-funcs");
        let places = Places::new(source.text, &sites, functions_go_last);
        let captured = HashMap::new();
        let mut writer = Writer {
            source,
            prefixes,
            modules: &modules,
            captured,
        };
        let mut sections = Vec::from_iter(writer.globals(places.variables, &[Part::Variables])?);
        match functions_go_last {
            true => sections.push(writer.all_functions(places.functions)?),
            false => sections.extend(writer.functions_in_place(sites)?),
        }
        sections.extend(writer.globals(places.tail, &[Part::Attributes, Part::Metadata])?);
        Ok(sections)
    }

    fn writes(&self, kind: Kind, pattern: &[u8], is_adjacent: bool, note: &Note) -> bool {
        let starts_block = || pattern.ends_with(b":") || pattern.ends_with(b":]]");
        is_adjacent
            && match kind {
                Kind::Label | Kind::Same | Kind::Next => true,
                Kind::Plain => {
                    note.is_filtered() || starts_block() || pattern.starts_with(b"Function Attrs:")
                }
                _ => false,
            }
    }
}

/// Writes the sections in the order of the file, as later ones use the captures of earlier ones.
struct Writer<'w, 'a, 'p> {
    source: &'w Source<'a>,
    prefixes: &'w mut Prefixes<'p>,
    modules: &'w [Module<'a>],
    /// By prefix.
    captured: HashMap<String, Captured>,
}

type Bodies<'a> = Vec<Vec<Option<Body<'a>>>>;

impl<'a> Writer<'_, 'a, '_> {
    fn functions_in_place(&mut self, sites: Vec<Site>) -> Result<Vec<Section<'a>>, Error> {
        let bodies = self.bodies(&sites)?;
        let shares = self.prefixes.share(&sites, &bodies);
        let mut sections = Vec::new();
        for ((site, bodies), shares) in sites.into_iter().zip(&bodies).zip(shares) {
            let options = Options::new(self.source.note.at(site.place))?;
            let mut lines = Vec::new();
            shares
                .iter()
                .for_each(|share| self.write_function(share, bodies, &options, &mut lines));
            sections.push(Section { site, lines });
        }
        Ok(sections)
    }

    /// Every function that is printed, whether or not the test defines it.
    fn all_functions(&mut self, site: Site) -> Result<Section<'a>, Error> {
        let options = Options::new(self.source.note.at(site.place))?;
        let mut sites: Vec<Site> = Vec::new();
        let mut indices: HashMap<&[u8], usize> = HashMap::new();
        // For each run, the place of each site in its output.
        let mut ranks: Vec<HashMap<usize, usize>> = Vec::new();
        for module in self.modules {
            let printed = module.functions.iter().map(|function| {
                *indices.entry(&function.name).or_insert_with(|| {
                    sites.push(stand_in(&site, &function.name));
                    sites.len() - 1
                })
            });
            ranks.push(printed.zip(0..).collect());
        }
        let bodies = self.bodies(&sites)?;
        let shares = self.prefixes.share(&sites, &bodies);
        let mut blocks: Vec<(usize, &Share)> = Vec::new();
        for (index, shares) in shares.iter().enumerate() {
            blocks.extend(shares.iter().map(|share| (index, share)));
        }
        blocks.sort_by_key(|&(index, share)| (share.run, ranks[share.run][&index]));
        if !self.follows_outputs(&blocks, &ranks) {
            blocks.sort_by_key(|&(index, _)| index);
        }
        let mut lines = Vec::new();
        for (index, share) in blocks {
            lines.extend((!lines.is_empty()).then(|| NewLine::separator(";")));
            self.write_function(share, &bodies[index], &options, &mut lines);
        }
        Ok(Section { site, lines })
    }

    /// Whether each run meets its blocks in the order that it printed their functions.
    fn follows_outputs(&self, blocks: &[(usize, &Share)], ranks: &[HashMap<usize, usize>]) -> bool {
        let mut reached = vec![0; ranks.len()];
        blocks.iter().all(|(index, share)| {
            let mut runs = self.prefixes.runs_of(share.prefix.as_bytes()).iter();
            runs.all(|&run| {
                std::mem::replace(&mut reached[run], ranks[run][index]) <= ranks[run][index]
            })
        })
    }

    fn bodies(&self, sites: &[Site]) -> Result<Bodies<'a>, Error> {
        let printed = self.modules.iter().map(|module| {
            module
                .functions
                .iter()
                .map(|function| (&function.name, function))
                .collect()
        });
        let bodies = |(site, functions): (&Site, Vec<Option<&printed::Function<'a>>>)| {
            let options = Options::new(self.source.note.at(site.place))?;
            Ok(functions
                .into_iter()
                .map(|function| Some(Body::new(function?, &options)))
                .collect())
        };
        sites
            .iter()
            .zip(by_site(sites, printed))
            .map(bodies)
            .collect()
    }

    fn write_function(
        &mut self,
        share: &Share,
        bodies: &[Option<Body<'a>>],
        options: &Options,
        out: &mut Vec<NewLine<'a>>,
    ) {
        if let Some(body) = &bodies[share.run] {
            let added = body.write(&share.prefix, options, &self.earlier(share), out);
            out.push(NewLine::separator(";"));
            self.remember(share, added);
        }
    }

    /// A part that the options do not ask for is still kept up to date if the test has it.
    fn globals(&mut self, site: Site, parts: &[Part]) -> Result<Option<Section<'a>>, Error> {
        let options = Options::new(self.source.note.at(site.place))?;
        let mut lines = Vec::new();
        let mut is_maintained = false;
        for &part in parts {
            let old = self
                .prefixes
                .in_use(&site, |pattern| Part::of_pattern(pattern) == part);
            if old.is_empty() && !part.is_asked_for(options.globals) {
                continue;
            }
            is_maintained = true;
            let printed = self
                .modules
                .iter()
                .map(|module| part.lines(module, &options));
            let bodies: Vec<_> = printed
                .map(|lines| (!lines.is_empty()).then_some(lines))
                .collect();
            for share in self.prefixes.share_part(&site, &bodies, &old) {
                let printed = bodies[share.run].as_deref().unwrap_or_default();
                let added = part.write(
                    &share.prefix,
                    printed,
                    &options,
                    &self.earlier(&share),
                    &mut lines,
                );
                self.remember(&share, added);
            }
        }
        Ok(is_maintained.then_some(Section { site, lines }))
    }

    fn earlier(&self, share: &Share) -> Vec<&Captured> {
        let prefixes = self.prefixes.in_sight_of(share);
        prefixes
            .filter_map(|prefix| self.captured.get(prefix))
            .collect()
    }

    fn remember(&mut self, share: &Share, added: Captured) {
        self.captured
            .entry(share.prefix.clone())
            .or_default()
            .extend(added);
    }
}
