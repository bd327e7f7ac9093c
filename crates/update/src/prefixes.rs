//! The prefixes that generated checks may use, and which of them checks what.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Edit};
use rustc_hash::FxHashMap;

use crate::Remark;
use crate::cover::{Cover, cover};
use crate::existing::{Contents, Existing};
use crate::new_prefixes::{enable_in_text, mentions, name_for};
use crate::style::{Run, Site, Source};

/// A prefix that only the runs of the test's style enable.
#[derive(Debug)]
pub(crate) struct Prefix {
    pub(crate) name: String,
    /// The runs that enable it, in order.
    pub(crate) runs: Vec<usize>,
}

/// A prefix that gets a block, and the first run whose output that block checks.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub(crate) prefix: String,
    pub(crate) run: usize,
}

pub(crate) struct Prefixes<'a> {
    source: Source<'a>,
    existing: &'a Existing<'a>,
    /// A RUN line gets a new prefix even for a function that it never checked.
    checks_everything: bool,
    all: Vec<Prefix>,
    indices: HashMap<String, usize>,
    /// For each run, indices into `all`, in the order that it names them.
    by_run: Vec<Vec<usize>>,
    /// They add prefixes to RUN lines.
    pub(crate) edits: Vec<Edit>,
    pub(crate) remarks: Vec<Remark>,
}

/// The prefixes that `own` calls enable and no others do, each once.
pub(crate) fn exclusive<'a>(
    own: impl Iterator<Item = &'a CheckCall>,
    others: &[CheckCall],
) -> Vec<String> {
    let mut seen: HashSet<&str> = (others.iter())
        .flat_map(|call| call.options.active_check_prefixes())
        .collect();
    let named = own.flat_map(|call| call.options.active_check_prefixes());
    named
        .filter(|name| seen.insert(name))
        .map(String::from)
        .collect()
}

impl<'a> Prefixes<'a> {
    pub(crate) fn new(
        source: Source<'a>,
        names: &[String],
        existing: &'a Existing<'a>,
        checks_everything: bool,
    ) -> Self {
        let mut prefixes = Self {
            source,
            existing,
            checks_everything,
            all: Vec::new(),
            indices: HashMap::new(),
            by_run: vec![Vec::new(); source.runs.len()],
            edits: Vec::new(),
            remarks: Vec::new(),
        };
        let usable: HashSet<&str> = names.iter().map(String::as_str).collect();
        for (index, run) in source.runs.iter().enumerate() {
            for name in run.call.options.active_check_prefixes() {
                if usable.contains(name) {
                    prefixes.enable(name, index);
                }
            }
        }
        prefixes
    }

    /// The runs that enable a prefix.
    pub(crate) fn runs_of(&self, name: &[u8]) -> &[usize] {
        let index = name.to_str().ok().and_then(|name| self.indices.get(name));
        index.map_or(&[], |&index| &self.all[index].runs)
    }

    /// For each site, the blocks that check each run's body exactly once, in the order of the runs.
    /// `bodies` has, for each site, what each run printed for it, if anything.
    pub(crate) fn share<Body: Hash + Eq>(
        &mut self,
        sites: &[Site],
        bodies: &[Vec<Option<Body>>],
    ) -> Vec<Vec<Share>> {
        let mut covers = Vec::new();
        // For each run, the sites that it cannot check, each with the class of what it printed.
        let mut holes = vec![Vec::new(); self.by_run.len()];
        let mut needs_prefix = vec![self.checks_everything; self.by_run.len()];
        let mut has_block = vec![false; self.by_run.len()];
        for (index, (site, bodies)) in sites.iter().zip(bodies).enumerate() {
            if !self.source.note.at(site.place).maintains(&site.name) {
                covers.push(Cover::default());
                continue;
            }
            let contents = self.existing.at(site);
            let classes = classes(bodies, &self.checked_by_hand(&contents));
            let in_use = contents
                .blocks
                .iter()
                .filter_map(|block| self.indices.get(block.prefix));
            let in_use: HashSet<usize> = in_use.copied().collect();
            let cover = cover(&self.all, &self.by_run, &classes, &in_use);
            for &run in &cover.uncovered {
                holes[run].push((index, classes[run]));
                needs_prefix[run] |= self.by_run[run]
                    .iter()
                    .any(|prefix| in_use.contains(prefix))
                    || !site.is_labelled && !contents.blocks.is_empty();
            }
            let covered = cover
                .chosen
                .iter()
                .flat_map(|&prefix| &self.all[prefix].runs);
            covered.for_each(|&run| has_block[run] = true);
            covers.push(cover);
        }

        let mut groups: BTreeMap<&[_], Vec<usize>> = BTreeMap::new();
        for (run, holes) in holes
            .iter()
            .enumerate()
            .filter(|(_, holes)| !holes.is_empty())
        {
            match needs_prefix[run] || !has_block[run] {
                true => groups.entry(holes).or_default().push(run),
                false => self.remark_on_hole(run, &sites[holes[0].0], holes.len()),
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, runs)| runs[0]);
        for (holes, runs) in groups {
            let prefix = self.add(&runs);
            holes
                .iter()
                .for_each(|&(site, _)| covers[site].chosen.push(prefix));
        }
        covers.iter().map(|cover| self.shares(cover)).collect()
    }

