//! The places that one check could take, for each kind of directive.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

use costlit_check_engine::syntax::Kind;
use rustc_hash::FxBuildHasher;

use super::allowance::Allowance;
use super::trail::{Footing, Node, NodeId, Outcome, State};
use super::{Doubt, Search, penalty};
use crate::pattern::{Match, Pattern, Values};
use crate::plan::Check;

/// How many new lines may stand before a NEXT that has changed too.
const MOST_ADDED_BEFORE_CHANGE: usize = 8;
/// How many matches are tried after the one that FileCheck would take.
const LATER_MATCHES: usize = 3;
/// A DAG is kept from overlapping only this many of those before it.
const DAG_MEMORY: usize = 256;

/// One step, for all the readings in the beam.
pub(super) struct Turn<'s, 'a> {
    search: &'s Search<'a>,
    step: usize,
    check: &'a Check<'a>,
    /// Where the section ends.
    end: usize,
    pub(super) leader: Allowance,
    pub(super) followers: Allowance,
    /// Most readings agree on the variables, and then share their work.
    filled: Vec<Filled<'a>>,
    /// The reading in hand, its entry in `filled`, and the matches of its open group of DAGs.
    parent: NodeId,
    current: usize,
    taken: Vec<Range<usize>>,
    is_doubted: bool,
    /// How many readings have had their turn.
    served: usize,
}

struct Filled<'a> {
    values: Values<'a>,
    pattern: Pattern<'a>,
}

impl<'s, 'a> Turn<'s, 'a> {
    pub(super) fn new(search: &'s Search<'a>, step: usize, end: usize) -> Self {
        Self {
            search,
            step,
            check: search
                .plan
                .check_of(&search.steps[step])
                .expect("only the last step has no check"),
            end,
            leader: search.leader,
            followers: search.followers,
            is_doubted: false,
            served: 0,
            filled: Vec::new(),
            parent: 0,
            current: 0,
            taken: Vec::new(),
        }
    }

    /// The place that FileCheck gives the check, however far away it is.
    pub(super) fn first_match(&mut self, parent: NodeId) -> Option<Node> {
        let state = self.take_up(parent);
        let range = state.group_floor.unwrap_or(state.position)..self.end;
        match self.check.kind {
            Kind::Count(count) => self.repetitions(count, range).pop(),
            _ => self.find(range).map(|found| self.on_its_line(state, found)),
        }
    }

    /// There is always at least one.
    pub(super) fn candidates(&mut self, parent: NodeId, doubt: Doubt) -> Vec<Node> {
        let state = self.take_up(parent);
        let least_penalty = self.search.trail[parent].penalty + penalty::CHANGED;
        self.is_doubted = self.step < doubt.before_step && least_penalty < doubt.below_penalty;
        self.served += 1;
        match (self.check.kind, state.footing) {
            (kind, Footing::Lost) if kind != Kind::Label => {
                vec![self.nowhere(Outcome::Untried, Footing::Lost)]
            }
            (Kind::Same, Footing::Line | Footing::Loose) => {
                vec![self.nowhere(Outcome::Untried, state.footing)]
            }
            (Kind::Same, _) => self.on_same_line(state),
            (Kind::Next | Kind::Empty, Footing::Exact | Footing::Line) => self.on_next_line(state),
            (Kind::Count(count @ 2..), _) => self.counted(state, count),
            _ => self.anywhere(state),
        }
    }

    fn take_up(&mut self, parent: NodeId) -> State {
        let (search, trail) = (self.search, &self.search.trail);
        let values = search.values(self.check, parent, None);
        self.parent = parent;
        self.current = self
            .filled
            .iter()
            .position(|filled| filled.values == values)
            .unwrap_or_else(|| {
                let pattern = Pattern::new(search.plan, self.check, &values);
                self.filled.push(Filled { values, pattern });
                self.filled.len() - 1
            });
        let group = trail
            .lineage(parent)
            .map(|id| &trail[id])
            .take_while(|node| node.state.group_floor.is_some());
        let memory = if search.plan.options.allow_deprecated_dag_overlap {
            0
        } else {
            DAG_MEMORY
        };
        self.taken = group
            .take(memory)
            .filter_map(|node| Some(node.found.as_ref()?.range.clone()))
            .collect();
        trail[parent].state
    }

