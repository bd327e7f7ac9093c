//! Groups the loops that a compiler made from one loop of the source: a main loop, a narrower
//! epilogue, and remainders before or after them.

use std::collections::BTreeSet;

use costlit_ir::{BlockId, Opcode, Value};
use rustc_hash::FxHashMap;

use super::induction::InductionKind;
use super::linear::Sums;
use super::nest::Nest;
use super::trip::Trip;
use crate::report::{Lanes, Role, Shape};

/// More than the vectorizer and the unroller make of a loop and its hand-written tail.
const MOST_MEMBERS: usize = 12;

pub(super) struct Families {
    pub(super) shapes: Vec<Shape>,
    /// For each block, the last loop at its own depth that may have run before it.
    pub(super) follows: Vec<Option<usize>>,
}

struct Family {
    /// In the order in which they run.
    members: Vec<usize>,
    /// How many source loops at this depth can run before it.
    stage: u32,
}

pub(super) fn group(nest: &Nest, sums: &Sums, trips: &[Trip]) -> Families {
    let mut ranks = vec![usize::MAX; nest.blocks.len()];
    for (rank, &block) in nest.order.iter().enumerate() {
        ranks[block] = rank;
    }
    let mut families: Vec<Family> = Vec::new();
    let mut family_of = vec![0; trips.len()];
    let mut follows = vec![None; nest.blocks.len()];
    let mut stages = vec![0; nest.blocks.len()];
    for &block in &nest.order {
        let headed = nest.headed_by(block);
        let level = headed.map_or(nest.forest.innermost[block], |this| {
            nest.forest.parents[this]
        });
        let predecessors = nest.blocks[block].predecessors().map(|id| nest.number(id));
        let (mut last, mut stage) = (None, 0);
        for from in predecessors.filter(|&from| ranks[from] < ranks[block]) {
            let (before, stage_before) = match nest.child_holding(level, from) {
                Some(left) => (Some(left), families[family_of[left]].stage + 1),
                None => (follows[from], stages[from]),
            };
            let rank = |index: &usize| ranks[nest.forest.headers[*index]];
            last = last.into_iter().chain(before).max_by_key(rank);
            stage = stage.max(stage_before);
        }
        let Some(this) = headed else {
            (follows[block], stages[block]) = (last, stage);
            continue;
        };
        let earlier = last.map(|last| family_of[last]).filter(|&family| {
            let members = &families[family].members;
            let is_after =
                |block| ranks[nest.number(block)] >= ranks[nest.forest.headers[members[0]]];
            members.len() < MOST_MEMBERS
                && (continues(nest, sums, trips, members, this)
                    || is_vectorized_tail(nest, trips, members, this, is_after))
        });
        family_of[this] = earlier.unwrap_or_else(|| {
            let members = Vec::new();
            families.push(Family { members, stage });
            families.len() - 1
        });
        families[family_of[this]].members.push(this);
    }
    adopt_fallbacks(nest, trips, &mut families);
    let mut shapes = vec![Shape::default(); trips.len()];
    for family in &families {
        describe(trips, family, &mut shapes);
    }
    Families { shapes, follows }
}

/// Whether loop `next` takes up the elements that a family has left.
fn continues(nest: &Nest, sums: &Sums, trips: &[Trip], members: &[usize], next: usize) -> bool {
    let last = members[members.len() - 1];
    let (earlier, later) = (&trips[last], &trips[next]);
    let starts = || later.inductions.iter().map(|each| &each.start);
    // The index of a new vector loop starts from zero.
    let is_new = later.width.is_some() && starts().all(|start| start.as_fixed() == Some(0));
    if earlier.vectorizer_step().is_some() && later.is_from_vectorizer {
        return !is_new;
    }
    let is_finished = members.len() > 1 && earlier.width.is_none() && !is_prologue(earlier);
    let fits = match ratio(earlier, later) {
        // An unroller replaces the properties of the remainder that it makes.
        Some(_) => !earlier.is_from_vectorizer || later.is_from_vectorizer || is_prologue(later),
        None => is_prologue(earlier) && ratio(later, earlier).is_some(),
    };
    let is_resumed = starts().flat_map(|start| &start.terms).any(|&(value, _)| {
        (nest.module.as_inst(value)).is_some_and(|inst| inst.opcode() == Opcode::Phi)
    });
    let is_next = is_resumed || carries_on(nest, sums, last, next) || ends_at(earlier, later);
    let is_unrolled_remainder = earlier.is_from_vectorizer && is_prologue(later);
    fits && is_next && (!is_finished || is_unrolled_remainder) && earlier.arrays == later.arrays
}

