//! Finds the reading of the output that blames the least.
//!
//! FileCheck gives each check its first match and stops at the first that has none. Here a check may
//! also be changed, missing or preceded by new lines, each at a penalty. A beam search follows the
//! most promising readings through the checks, each with its own captures. Labels divide the work,
//! and a section that passes is not searched.

mod allowance;
mod candidates;
mod penalty;
mod settle;
mod trail;

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::rc::Rc;

use costlit_check_engine::syntax::Kind;
use rustc_hash::FxHashMap;

use self::allowance::Allowance;
use self::candidates::Turn;
use self::trail::Trail;
pub(crate) use self::trail::{Footing, Node, NodeId, Outcome};
use crate::output::Output;
use crate::pattern::{Fit, Match, Pattern, Values};
use crate::plan::{Check, Origin, Plan, Slot, Step};

/// The beam's width times the number of steps, within the two bounds on the width.
const TOTAL_WIDTH: usize = 24_000;
const WIDTHS: Range<usize> = 4..48;

/// The best reading: one node for each of the plan's steps.
pub(crate) struct Reading<'a> {
    search: Search<'a>,
    path: Vec<NodeId>,
    /// For each step, whether a reading that is about as good makes something else of it.
    is_disputed: Vec<bool>,
}

struct Search<'a> {
    plan: &'a Plan<'a>,
    steps: &'a [Step],
    output: &'a Output<'a>,
    trail: Trail,
    width: usize,
    /// The best reading has its own, so that the many others cannot shorten its sight.
    leader: Allowance,
    followers: Allowance,
    /// Both passes over a section try much the same lines.
    fits: RefCell<Fits>,
}

/// By the step, a hash of its variables' values, and the offset at which the text to fit starts.
type Fits = FxHashMap<(usize, u64, usize), Option<Rc<Fit>>>;

/// Steps whose matches all lie before `end`, and then a label that is known to start there.
struct Section {
    steps: Range<usize>,
    end: usize,
    closing: Match,
}

/// Which readings try other places for a check that does match.
#[derive(Clone, Copy, Default)]
struct Doubt {
    before_step: usize,
    below_penalty: u64,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>, output: &'a Output<'a>) -> Self {
        let mut search = Search::new(plan, &plan.steps, output);
        let last = search.run(label_matches(plan, output));
        let path = search.path_to(last);
        Self {
            is_disputed: search.disputes(&path),
            search,
            path,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.path.len()
    }

    pub(crate) fn node(&self, step: usize) -> &Node {
        &self.search.trail[self.path[step]]
    }

    pub(crate) fn is_disputed(&self, step: usize) -> bool {
        self.is_disputed[step]
    }

    /// The pattern of a step's check, or of one of its NOTs.
    pub(crate) fn pattern(&self, step: usize, check: &'a Check<'a>) -> Pattern<'a> {
        let node = self.node(step);
        Pattern::new(
            self.search.plan,
            check,
            &self.search.values(check, node.parent, Some(node)),
        )
    }
}

/// The steps of the labels that match as they are, and where.
fn label_matches(plan: &Plan, output: &Output) -> Vec<(usize, Match)> {
    let labels: Vec<usize> = (0..plan.steps.len())
        .filter(|&step| plan.kind_at(step) == Some(Kind::Label))
        .collect();
    let alone = |&step: &usize| Step {
        check: plan.steps[step].check,
        ..Step::default()
    };
    let steps: Vec<Step> = labels.iter().map(alone).chain([Step::default()]).collect();
    let mut search = Search::new(plan, &steps, output);
    let last = search.run(Vec::new());
    let nodes = search.path_to(last).into_iter().map(|id| &search.trail[id]);
    (labels.into_iter().zip(nodes))
        .filter(|(_, node)| matches!(node.outcome, Outcome::Matched))
        .filter_map(|(step, node)| Some((step, node.found.clone()?)))
        .collect()
}

impl<'a> Search<'a> {
    fn new(plan: &'a Plan<'a>, steps: &'a [Step], output: &'a Output<'a>) -> Self {
        Self {
            plan,
            steps,
            output,
            trail: Trail::new(),
            width: (TOTAL_WIDTH / steps.len()).clamp(WIDTHS.start, WIDTHS.end),
            leader: Allowance::new(output.text.len()),
            followers: Allowance::new(0),
            fits: RefCell::default(),
        }
    }