    /// The runs that check a site by hand-written lines alone.
    pub(crate) fn checked_by_hand(&self, contents: &Contents) -> HashSet<usize> {
        let distinct: HashSet<&str> = contents.by_hand.iter().copied().collect();
        let runs_of = |prefix: &str| self.runs_of(prefix.as_bytes()).iter().copied();
        let mut runs: HashSet<usize> = distinct.into_iter().flat_map(runs_of).collect();
        if !runs.is_empty() {
            for block in contents.blocks.iter().filter(|block| block.has_body()) {
                runs_of(block.prefix).for_each(|run| _ = runs.remove(&run));
            }
        }
        runs
    }

    fn shares(&self, cover: &Cover) -> Vec<Share> {
        let chosen = cover.chosen.iter().map(|&index| &self.all[index]);
        let mut shares: Vec<Share> = chosen
            .map(|prefix| Share {
                prefix: prefix.name.clone(),
                run: prefix.runs[0],
            })
            .collect();
        shares.sort_by_key(|share| share.run);
        shares
    }

    fn remark_on_hole(&mut self, run: usize, first: &Site, count: usize) {
        let more = match count {
            1 => String::new(),
            _ => format!(" and {} more", count - 1),
        };
        self.remarks.push(Remark {
            line: self.source.runs[run].call.line,
            message: format!(
                "this RUN line still does not check `{}`{more}, as it disagrees with others that share its prefixes",
                first.name.as_bstr()
            ),
        });
    }

    /// Gives runs that lack the same checks a prefix of their own.
    fn add(&mut self, group: &[usize]) -> usize {
        let Source { text, runs, .. } = self.source;
        let name = name_for(group, runs, |name| {
            self.indices.contains_key(name) || mentions(text, name)
        });
        for &run in group {
            let Run { call, .. } = &runs[run];
            self.enable(&name, run);
            self.edits.extend(enable_in_text(text, call, &name));
            self.remarks.push(Remark {
                line: call.line,
                message: format!("added the prefix {name}, as this RUN line disagrees with others that share its prefixes"),
            });
        }
        self.indices[&name]
    }

    fn enable(&mut self, name: &str, run: usize) {
        let index = *self
            .indices
            .entry(name.to_owned())
            .or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push(Prefix {
                name: name.to_owned(),
                runs: Vec::new(),
            });
        }
        self.all[index].runs.push(run);
        self.by_run[run].push(index);
    }
}

/// For each run that is to be checked, the first run that printed the same.
fn classes<Body: Hash + Eq>(
    bodies: &[Option<Body>],
    by_hand: &HashSet<usize>,
) -> Vec<Option<usize>> {
    let mut firsts: FxHashMap<&Body, usize> = FxHashMap::default();
    let class = |(run, body)| {
        let body = Option::as_ref(body).filter(|_| !by_hand.contains(&run))?;
        Some(*firsts.entry(body).or_insert(run))
    };
    bodies.iter().enumerate().map(class).collect()
}
