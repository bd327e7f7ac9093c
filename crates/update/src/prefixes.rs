//! The prefixes that generated checks may use, and which of them checks what.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;
use std::iter;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Edit};
use rustc_hash::FxHashMap;

use crate::Remark;
use crate::cover::{Cover, cover};
use crate::existing::{Contents, Existing};
use crate::new_prefixes::NewPrefixes;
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

/// Which prefixes are to check one site.
struct Question {
    name: Vec<u8>,
    classes: Vec<Option<usize>>,
    in_use: HashSet<usize>,
    /// For each run, how many of the prefixes that it names first are passed over.
    passed_over: Vec<usize>,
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
    /// The prefixes that have been chosen for something.
    used: HashSet<usize>,
    /// The prefixes that runs have gained.
    added: Option<NewPrefixes<'a>>,
    /// The runs that printed nothing that the style knows, so that their checks are not its own.
    mute: Vec<usize>,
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
            used: HashSet::new(),
            added: None,
            mute: Vec::new(),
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

    /// A share's own prefix, and then those named before it whose checks all its runs meet.
    pub(crate) fn in_sight_of(&self, share: &Share) -> impl Iterator<Item = &str> {
        let runs = self.runs_of(share.prefix.as_bytes());
        let named = self.by_run[share.run]
            .iter()
            .rev()
            .map(|&index| &self.all[index]);
        let earlier = named.skip_while(|prefix| prefix.name != share.prefix);
        let common = earlier.filter(move |prefix| {
            runs.iter()
                .all(|run| prefix.runs.binary_search(run).is_ok())
        });
        common.map(|prefix| prefix.name.as_str())
    }

    /// For each site, the blocks that check each run's body exactly once, in the order of the runs.
    /// `bodies` has, for each site, what each run printed for it, if anything.
    pub(crate) fn share<Body: Hash + Eq>(
        &mut self,
        sites: &[Site],
        bodies: &[Vec<Option<Body>>],
    ) -> Vec<Vec<Share>> {
        let is_mute = |run: &usize| bodies.iter().all(|bodies| bodies[*run].is_none());
        self.mute = (0..self.by_run.len()).filter(is_mute).collect();
        let question = |(site, bodies): (&Site, &Vec<Option<Body>>)| {
            let contents = self.existing.at(site);
            Question {
                name: site.name.clone(),
                passed_over: Vec::new(),
                classes: self.classes(site, bodies, &self.left_alone(&contents)),
                in_use: match site.is_labelled {
                    true => self.indices_of(contents.blocks.iter().map(|block| block.prefix)),
                    false => self.in_use(site, |_| true),
                },
            }
        };
        let questions: Vec<Question> = sites.iter().zip(bodies).map(question).collect();
        for ((site, bodies), question) in sites.iter().zip(bodies).zip(&questions) {
            self.remark_on_vanishing(site, bodies, &question.in_use);
        }
        self.answer(&questions, true)
    }

    /// Like [`Self::share`], for one kind of line in a site, which is checked under `in_use` now.
    /// Where runs disagree and had no such checks, they get none. A run takes no prefix that it names
    /// before the last one that has checks already, so that their captures can be used.
    pub(crate) fn share_part<Body: Hash + Eq>(
        &mut self,
        site: &Site,
        bodies: &[Option<Body>],
        in_use: &HashSet<usize>,
    ) -> Vec<Share> {
        let classes = self.classes(site, bodies, &HashSet::new());
        let last_used =
            |named: &Vec<usize>| match named.iter().any(|prefix| in_use.contains(prefix)) {
                true => 0,
                false => named
                    .iter()
                    .rposition(|prefix| self.used.contains(prefix))
                    .unwrap_or(0),
            };
        let passed_over = self.by_run.iter().map(last_used).collect();
        let question = Question {
            name: site.name.clone(),
            classes,
            in_use: in_use.clone(),
            passed_over,
        };
        self.answer(&[question], false).concat()
    }

    /// The prefixes of the generated checks in a site whose patterns count.
    pub(crate) fn in_use(&self, site: &Site, counts: impl Fn(&[u8]) -> bool) -> HashSet<usize> {
        let blocks = self.existing.at(site).blocks;
        let lines = blocks.iter().flat_map(|block| &block.lines);
        self.indices_of(
            lines
                .filter(|line| counts(line.pattern))
                .map(|line| line.prefix),
        )
    }

    /// The edits that add the new prefixes to their RUN lines.
    pub(crate) fn edits(&self) -> Vec<Edit> {
        self.added.iter().flat_map(NewPrefixes::edits).collect()
    }

