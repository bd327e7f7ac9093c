//! Finds the earlier version of each file and function.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::baseline::Entry;
use crate::report::File;

/// Gives each entry the path that its file has now, if it is one of these.
pub(crate) fn follow_files(entries: &mut [Entry], files: &[File], is_as_typed: bool) {
    let mut by_name: FxHashMap<Vec<&str>, &str> = FxHashMap::default();
    by_name.extend(files.iter().map(|file| (parts(&file.path), &*file.path)));
    if is_as_typed {
        by_name.extend(files.iter().map(|file| (parts(&file.name), &*file.path)));
    }
    let saved: BTreeSet<String> = entries.iter().map(|entry| entry.file.clone()).collect();
    let same = saved
        .iter()
        .filter_map(|old| Some((&**old, *by_name.get(&parts(old))?)));
    let mut paths: FxHashMap<&str, &str> = same.collect();

    let taken: BTreeSet<&str> = paths.values().copied().collect();
    let old = saved
        .iter()
        .map(String::as_str)
        .filter(|old| !paths.contains_key(old));
    let new = files
        .iter()
        .map(|file| &*file.path)
        .filter(|new| !taken.contains(new));
    let moved = by_ending(old.collect(), new.collect());
    paths.extend(moved);
    for entry in entries {
        if let Some(path) = paths.get(&*entry.file) {
            entry.file = (*path).to_owned();
        }
    }
}

fn parts(path: &str) -> Vec<&str> {
    let parts = path.split(['/', '\\']);
    parts.filter(|part| !matches!(*part, "" | ".")).collect()
}

/// Pairs paths that end alike and like no other, longest endings first, as when a tree has moved.
fn by_ending<'a>(mut old: Vec<&'a str>, mut new: Vec<&'a str>) -> FxHashMap<&'a str, &'a str> {
    let deepest = new.iter().map(|path| parts(path).len()).max();
    let mut moved = FxHashMap::default();
    for length in (1..=deepest.unwrap_or(0)).rev() {
        let mut alike: FxHashMap<Vec<&str>, [Vec<&str>; 2]> = FxHashMap::default();
        for (side, paths) in [&old, &new].into_iter().enumerate() {
            for path in paths {
                let mut parts = parts(path);
                if let Some(start) = parts.len().checked_sub(length) {
                    alike.entry(parts.split_off(start)).or_default()[side].push(path);
                }
            }
        }
        let mut taken = BTreeSet::new();
        for [olds, news] in alike.into_values() {
            if let ([from], [to]) = (&olds[..], &news[..]) {
                moved.insert(*from, *to);
                taken.insert(*to);
            }
        }
        old.retain(|path| !moved.contains_key(path));
        new.retain(|path| !taken.contains(path));
    }
    moved
}

/// Matches functions by ever looser keys, since files move and Rust's hashes change.
/// Namesakes are matched in order of cost.
pub(crate) fn pair(
    mut before: Vec<Entry>,
    mut after: Vec<Entry>,
) -> Vec<(Option<Entry>, Option<Entry>)> {
    let keys: [fn(&Entry) -> [String; 2]; 4] = [
        |entry| [entry.file.clone(), entry.symbol.clone()],
        |entry| [entry.file.clone(), entry.name.clone()],
        |entry| [String::new(), entry.symbol.clone()],
        |entry| [String::new(), entry.name.clone()],
    ];
    let mut pairs = Vec::new();
    after.sort_by(|left, right| right.totals.cmp(&left.totals));
    for key in keys {
        before.sort_by(|left, right| (&left.totals, left).cmp(&(&right.totals, right)));
        let mut waiting: FxHashMap<_, Vec<Entry>> = FxHashMap::default();
        for entry in before {
            waiting.entry(key(&entry)).or_default().push(entry);
        }
        for entry in std::mem::take(&mut after) {
            match waiting.get_mut(&key(&entry)).and_then(Vec::pop) {
                Some(earlier) => pairs.push((Some(earlier), Some(entry))),
                None => after.push(entry),
            }
        }
        before = waiting.into_values().flatten().collect();
    }
    pairs.extend(before.into_iter().map(|entry| (Some(entry), None)));
    pairs.extend(after.into_iter().map(|entry| (None, Some(entry))));
    pairs
}