    /// Returns the last node of the best reading in which each of `anchors` matches where it says.
    fn run(&mut self, mut anchors: Vec<(usize, Match)>) -> NodeId {
        let end = self.output.text.len();
        anchors.push((
            self.steps.len() - 1,
            Match {
                range: end..end,
                captures: Vec::new(),
            },
        ));
        anchors.into_iter().fold(0, |start, (step, closing)| {
            let section = Section {
                steps: self.trail.depth(start)..step,
                end: closing.range.start,
                closing,
            };
            let known = self.trail.len();
            self.follow_filecheck(start, &section).unwrap_or_else(|| {
                self.trail.truncate(known);
                self.search_section(start, &section)
            })
        })
    }

    /// The last node of a section that passes.
    fn follow_filecheck(&mut self, start: NodeId, section: &Section) -> Option<NodeId> {
        let mut last = start;
        for step in section.steps.start..=section.steps.end {
            let node = match section.steps.contains(&step) {
                true => Turn::new(self, step, section.end).first_match(last)?,
                false => closing_node(last, section),
            };
            let node = self.settle(node);
            if node.penalty > self.trail[start].penalty {
                return None;
            }
            last = self.trail.push(node);
        }
        Some(last)
    }

    /// Doubting every match is slow, so it is done only if a fault may be the victim of one.
    fn search_section(&mut self, start: NodeId, section: &Section) -> NodeId {
        self.fits.take();
        let trusting = self.follow_beam(start, section, Doubt::default());
        let mut nodes = self
            .trail
            .lineage(trusting)
            .take(section.steps.len() + 1)
            .collect::<Vec<_>>()
            .into_iter();
        let Some(victim) =
            nodes.find(|&id| self.may_be_victim(id, self.trail[start].state.position..section.end))
        else {
            return trusting;
        };
        let doubt = Doubt {
            before_step: self.trail.depth(victim),
            below_penalty: self.trail[trusting].penalty + penalty::MARGIN,
        };
        let doubting = self.follow_beam(start, section, doubt);
        std::cmp::min_by_key(doubting, trusting, |&id| self.trail[id].penalty)
    }

    /// A check whose own text is nowhere in `section` has changed, whatever came before it.
    fn may_be_victim(&mut self, id: NodeId, section: Range<usize>) -> bool {
        let node = &self.trail[id];
        if !node.added.is_empty() || !node.forbidden.is_empty() {
            return true;
        }
        let check = self.plan.check_of(&self.steps[self.trail.depth(id) - 1]);
        let (Outcome::Changed(fit), Some(check)) = (&node.outcome, check) else {
            return !matches!(node.outcome, Outcome::Matched);
        };
        let mut pattern = Pattern::new(self.plan, check, &self.values(check, node.parent, None));
        let (at, reach) = (node.state.position, self.followers.reach());
        let around = section.start.max(at.saturating_sub(reach))..section.end.min(at + reach);
        self.followers.spend(around.len());
        fit.changes
            .iter()
            .any(|change| pattern.changes_block(change))
            || pattern.find(&self.output.text, around).is_some()
    }

    fn follow_beam(&mut self, start: NodeId, section: &Section, doubt: Doubt) -> NodeId {
        let bytes = section.end.saturating_sub(self.trail[start].state.position);
        let bytes_per_step = (bytes / section.steps.len().max(1)).max(1);
        let mut beam = vec![start];
        for step in section.steps.clone() {
            self.leader.earn(bytes_per_step);
            self.followers.earn(bytes_per_step);
            let mut turn = Turn::new(self, step, section.end);
            let nodes: Vec<Node> = beam
                .iter()
                .flat_map(|&parent| turn.candidates(parent, doubt))
                .collect();
            (self.leader, self.followers) = (turn.leader, turn.followers);
            let nodes = self.merge(nodes);
            beam = self.prune(nodes, bytes_per_step);
        }
        let closings = beam
            .iter()
            .map(|&parent| closing_node(parent, section))
            .collect();
        let mut closings = self.merge(closings);
        // Readings that captured different values have not met, but only one goes on.
        let mut best = closings.remove(0);
        closings
            .into_iter()
            .for_each(|other| self.note_rival(&mut best, other));
        self.trail.push(best)
    }

