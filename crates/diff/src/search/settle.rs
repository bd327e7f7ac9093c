//! Works out what follows from giving a check its place: the NOTs before it, and the next state.

use std::hash::BuildHasher;
use std::ops::Range;

use costlit_check_engine::syntax::Kind;
use rustc_hash::FxBuildHasher;

use super::trail::{Footing, Node, State};
use super::{Search, penalty};
use crate::pattern::Pattern;
use crate::plan::Step;

impl Search<'_> {
    /// Completes a node that has only its parent, outcome, match, added lines and footing.
    pub(super) fn settle(&self, mut node: Node) -> Node {
        let parent = &self.trail[node.parent];
        let step = &self.steps[self.trail.depth(node.parent)];
        let is_dag = self
            .plan
            .check_of(step)
            .is_some_and(|check| check.kind == Kind::Dag);
        let range = node.found.as_ref().map(|found| found.range.clone());

        // Beside a check that is missing, a NOT would be tried on text that it is not meant for.
        let floor = parent.state.group_floor.unwrap_or(parent.state.position);
        let earlier_start = match parent.state.group_floor {
            Some(_) => parent.group_start,
            None => (parent.state.footing == Footing::Exact).then_some(usize::MAX),
        };
        let start = earlier_start
            .zip(range.as_ref())
            .map(|(earlier, range)| earlier.min(range.start));
        if let Some(start) = start {
            node.forbidden = self.forbidden(step, &node, floor..start);
        }

        let is_group_loose =
            parent.state.group_floor.is_some() && parent.state.footing != Footing::Exact;
        let lifetimes = step.lifetimes.iter();
        let hashes = lifetimes.map(|&slot| {
            FxBuildHasher.hash_one((slot, self.capture(slot, node.parent, Some(&node))))
        });
        node.state = State {
            position: parent
                .state
                .position
                .max(range.as_ref().map_or(0, |range| range.end)),
            footing: if is_dag && is_group_loose {
                parent.state.footing
            } else {
                node.state.footing
            },
            group_floor: step.leaves_group_open.then_some(floor),
            group_hash: match step.leaves_group_open {
                true => parent
                    .state
                    .group_hash
                    .wrapping_add(FxBuildHasher.hash_one(&range)),
                false => 0,
            },
            values_hash: hashes.fold(parent.state.values_hash, |all, one| all ^ one),
        };
        node.group_start = start;
        node.penalty = parent.penalty + penalty::of_match(&node) + penalty::of_exclusions(&node);
        node.lateness = parent.lateness + range.map_or(node.state.position, |range| range.start);
        node
    }

    fn forbidden(&self, step: &Step, node: &Node, gap: Range<usize>) -> Vec<(usize, Range<usize>)> {
        let first_match = |&index: &usize| {
            let check = &self.plan.checks[index];
            let mut pattern = Pattern::new(
                self.plan,
                check,
                &self.values(check, node.parent, Some(node)),
            );
            let found =
                (!pattern.is_vague()).then(|| pattern.find(&self.output.text, gap.clone()))??;
            Some((index, found.range))
        };
        step.exclusions.iter().filter_map(first_match).collect()
    }
}