/// A loop that is widened by hand is followed by a plain one for its last few elements, which the
/// vectorizer widens all the same.
fn is_vectorized_tail(
    nest: &Nest,
    trips: &[Trip],
    members: &[usize],
    next: usize,
    is_after_start: impl Fn(BlockId) -> bool,
) -> bool {
    let written_stride = |trip: &Trip| {
        Some(trip.stride()?.count / trip.vectorizer_step().map_or(1, |step| step.count))
    };
    let later = &trips[next];
    let first = &trips[members[0]];
    let strides = members.iter().map(|&member| written_stride(&trips[member]));
    let earlier_stride = first
        .vectorizer_step()
        .map_or(strides.min().flatten(), |_| written_stride(first));
    let is_slower = written_stride(later).is_some_and(|stride| Some(stride) < earlier_stride);
    let terms = later.streams.iter().flat_map(|stream| &stream.terms);
    let mut origins = terms.filter_map(|&term| nest.module.as_inst(term));
    let is_resumed = origins.any(|origin| {
        let block = origin.block().id();
        origin.opcode() == Opcode::Phi && is_after_start(block) && !nest.contains(next, block)
    });
    let has_same_arrays = later.arrays == first.arrays;
    later.vectorizer_step().is_some() && is_slower && is_resumed && has_same_arrays
}

/// An unroller's remainder counts its few trips apart from the source's inductions.
fn is_prologue(trip: &Trip) -> bool {
    trip.step_of(InductionKind::Counter) == Some(Lanes::ONE)
}

/// Whether a value that one loop carries round starts from a value of an earlier loop.
fn carries_on(nest: &Nest, sums: &Sums, earlier: usize, later: usize) -> bool {
    const MOST_PHIS_BETWEEN: usize = 64;
    let phis = (nest.header(later).instructions()).filter(|inst| inst.opcode() == Opcode::Phi);
    let mut pending: Vec<Value> = phis.flat_map(|phi| phi.operands()).copied().collect();
    pending.retain(|&value| !nest.defines(later, value));
    for _ in 0..pending.len() + MOST_PHIS_BETWEEN {
        let Some(value) = pending.pop() else { break };
        for (term, _) in sums.of(value).terms {
            if nest.defines(earlier, term) {
                return true;
            }
            let joins = nest.module.as_inst(term).filter(|inst| {
                let block = nest.number(inst.block().id());
                inst.opcode() == Opcode::Phi && nest.headed_by(block).is_none()
            });
            pending.extend(joins.iter().flat_map(|phi| phi.operands()));
        }
    }
    false
}

/// Whether one loop stops at the constant that another starts from.
fn ends_at(earlier: &Trip, later: &Trip) -> bool {
    let index = |trip: &'_ Trip| {
        let mut inductions = trip.inductions.iter();
        let index = inductions.find(|each| each.kind == InductionKind::Index)?;
        Some((index.start.as_fixed()?, index.step.count))
    };
    match (index(earlier), earlier.count, index(later)) {
        (Some((first, step)), Some(count), Some((next, _))) => {
            count.checked_mul(step.into()) == Some(next.abs_diff(first))
        }
        _ => false,
    }
}

