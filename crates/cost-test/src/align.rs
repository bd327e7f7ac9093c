//! Pairs the equal items of two lists, in time that grows with their length alone.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// Up to this many items get the shortest diff, which takes quadratic time at worst.
const EXACT_LIMIT: usize = 600;
/// How often a long stretch is cut at anchors before what is left stays unpaired.
const MAX_DEPTH: usize = 6;

/// An item's index in its list, and its key.
type Item<'a, Key> = (usize, &'a Key);

/// Indices of equal items, rising on both sides.
///
/// ```
/// assert_eq!(costlit_cost_test::align(b"abcd", b"acxd"), [(0, 0), (2, 1), (3, 3)]);
/// ```
pub fn align<Key: Hash + Ord>(old: &[Key], new: &[Key]) -> Vec<(usize, usize)> {
    let [old, new] = [old, new].map(|keys| keys.iter().enumerate().collect::<Vec<_>>());
    let mut pairs = Vec::with_capacity(old.len().min(new.len()));
    pair_up(&old, &new, MAX_DEPTH, &mut pairs);
    pairs
}

/// The stretches of both lists that lie between the `pairs` of [`align`].
pub fn gaps(
    pairs: &[(usize, usize)],
    lengths: (usize, usize),
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let mut next = (0, 0);
    pairs
        .iter()
        .copied()
        .chain([lengths])
        .filter_map(move |(old, new)| {
            let gap = (next.0..old, next.1..new);
            next = (old + 1, new + 1);
            (!gap.0.is_empty() || !gap.1.is_empty()).then_some(gap)
        })
}

fn pair_up<Key: Hash + Ord>(
    old: &[Item<Key>],
    new: &[Item<Key>],
    depth: usize,
    pairs: &mut Vec<(usize, usize)>,
) {
    let is_equal = |(old, new): &(&Item<Key>, &Item<Key>)| old.1 == new.1;
    let indices = |(old, new): (&Item<Key>, &Item<Key>)| (old.0, new.0);
    let head = old.iter().zip(new).take_while(is_equal).count();
    pairs.extend(old.iter().zip(&new[..head]).map(indices));
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(is_equal)
        .count();
    let (old, old_tail) = old.split_at(old.len() - tail);
    let (new, new_tail) = new.split_at(new.len() - tail);

    let (old, new) = (also_in(old, new), also_in(new, old));
    if old.len() + new.len() <= EXACT_LIMIT {
        pair_exactly(&old, &new, pairs);
    } else if depth > 0 {
        let mut next = (0, 0);
        for (left, right) in longest_rise(&anchors(&old, &new)) {
            pair_up(&old[next.0..left], &new[next.1..right], depth - 1, pairs);
            pairs.push((old[left].0, new[right].0));
            next = (left + 1, right + 1);
        }
        pair_up(&old[next.0..], &new[next.1..], depth - 1, pairs);
    }
    pairs.extend(old_tail.iter().zip(new_tail).map(indices));
}

fn also_in<'a, Key: Hash + Eq>(
    items: &[Item<'a, Key>],
    others: &[Item<Key>],
) -> Vec<Item<'a, Key>> {
    let keys: FxHashSet<&Key> = others.iter().map(|item| item.1).collect();
    items
        .iter()
        .copied()
        .filter(|item| keys.contains(item.1))
        .collect()
}

fn pair_exactly<Key: Hash + Ord>(
    old: &[Item<Key>],
    new: &[Item<Key>],
    pairs: &mut Vec<(usize, usize)>,
) {
    if old.is_empty() {
        return;
    }
    let left: Vec<&Key> = old.iter().map(|item| item.1).collect();
    let right: Vec<&Key> = new.iter().map(|item| item.1).collect();
    for operation in capture_diff_slices(Algorithm::Myers, &left, &right) {
        if let DiffOp::Equal {
            old_index,
            new_index,
            len,
        } = operation
        {
            pairs.extend((0..len).map(|step| (old[old_index + step].0, new[new_index + step].0)));
        }
    }
}

/// Pairs the nth of a key with its nth on the other side. Keys that are as frequent on both sides
/// are the likeliest to belong together, so the others count only if there are none.
fn anchors<Key: Hash + Eq>(old: &[Item<Key>], new: &[Item<Key>]) -> Vec<(usize, usize)> {
    let mut places: FxHashMap<&Key, (VecDeque<usize>, isize)> = FxHashMap::default();
    for (place, item) in new.iter().enumerate() {
        let (queue, surplus) = places.entry(item.1).or_default();
        queue.push_back(place);
        *surplus += 1;
    }
    old.iter()
        .for_each(|item| places.entry(item.1).or_default().1 -= 1);
    let has_balanced = places.values().any(|(_, surplus)| *surplus == 0);
    let anchor = |(place, item): (usize, &Item<Key>)| {
        let (queue, surplus) = places.get_mut(item.1)?;
        Some((
            place,
            queue
                .pop_front()
                .filter(|_| *surplus == 0 || !has_balanced)?,
        ))
    };
    old.iter().enumerate().filter_map(anchor).collect()
}

/// The most pairs whose second halves rise.
fn longest_rise(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].1 < pair.1);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut rise: Vec<_> = chain.map(|index| pairs[index]).collect();
    rise.reverse();
    rise
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_pair_nearly_as_well_as_the_shortest_diff() {
        let mut random = fastrand::Rng::with_seed(1);
        for alphabet in [200, 100_000] {
            let old: Vec<u32> = (0..3000).map(|_| random.u32(..alphabet)).collect();
            let mut new = old.clone();
            for _ in 0..40 {
                new.remove(random.usize(..new.len()));
                new.insert(random.usize(..new.len()), random.u32(..alphabet));
            }
            let pairs = align(&old, &new);
            assert!(pairs.iter().all(|&(left, right)| old[left] == new[right]));
            assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
            assert!(pairs.len() >= 2900, "{}", pairs.len());
        }
    }
}