    fn anywhere(&mut self, state: State) -> Vec<Node> {
        let output = self.search.output;
        let mut window = self.window(state);
        let first = self.find(window.clone());
        let mut nodes = Vec::new();
        if let Some(first) = &first {
            nodes.push(self.at(Outcome::Matched, first.clone()));
            nodes.extend(self.later_matches(state, first, window.end));
            let line = output.line_at(first.range.start);
            if !self.is_doubted || line <= output.line_at(state.position) {
                return nodes;
            }
            window.end = output.span(line - 1).end;
        }
        nodes.extend(
            self.likely_lines(window)
                .into_iter()
                .filter_map(|span| self.changed(span)),
        );
        nodes.push(self.nowhere(Outcome::Missing, Footing::Loose));
        if self.check.kind == Kind::Label {
            nodes.push(self.nowhere(Outcome::Missing, Footing::Lost));
        }
        nodes
    }

    /// The first match may be the wrong one, which matters if later checks build on it.
    fn later_matches(&mut self, state: State, first: &Match, end: usize) -> Vec<Node> {
        let next = self
            .search
            .steps
            .get(self.step + 1)
            .and_then(|step| self.search.plan.check_of(step));
        let is_leaned_on =
            next.is_some_and(|next| matches!(next.kind, Kind::Next | Kind::Same | Kind::Empty));
        let (count, outcome) = match state.footing {
            Footing::Loose | Footing::Lost => (self.search.width / 2, Outcome::Matched),
            _ if self.filled[self.current].pattern.is_vague() => {
                (self.search.width / 2, Outcome::Matched)
            }
            _ if self.is_doubted && (is_leaned_on || self.check.definition_count() > 0) => {
                (LATER_MATCHES, Outcome::Preempted(first.range.start))
            }
            _ => return Vec::new(),
        };
        let mut nodes = Vec::new();
        let mut from = first.range.end;
        while nodes.len() < count
            && let Some(found) = self.find(
                self.search
                    .output
                    .span(self.search.output.line_at(from))
                    .end
                    + 1..end,
            )
        {
            from = found.range.end;
            nodes.push(self.at(outcome.clone(), found));
        }
        nodes
    }

    fn on_next_line(&mut self, state: State) -> Vec<Node> {
        let output = self.search.output;
        let next = output.line_at(state.position) + 1;
        // What is left of a line that is only roughly accounted for would match by chance.
        let from = if state.footing == Footing::Exact {
            state.position
        } else {
            output.span(next - 1).end
        };
        let end = self.window(state).end;
        let found = self.find(from..end);
        let mut nodes: Vec<Node> = found
            .map(|found| self.on_its_line(state, found))
            .into_iter()
            .collect();
        if nodes
            .first()
            .is_some_and(|node| matches!(node.outcome, Outcome::Matched) && node.added.is_empty())
        {
            return nodes;
        }
        let lines =
            (next..=next + MOST_ADDED_BEFORE_CHANGE).take_while(|&line| self.has_line(line));
        let likeliest = lines.max_by_key(|&line| (self.likeness(line), Reverse(line)));
        if let Some(likeliest) = likeliest {
            let span = output.span(next);
            nodes.push(self.changed(span.clone()).unwrap_or_else(|| {
                let whole_line = Match {
                    range: span,
                    captures: Vec::new(),
                };
                with_footing(self.at(Outcome::Replaced, whole_line), Footing::Line)
            }));
            let later = (likeliest > next)
                .then(|| self.changed(output.span(likeliest)))
                .flatten();
            nodes.extend(later.map(|node| Node {
                added: next..likeliest,
                ..node
            }));
        }
        nodes.push(self.nowhere(Outcome::Missing, Footing::Line));
        nodes
    }