/// How many times as far as `slow` the loop `fast` gets on a trip, if that is 2 or more.
fn ratio(fast: &Trip, slow: &Trip) -> Option<Lanes> {
    let least_stride = |trip: &Trip, array| {
        let streams = trip.streams.iter().filter(|each| each.array == array);
        streams.map(|each| each.stride).min()
    };
    let by_memory = fast
        .streams
        .first()
        .and_then(|stream| least_stride(fast, stream.array).zip(least_stride(slow, stream.array)));
    let kinds = [
        InductionKind::Index,
        InductionKind::Pointer,
        InductionKind::Counter,
    ];
    let by_induction = || {
        let Some(step) = fast.vectorizer_step() else {
            return (kinds.iter()).find_map(|&kind| fast.step_of(kind).zip(slow.step_of(kind)));
        };
        Some((step, slow.elements().unwrap_or(Lanes::ONE)))
    };
    let (far, near) = by_memory.or_else(by_induction)?;
    let ratio = Lanes {
        count: far.count / near.count,
        scalable: far.scalable && !near.scalable,
    };
    let divides = far.count.is_multiple_of(near.count) && (far.scalable || !near.scalable);
    (divides && ratio != Lanes::ONE).then_some(ratio)
}

/// Where arrays may overlap, a scalar loop runs in place of the vector loop. It follows that loop
/// too unless no element can be left over.
fn adopt_fallbacks(nest: &Nest, trips: &[Trip], families: &mut [Family]) {
    let key = |family: &Family| -> (Option<usize>, u32, &BTreeSet<String>) {
        let first = family.members[0];
        (
            nest.forest.parents[first],
            family.stage,
            &trips[first].arrays,
        )
    };
    let is_vector = |family: &Family| trips[family.members[0]].vectorizer_step().is_some();
    let vectors = families
        .iter()
        .enumerate()
        .filter(|(_, family)| is_vector(family));
    let vectors: FxHashMap<_, _> = vectors.map(|(at, family)| (key(family), at)).collect();
    for at in 0..families.len() {
        let family = &families[at];
        let is_fallback = !is_vector(family)
            && (family.members.iter()).any(|&member| trips[member].is_from_vectorizer);
        if let Some(&owner) = vectors.get(&key(family)).filter(|_| is_fallback) {
            let members = std::mem::take(&mut families[at].members);
            families[owner].members.extend(members);
        }
    }
}

fn describe(trips: &[Trip], family: &Family, shapes: &mut [Shape]) {
    let members = || family.members.iter().copied();
    let own_elements = |member: usize| trips[member].elements().unwrap_or(Lanes::ONE);
    // The slowest member does what the source wrote, and the others are measured against it.
    let slowest = members().reduce(|slowest, other| {
        let is_slower = ratio(&trips[slowest], &trips[other]).is_some();
        if is_slower { other } else { slowest }
    });
    let Some(slowest) = slowest else { return };
    let step = |member: usize| match ratio(&trips[member], &trips[slowest]) {
        Some(ratio) => Some(ratio.times(own_elements(slowest))),
        None => trips[member].elements(),
    };
    let copies = match trips[slowest].vectorizer_step() {
        Some(_) => Lanes::ONE,
        None => own_elements(slowest),
    };
    // A prologue runs before the main loop, and everything else after it.
    let main = members().find(|&member| ratio(&trips[member], &trips[slowest]).is_some());
    let main = main.unwrap_or(family.members[0]);
    for member in members() {
        let trip = &trips[member];
        let role = match trip.width {
            _ if member == main => Role::Main,
            Some(_) => Role::Epilogue,
            None => Role::Remainder,
        };
        shapes[member] = Shape {
            role,
            main,
            step: step(member),
            width: trip.width,
            trips: trip.count,
            stride: trip.stride().map(|stride| stride.count),
            copies: copies.count,
            stage: family.stage,
            arrays: trip.arrays.iter().cloned().collect(),
        };
    }
}