    /// Settles the nodes and keeps the best for each state, in order of penalty.
    fn merge(&mut self, nodes: Vec<Node>) -> Vec<Node> {
        let mut nodes: Vec<Node> = nodes.into_iter().map(|node| self.settle(node)).collect();
        nodes.sort_by_key(|node| (node.penalty, node.lateness));
        let mut merged: Vec<Node> = Vec::new();
        let mut places = FxHashMap::default();
        for node in nodes {
            match places.entry(node.state) {
                Entry::Occupied(place) => self.note_rival(&mut merged[*place.get()], node),
                Entry::Vacant(place) => {
                    place.insert(merged.len());
                    merged.push(node);
                }
            }
        }
        merged
    }

    fn note_rival(&mut self, best: &mut Node, other: Node) {
        if other.penalty < best.penalty + penalty::MARGIN {
            best.rivals.push(self.trail.push(other));
        }
    }

    /// Keeps the cheapest nodes, and those that are cheapest for how far they have gone. The latter
    /// overtake a reading that has paid nothing yet because a check matched much too late.
    fn prune(&mut self, nodes: Vec<Node>, bytes_per_step: usize) -> Vec<NodeId> {
        let prospect = |node: &Node| {
            node.penalty
                + penalty::PASSING_A_CHECK * node.state.position as u64 / bytes_per_step as u64
        };
        let leaders = |measure: &dyn Fn(&Node) -> u64| {
            let mut order: Vec<usize> = (0..nodes.len()).collect();
            order.sort_by_key(|&index| measure(&nodes[index]));
            let limit = measure(&nodes[order[0]]) + penalty::HOPELESS;
            order.truncate(self.width / 2);
            order.retain(|&index| measure(&nodes[index]) < limit);
            order
        };
        let kept = [leaders(&|node| node.penalty), leaders(&prospect)].concat();
        let nodes = nodes
            .into_iter()
            .enumerate()
            .filter(|(index, _)| kept.contains(index));
        nodes.map(|(_, node)| self.trail.push(node)).collect()
    }

    fn path_to(&self, last: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.trail.lineage(last).collect();
        path.reverse();
        path
    }

    fn disputes(&self, path: &[NodeId]) -> Vec<bool> {
        let wording = |node: &Node| match &node.outcome {
            Outcome::Changed(fit) => Some(fit.wording),
            _ => None,
        };
        let mut is_disputed = vec![false; path.len()];
        let mut is_seen = vec![false; self.trail.len()];
        let mut waiting = path.to_vec();
        while let Some(id) = waiting.pop() {
            if id != 0 && !std::mem::replace(&mut is_seen[id], true) {
                let (node, step) = (&self.trail[id], self.trail.depth(id) - 1);
                is_disputed[step] |= wording(node) != wording(&self.trail[path[step]]);
                waiting.extend(node.rivals.iter().chain([&node.parent]));
            }
        }
        is_disputed
    }

    /// What a check's variables hold after `parent`, and after `child` if it is given.
    fn values(&self, check: &'a Check<'a>, parent: NodeId, child: Option<&Node>) -> Values<'a> {
        let value = |(_, origin): &'a (String, Origin)| match origin {
            Origin::Given(value) => Some(&value[..]),
            Origin::Captured(slot) => self.capture(*slot, parent, child),
            Origin::Undefined => None,
        };
        check.uses.iter().map(value).collect()
    }

    fn capture(&self, slot: Slot, parent: NodeId, child: Option<&Node>) -> Option<&'a [u8]> {
        let node = match slot.step < self.trail.depth(parent) {
            true => self.trail.at_step(parent, slot.step),
            false => child?,
        };
        self.output
            .text
            .get(node.found.as_ref()?.captures.get(slot.index)?.clone())
    }
}

fn closing_node(parent: NodeId, section: &Section) -> Node {
    Node {
        parent,
        found: Some(section.closing.clone()),
        ..Node::default()
    }
}
