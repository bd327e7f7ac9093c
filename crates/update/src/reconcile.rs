//! Turns the checks that a test has into those that it should have, block by block.

use std::collections::HashSet;

use costlit_cost_test::{Edit, same_words};
use rustc_hash::FxHashMap;

use crate::Tally;
use crate::captures::{Renaming, Votes, borrowed, captures};
use crate::existing::{Contents, Existing, OldBlock, OldLine};
use crate::pairing::{Likeness, Pair, own_blocks, pair_lines, prefix_of, split_blocks, unpaired};
use crate::prefixes::Prefixes;
use crate::revise::Reviser;
use crate::style::{NewLine, Section, Site, Source, Style};

pub(crate) struct Reconciler<'a> {
    pub(crate) style: &'a dyn Style,
    pub(crate) source: Source<'a>,
    pub(crate) existing: &'a Existing<'a>,
    pub(crate) prefixes: &'a Prefixes<'a>,
    pub(crate) newline: &'static str,
    /// Old lines stay if they seem to mean the same, and not only if they are the same.
    pub(crate) is_gentle: bool,
    pub(crate) edits: Vec<Edit>,
    /// One for each run. A shared block counts under the first run that enables it.
    pub(crate) tallies: Vec<Tally>,
}

/// A block that the test should have, and the one that it is to be compared with.
struct Task<'a> {
    new: &'a [NewLine<'a>],
    /// Its own earlier lines, or else those of a block that checked the same run.
    old: Vec<OldLine<'a>>,
    /// Where it goes, if `old` is not its own.
    place: Option<usize>,
    pairs: Vec<Pair>,
}