    fn indices_of<'b>(&self, names: impl Iterator<Item = &'b str>) -> HashSet<usize> {
        names
            .filter_map(|name| self.indices.get(name))
            .copied()
            .collect()
    }

    /// For each run that is to check the site, the first run that printed the same.
    fn classes<Body: Hash + Eq>(
        &self,
        site: &Site,
        bodies: &[Option<Body>],
        left_alone: &HashSet<usize>,
    ) -> Vec<Option<usize>> {
        let is_maintained = self.source.note.at(site.place).maintains(&site.name);
        let mut firsts: FxHashMap<&Body, usize> = FxHashMap::default();
        let class = |(run, body)| {
            let body =
                Option::as_ref(body).filter(|_| is_maintained && !left_alone.contains(&run))?;
            Some(*firsts.entry(body).or_insert(run))
        };
        bodies.iter().enumerate().map(class).collect()
    }

    /// A run that no prefix can serve gets a new one if it would lose checks. If the questions
    /// `are_essential`, it also does if it would have none, and a hole that stays is remarked on.
    fn answer(&mut self, questions: &[Question], are_essential: bool) -> Vec<Vec<Share>> {
        let mut covers = Vec::new();
        // For each run, the questions that it has no prefix for, each with the run's class.
        let mut holes = vec![Vec::new(); self.by_run.len()];
        let mut needs_prefix = vec![are_essential && self.checks_everything; self.by_run.len()];
        let mut has_block = vec![!are_essential; self.by_run.len()];
        for (
            index,
            Question {
                classes,
                in_use,
                passed_over,
                ..
            },
        ) in questions.iter().enumerate()
        {
            let skips = passed_over.iter().chain(iter::repeat(&0));
            let named = self
                .by_run
                .iter()
                .zip(skips)
                .map(|(named, &skip)| &named[skip..]);
            let cover = cover(&self.all, named, classes, in_use);
            for &run in &cover.uncovered {
                holes[run].push((index, classes[run]));
                needs_prefix[run] |= self.by_run[run]
                    .iter()
                    .any(|prefix| in_use.contains(prefix));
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
            if needs_prefix[run] || !has_block[run] {
                groups.entry(holes).or_default().push(run);
            } else if are_essential {
                self.remark_on_hole(run, &questions[holes[0].0].name, holes.len());
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, runs)| runs[0]);
        for (holes, runs) in groups {
            let prefix = self.add(&runs);
            holes
                .iter()
                .for_each(|&(index, _)| covers[index].chosen.push(prefix));
        }
        self.used
            .extend(covers.iter().flat_map(|cover| &cover.chosen));
        covers.iter().map(|cover| self.shares(cover)).collect()
    }

    /// The runs that check a site by hand-written lines alone, and the mute ones.
    pub(crate) fn left_alone(&self, contents: &Contents) -> HashSet<usize> {
        let distinct: HashSet<&str> = contents.by_hand.iter().copied().collect();
        let runs_of = |prefix: &str| self.runs_of(prefix.as_bytes()).iter().copied();
        let mut runs: HashSet<usize> = distinct.into_iter().flat_map(runs_of).collect();
        if !runs.is_empty() {
            for block in contents.blocks.iter().filter(|block| block.has_body()) {
                runs_of(block.prefix).for_each(|run| _ = runs.remove(&run));
            }
        }
        runs.extend(&self.mute);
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

    fn remark_on_vanishing<Body>(
        &mut self,
        site: &Site,
        bodies: &[Option<Body>],
        in_use: &HashSet<usize>,
    ) {
        if !site.is_labelled || !self.source.note.at(site.place).maintains(&site.name) {
            return;
        }
        let checking = in_use.iter().flat_map(|&prefix| &self.all[prefix].runs);
        let gone = checking
            .filter(|&&run| bodies[run].is_none() && self.mute.binary_search(&run).is_err());
        self.remarks.extend(gone.min().map(|&run| Remark {
            line: self.source.runs[run].call.line,
            message: format!(
                "this RUN line no longer prints `{}`, so it no longer checks it",
                site.name.as_bstr()
            ),
        }));
    }

    fn remark_on_hole(&mut self, run: usize, first: &[u8], count: usize) {
        let more = match count {
            1 => String::new(),
            _ => format!(" and {} more", count - 1),
        };
        self.remarks.push(Remark {
            line: self.source.runs[run].call.line,
            message: format!(
                "this RUN line still does not check `{}`{more}, as it disagrees with others that share its prefixes",
                first.as_bstr()
            ),
        });
    }

    /// Gives runs that lack the same checks a prefix of their own.
    fn add(&mut self, group: &[usize]) -> usize {
        let Source { text, runs, .. } = self.source;
        let name = self
            .added
            .get_or_insert_with(|| NewPrefixes::new(text, runs))
            .add(group);
        for &run in group {
            let Run { call, .. } = &runs[run];
            self.enable(&name, run);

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
