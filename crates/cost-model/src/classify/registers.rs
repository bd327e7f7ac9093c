//! Splits a shuffle of long vectors into shuffles of single registers.

use smallvec::SmallVec;

const POISON: i32 = -1;

/// One step towards one register of a shuffle's result. A mask is one register long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegisterStep<'a> {
    /// Rearranges the lanes of one register.
    Permute(&'a [i32]),
    /// Chooses among the lanes of two registers.
    Merge(&'a [i32]),
}

/// The steps that carry `mask` out on registers of `width` lanes.
///
/// A register that is taken as it is needs none.
pub(crate) fn register_steps(mask: &[i32], width: u32, mut step: impl FnMut(RegisterStep)) {
    let length = width as usize;
    // One mask for each source, end to end.
    let mut masks = SmallVec::<[i32; 128]>::new();
    for lanes in mask.chunks(length) {
        let sources = sources_of(lanes, width as i32);
        masks.clear();
        masks.resize(sources.len() * length, POISON);
        for (mask, &source) in masks.chunks_exact_mut(length).zip(&sources) {
            for (place, &lane) in mask.iter_mut().zip(lanes) {
                *place = within(lane, source, width as i32);
            }
        }
        match sources.len() {
            1 if !is_in_place(&masks) => step(RegisterStep::Permute(&masks)),
            count => merge_in_pairs(&mut masks, count, length, &mut step),
        }
    }
}

/// The registers that `lanes` read, in order.
fn sources_of(lanes: &[i32], width: i32) -> SmallVec<[i32; 8]> {
    let mut sources = SmallVec::<[i32; 8]>::new();
    // A division is slow, and most lanes come from one of the last two registers.
    for &lane in lanes.iter().filter(|&&lane| lane >= 0) {
        let mut recent = sources.iter().rev().take(2);
        if !recent.any(|&source| within(lane, source, width) != POISON) {
            sources.push(lane / width);
        }
    }
    sources.sort_unstable();
    sources.dedup();
    sources
}

/// A lane's place in a register, or poison if it is not there.
fn within(lane: i32, source: i32, width: i32) -> i32 {
    let place = lane - source * width;
    if (0..width).contains(&place) {
        place
    } else {
        POISON
    }
}

/// Merges neighbours, and then their results, until one register is left.
///
/// A register that has no partner joins the last pair.
fn merge_in_pairs(
    masks: &mut [i32],
    mut count: usize,
    length: usize,
    step: &mut impl FnMut(RegisterStep),
) {
    while count > 1 {
        let pairs = count / 2;
        for pair in 0..pairs {
            let start = pair * 2 * length;
            let taken = if pair + 1 == pairs { 2 + count % 2 } else { 2 };
            let (merged, others) = masks[start..][..taken * length].split_at_mut(length);
            for other in others.chunks(length) {
                merge(merged, other);
                step(RegisterStep::Merge(merged));
                settle(merged);
            }
            masks.copy_within(start..start + length, pair * length);
        }
        count = pairs;
    }
}

fn is_in_place(mask: &[i32]) -> bool {
    mask.iter()
        .zip(0..)
        .all(|(&from, to)| from == POISON || from == to)
}

fn merge(first: &mut [i32], second: &[i32]) {
    let width = second.len() as i32;
    for (lane, &from) in first
        .iter_mut()
        .zip(second)
        .filter(|(_, from)| **from != POISON)
    {
        *lane = from + width;
    }
}

/// After a shuffle, each lane that it made is where it belongs.
fn settle(mask: &mut [i32]) {
    for (lane, to) in mask
        .iter_mut()
        .zip(0..)
        .filter(|(lane, _)| **lane != POISON)
    {
        *lane = to;
    }
}