impl<'a> Reconciler<'a> {
    pub(crate) fn reconcile(&mut self, sections: &'a [Section<'a>]) {
        let mut tasks = Vec::new();
        for Section { site, lines } in sections {
            let note = self.source.note.at(site.place);
            if note.maintains(&site.name) {
                self.plan(site, lines, &mut tasks);
            }
        }
        self.remove_orphans(sections);

        let shared: Vec<&[u8]> = tasks.iter().flat_map(|task| borrowed(task.new)).collect();
        let is_shared: HashSet<&[u8]> = shared.iter().copied().collect();
        let mut votes = Votes::default();
        if !shared.is_empty() {
            tasks.iter().for_each(|task| {
                self.vote(task, &task.pairs, &mut votes, |name| {
                    is_shared.contains(name)
                })
            });
        }
        let outer = votes.decide(shared.iter().copied(), &Renaming::default());
        tasks.iter().for_each(|task| self.carry_out(task, &outer));
    }

    /// Finds each new block its old one, and removes the old ones that are left over.
    fn plan(&mut self, site: &Site, lines: &'a [NewLine<'a>], tasks: &mut Vec<Task<'a>>) {
        let contents = self.existing.at(site);
        let new = match site.is_labelled {
            true => split_blocks(lines),
            false => Vec::from_iter((!lines.is_empty()).then_some(lines)),
        };
        let own = own_blocks(&new, &contents.blocks, site);
        let kept: HashSet<usize> = own.iter().flatten().copied().collect();
        let forerunners = self.remove_others(&contents, &kept);
        if !new.is_empty() {
            self.remove(&contents.strays);
        }
        let first = contents
            .blocks
            .first()
            .map(|block| block.lines[0].line.start);
        let mut place = first.filter(|_| site.is_labelled).unwrap_or(site.place);
        for (new, own) in new.into_iter().zip(own) {
            let forerunner = || forerunners.get(&self.run_of(new)).copied();
            let old = own.or_else(forerunner).map(|index| &contents.blocks[index]);
            if own.is_some() {
                place = old.map_or(place, OldBlock::end);
            }
            let old = old.map(|block| block.lines.clone()).unwrap_or_default();
            let pairs = pair_lines(&old, new, self.style, &[Likeness::Shape, Likeness::Start]);
            tasks.push(Task {
                new,
                old,
                place: own.is_none().then_some(place),
                pairs,
            });
        }
    }

    /// Returns, for each run, the index of a removed block that checked it.
    fn remove_others(
        &mut self,
        contents: &Contents,
        kept: &HashSet<usize>,
    ) -> FxHashMap<usize, usize> {
        let by_hand = self.prefixes.left_alone(contents);
        let mut forerunners = FxHashMap::default();
        for (index, block) in contents.blocks.iter().enumerate() {
            let runs = self.prefixes.runs_of(block.prefix.as_bytes());
            if !kept.contains(&index) && !runs.iter().any(|run| by_hand.contains(run)) {
                self.remove(&block.lines);
                forerunners.extend(runs.iter().map(|&run| (run, index)));
            }
        }
        forerunners
    }

    /// Removes the blocks that lie in no site, as those of a function that was deleted do.
    fn remove_orphans(&mut self, sections: &[Section]) {
        let Some(labelled) = sections.iter().find(|section| section.site.is_labelled) else {
            return;
        };
        let end = self.source.text.len();
        let spans = sections.iter().map(|section| section.site.span.clone());
        let mute = self.prefixes.left_alone(&Contents::default());
        let mut start = 0;
        for span in spans.chain(std::iter::once(end..end)) {
            for block in self
                .existing
                .labelled(&(start..span.start), labelled.site.separators)
                .blocks
            {
                let runs = self.prefixes.runs_of(block.prefix.as_bytes());
                if self.source.note.at(block.end()).maintains(b"")
                    && !runs.iter().any(|run| mute.contains(run))
                {
                    self.remove(&block.lines);
                }
            }
            start = start.max(span.end);
        }
    }

    fn vote(
        &self,
        task: &Task<'a>,
        pairs: &[Pair],
        votes: &mut Votes<'a>,
        counts: impl Fn(&[u8]) -> bool,
    ) {
        if self.is_gentle && !self.source.note.has("--reset-variable-names") {
            for pair in pairs {
                votes.add(
                    task.old[pair.old].pattern,
                    task.new[pair.new].pattern(),
                    pair.likeness,
                    &counts,
                );
            }
        }
    }

    fn carry_out(&mut self, task: &Task<'a>, outer: &Renaming) {
        let renamed = self.least_changed(task, outer);
        let (new, pairs) = renamed
            .as_ref()
            .map_or((task.new, &task.pairs), |(new, pairs)| (new, pairs));
        let run = self.run_of(new);
        let mut reviser = Reviser {
            style: self.style,
            options: &self.source.runs[run].call.options,
            is_gentle: self.is_gentle,
            edits: &mut self.edits,
            tally: &mut self.tallies[run],
        };
        let text_of = |lines: &[NewLine]| -> Vec<u8> {
            let parts = lines
                .iter()
                .flat_map(|line| [&line.text, self.newline.as_bytes()]);
            parts.collect::<Vec<_>>().concat()
        };
        if let Some(place) = task.place {
            for &Pair {
                old, new: index, ..
            } in pairs
            {
                self.style
                    .count(task.old[old].pattern, new[index].pattern(), reviser.tally);
            }
            return self.edits.push(Edit::insert(place, text_of(new)));
        }
        pairs
            .iter()
            .for_each(|pair| reviser.revise(&task.old[pair.old], &new[pair.new]));
        for (old, added) in unpaired(pairs, task.old.len(), new.len()) {
            let place = task.old[..old.end]
                .last()
                .map_or(task.old[0].line.start, |last| last.line.end);
            let (old, added) = (&task.old[old], &new[added]);
            let both = old.len().min(added.len());
            old.iter()
                .zip(added)
                .for_each(|(old, new)| reviser.revise(old, new));
            reviser
                .edits
                .extend(old[both..].iter().map(|old| Edit::remove(old.line.range())));
            if added.len() > both {
                reviser
                    .edits
                    .push(Edit::insert(place, text_of(&added[both..])));
            }
        }
    }

    /// The new lines with the old names of their captures, if they have captures, and their pairs.
    /// Where values were renumbered, shapes tell which lines belong together. Where code moved,
    /// names do. So both are tried.
    fn least_changed(
        &self,
        task: &Task<'a>,
        outer: &Renaming,
    ) -> Option<(Vec<NewLine<'a>>, Vec<Pair>)> {
        let names: Vec<&[u8]> = task
            .new
            .iter()
            .flat_map(|line| captures(line.pattern()))
            .map(|(name, _)| name)
            .collect();
        if names.is_empty() {
            return None;
        }
        let attempt = |pairs: Vec<Pair>| {
            let mut votes = Votes::default();
            self.vote(task, &pairs, &mut votes, |name| !outer.has(name));
            let renaming =
                votes.decide(names.iter().copied().filter(|name| !outer.has(name)), outer);
            let rename =
                |line: &NewLine<'a>| line.with_pattern(|pattern| renaming.apply(pattern, outer));
            let lines: Vec<NewLine> = task.new.iter().map(rename).collect();
            let stays =
                |pair: &&Pair| same_words(task.old[pair.old].pattern, lines[pair.new].pattern());
            (pairs.iter().filter(stays).count(), (lines, pairs))
        };
        let (staying, by_shape) = attempt(task.pairs.clone());
        if staying == task.old.len().min(task.new.len()) {
            return Some(by_shape);
        }
        let order = [Likeness::Whole, Likeness::Shape, Likeness::Start];
        let (others, by_name) = attempt(pair_lines(&task.old, task.new, self.style, &order));
        Some(if others > staying { by_name } else { by_shape })
    }

    fn run_of(&self, block: &[NewLine]) -> usize {
        self.prefixes
            .runs_of(prefix_of(block))
            .first()
            .copied()
            .unwrap_or(0)
    }

    fn remove(&mut self, lines: &[OldLine]) {
        self.edits
            .extend(lines.iter().map(|old| Edit::remove(old.line.range())));
    }
}