    fn on_same_line(&mut self, state: State) -> Vec<Node> {
        let output = self.search.output;
        let window = self.window(state);
        let found = self.find(window);
        let mut nodes: Vec<Node> = found
            .map(|found| self.on_its_line(state, found))
            .into_iter()
            .collect();
        if !nodes
            .first()
            .is_some_and(|node| matches!(node.outcome, Outcome::Matched))
        {
            let line_end = output.span(output.line_at(state.position)).end;
            nodes.extend(self.changed(state.position..line_end.min(self.end).max(state.position)));
            nodes.push(self.nowhere(Outcome::Missing, Footing::Exact));
        }
        nodes
    }

    fn counted(&mut self, state: State, count: u32) -> Vec<Node> {
        let window = self.window(state);
        let mut nodes = self.repetitions(count, window.clone());
        if nodes.is_empty() {
            let changed = self
                .likely_lines(window)
                .into_iter()
                .filter_map(|span| self.changed(span));
            nodes = changed.collect::<Vec<_>>();
        }
        let loosened = nodes.into_iter().map(|node| match node.outcome {
            Outcome::Matched => node,
            _ => with_footing(node, Footing::Loose),
        });
        loosened
            .chain([self.nowhere(Outcome::Missing, Footing::Loose)])
            .collect()
    }

