//! Finds the earlier version of each loop of a function.

use std::collections::{BTreeMap, BTreeSet};

use crate::region::Region;

/// The regions of one version of a function.
pub(super) struct Side<'a> {
    pub(super) regions: &'a [Region],
    pub(super) children: Vec<Vec<usize>>,
    /// Whether each region, and every loop inside it, makes a constant number of trips.
    is_counted: Vec<bool>,
}

impl<'a> Side<'a> {
    pub(super) fn new(regions: &'a [Region]) -> Self {
        let mut children = vec![Vec::new(); regions.len()];
        let mut is_counted: Vec<_> = regions.iter().map(|each| each.trips.is_some()).collect();
        for (index, region) in regions.iter().enumerate().rev() {
            if let Some(parent) = region.parent {
                children[parent].push(index);
                is_counted[parent] &= is_counted[index];
            }
        }
        children.iter_mut().for_each(|list| list.reverse());
        Self {
            regions,
            children,
            is_counted,
        }
    }
}

/// Regions that are judged against each other. Arrays of two have the earlier side first.
pub(super) struct Match {
    pub(super) regions: [Vec<usize>; 2],
    /// The match of the regions around these. It comes earlier.
    pub(super) parent: Option<usize>,
    /// Loops that have no single counterpart, with all that is inside them.
    pub(super) is_group: bool,
    /// Inner loops of constant length that the other side lacks, as when it unrolled them whole.
    pub(super) folded: [Vec<usize>; 2],
}

pub(super) fn matches(sides: &[Side; 2]) -> Vec<Match> {
    let new = |regions, parent, is_group| Match {
        regions,
        parent,
        is_group,
        folded: Default::default(),
    };
    let mut matches = vec![new([vec![0], vec![0]], None, false)];
    let mut next = 0;
    while let Some(this) = matches.get_mut(next) {
        if !this.is_group {
            let mut rest = [0, 1].map(|side| sides[side].children[this.regions[side][0]].clone());
            let mut pairs = Vec::new();
            if rest[0].len() != rest[1].len() {
                pairs = take_pairs(sides, &mut rest, likeness);
                pairs.extend(take_narrowed(sides, &mut rest));
                for (side, list) in rest.iter_mut().enumerate() {
                    let is_counted = |index: &mut usize| sides[side].is_counted[*index];
                    this.folded[side] = list.extract_if(.., is_counted).collect();
                }
            }
            if rest[0].len() == rest[1].len() {
                pairs.extend(take_pairs(sides, &mut rest, |region| region.arrays.clone()));
                pairs.extend(take_pairs(sides, &mut rest, |_| ()));
            }
            pairs.sort_by_key(|&[_, after]| after);
            let pairs = pairs.into_iter().map(|pair| pair.map(|index| vec![index]));
            matches.extend(pairs.map(|pair| new(pair, Some(next), false)));
            if rest.iter().any(|list| !list.is_empty()) {
                matches.push(new(rest, Some(next), true));
            }
        }
        next += 1;
    }
    matches
}

/// A loop that does the same to each of four fields counts four elements. Its vector form shows
/// that only if a scalar loop is left, so it takes the unit of the other side.
pub(super) fn align_units(regions: &mut [Vec<Region>; 2], matches: &[Match]) {
    for this in matches.iter().filter(|this| !this.is_group) {
        for (coarse, fine) in [(0, 1), (1, 0)] {
            let fine = &regions[fine][this.regions[fine][0]];
            let (copies, fine_bytes) = (fine.copies, bytes_per_element(fine));
            let coarse = &mut regions[coarse][this.regions[coarse][0]];
            let factor = bytes_per_element(coarse)
                .zip(fine_bytes)
                .map(|(more, less)| more / less);
            let is_vector = coarse.width.is_some() && coarse.copies.is_none();
            // The copies may also be an unroller's, which both sides count.
            let is_of_fields = |&factor: &f64| {
                factor.fract() == 0.0
                    && copies.is_some_and(|copies| copies.is_multiple_of(factor as u32))
            };
            if let Some((step, factor)) = coarse.step.as_mut().zip(factor.filter(is_of_fields))
                && is_vector
            {
                step.count = step.count.saturating_mul(factor.max(1.0) as u32);
            }
        }
    }
}

fn bytes_per_element(region: &Region) -> Option<f64> {
    Some(f64::from(region.stride?) / f64::from(region.step?.count))
}

/// What a loop that nobody touched keeps.
fn likeness(region: &Region) -> impl Ord + use<> {
    (region.arrays.clone(), region.step, region.totals.clone())
}

/// Takes out the vector loops whose arrays only narrower or scalar loops now walk, and pairs them
/// with those. In a group, the removal of another loop would hide the loss.
fn take_narrowed(sides: &[Side; 2], lists: &mut [Vec<usize>; 2]) -> Vec<[usize; 2]> {
    let mut by_arrays: BTreeMap<&[String], [Vec<usize>; 2]> = BTreeMap::new();
    for (side, list) in lists.iter().enumerate() {
        for &index in list {
            let arrays = &sides[side].regions[index].arrays;
            by_arrays.entry(arrays).or_default()[side].push(index);
        }
    }
    let mut pairs = Vec::new();
    for (arrays, [before, after]) in by_arrays {
        let widths = before.iter().map(|&index| sides[0].regions[index].width);
        let narrowest = widths.min().flatten();
        let is_narrower = |&index: &usize| {
            sides[1].regions[index].width < narrowest && sides[1].children[index].is_empty()
        };
        if !arrays.is_empty() && after.iter().all(is_narrower) {
            pairs.extend(before.into_iter().zip(after).map(<[usize; 2]>::from));
        }
    }
    for (side, list) in lists.iter_mut().enumerate() {
        let taken: BTreeSet<usize> = pairs.iter().map(|pair| pair[side]).collect();
        list.retain(|index| !taken.contains(index));
    }
    pairs
}

/// Takes out the loops that have a counterpart with the same key, and pairs them in order.
fn take_pairs<Key: Ord>(
    sides: &[Side; 2],
    lists: &mut [Vec<usize>; 2],
    key: impl Fn(&Region) -> Key,
) -> Vec<[usize; 2]> {
    let mut alike: BTreeMap<Key, [Vec<usize>; 2]> = BTreeMap::new();
    for (side, list) in lists.iter_mut().enumerate() {
        for index in list.drain(..) {
            alike.entry(key(&sides[side].regions[index])).or_default()[side].push(index);
        }
    }
    let mut pairs = Vec::new();
    for [before, after] in alike.into_values() {
        let common = before.len().min(after.len());
        pairs.extend((0..common).map(|at| [before[at], after[at]]));
        lists[0].extend(&before[common..]);
        lists[1].extend(&after[common..]);
    }
    lists.iter_mut().for_each(|list| list.sort_unstable());
    pairs
}