    /// Nodes for the last few repetitions that match. Some may be meant for later checks.
    fn repetitions(&mut self, count: u32, mut range: Range<usize>) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut start = None;
        for repetition in 1..=count {
            let Some(mut found) = self.find(range.clone()) else {
                break;
            };
            let is_complete = repetition == count || found.range.end == range.start;
            range.start = found.range.end;
            found.range.start = *start.get_or_insert(found.range.start);
            if nodes.len() == self.search.width {
                nodes.remove(0);
            }
            nodes.push(self.at(
                if is_complete {
                    Outcome::Matched
                } else {
                    Outcome::TooFew(count - repetition)
                },
                found,
            ));
            if is_complete {
                break;
            }
        }
        nodes
    }

    /// A match, judged by how many lines its kind may pass over.
    fn on_its_line(&self, state: State, found: Match) -> Node {
        let [before, line] =
            [state.position, found.range.start].map(|at| self.search.output.line_at(at));
        match self.check.kind {
            Kind::Same if line > before => self.at(Outcome::OnOtherLine, found),
            Kind::Next | Kind::Empty if line == before => self.at(Outcome::OnOtherLine, found),
            Kind::Next | Kind::Empty => Node {
                added: before + 1..line,
                ..self.at(Outcome::Matched, found)
            },
            _ => self.at(Outcome::Matched, found),
        }
    }

    /// The whole lines that the allowance lets the check look at.
    fn window(&mut self, state: State) -> Range<usize> {
        let (output, reach) = (self.search.output, self.allowance().reach());
        let line_at = |offset: usize| output.line_at(offset.min(self.end));
        let earliest = output
            .span(line_at(state.position.saturating_sub(reach)))
            .start;
        let end = output
            .span(line_at(state.position + reach) + 1)
            .end
            .min(self.end);
        state
            .group_floor
            .map_or(state.position, |floor| floor.max(earliest))..end
    }

    /// The first match that overlaps no other of its group.
    fn find(&mut self, mut range: Range<usize>) -> Option<Match> {
        loop {
            let found = self.filled[self.current]
                .pattern
                .find(&self.search.output.text, range.clone());
            let end = found.as_ref().map_or(range.end, |found| found.range.end);
            self.allowance().spend(end.saturating_sub(range.start));
            let found = found?;
            match self.overlapped(&found.range) {
                Some(taken) => range.start = taken.end,
                None => return Some(found),
            }
        }
    }

    fn overlapped(&self, range: &Range<usize>) -> Option<&Range<usize>> {
        self.taken
            .iter()
            .find(|taken| taken.start < range.end && range.start < taken.end)
    }

    fn allowance(&mut self) -> &mut Allowance {
        if self.served <= 1 {
            &mut self.leader
        } else {
            &mut self.followers
        }
    }

    fn has_line(&self, line: usize) -> bool {
        let span = self.search.output.span(line);
        span.start < self.end && span.end <= self.end
    }

    fn likeness(&self, line: usize) -> usize {
        self.filled[self.current]
            .pattern
            .vocabulary()
            .shared_with(self.search.output.vocabulary(line))
    }

    /// The lines of `window` that are most like the pattern, and each that is more like it than any
    /// before. The latter leave the most room for the checks that follow.
    fn likely_lines(&mut self, window: Range<usize>) -> Vec<Range<usize>> {
        let output = self.search.output;
        self.allowance().spend(window.len());
        let span = |line: usize| output.span(line).start.max(window.start)..output.span(line).end;
        let is_free = |&line: &usize| {
            !span(line).is_empty() && self.has_line(line) && !self.is_used_up(span(line))
        };
        let lines = (output.line_at(window.start)..=output.line_at(window.end)).filter(is_free);
        let mut ranked: Vec<(usize, usize)> =
            lines.map(|line| (self.likeness(line), line)).collect();
        let mut best = 0;
        let is_record = |&(likeness, _): &(usize, usize)| {
            let is_better = likeness > best;
            best = best.max(likeness);
            is_better
        };
        let mut chosen: Vec<(usize, usize)> = ranked.iter().copied().filter(is_record).collect();
        // The readings come in order of penalty, and the best deserve the most work.
        let count = (self.search.width / 2 / self.served).max(2);
        chosen.drain(..chosen.len().saturating_sub(count));
        ranked.sort_by_key(|&(likeness, _)| Reverse(likeness));
        chosen.extend(ranked.iter().take(count));
        chosen.sort_unstable_by_key(|&(_, line)| line);
        chosen.dedup();
        chosen.into_iter().map(|(_, line)| span(line)).collect()
    }

    /// Whether the group's other DAGs have taken most of a line.
    fn is_used_up(&self, span: Range<usize>) -> bool {
        self.overlapped(&span)
            .is_some_and(|taken| 2 * taken.len() > span.len())
    }

    fn changed(&mut self, span: Range<usize>) -> Option<Node> {
        let output = self.search.output;
        let likeness = self.likeness(output.line_at(span.start));
        let Filled { pattern, values } = &self.filled[self.current];
        // A token next to a regex may be only part of one in the line, hence the slack.
        if 2 * (likeness + pattern.check.parts.len()) < pattern.vocabulary().len() {
            return None;
        }
        let mut fits = self.search.fits.borrow_mut();
        let fit = fits
            .entry((self.step, FxBuildHasher.hash_one(values), span.start))
            .or_insert_with(|| pattern.fit(&output.text, span).map(Rc::new));
        let fit = fit
            .clone()
            .filter(|fit| self.overlapped(&fit.found.range).is_none())?;
        Some(self.at(Outcome::Changed(Rc::clone(&fit)), fit.found.clone()))
    }

    fn at(&self, outcome: Outcome, found: Match) -> Node {
        let is_vague = self.filled[self.current].pattern.is_vague();
        let footing = if is_vague {
            Footing::Line
        } else {
            Footing::Exact
        };
        Node {
            found: Some(found),
            ..self.nowhere(outcome, footing)
        }
    }

    fn nowhere(&self, outcome: Outcome, footing: Footing) -> Node {
        with_footing(
            Node {
                parent: self.parent,
                outcome,
                ..Node::default()
            },
            footing,
        )
    }
}

fn with_footing(mut node: Node, footing: Footing) -> Node {
    node.state.footing = footing;
    node
}
