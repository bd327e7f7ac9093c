//! Compiled to IR by the `module` workload. The standard library's generic code gives it its size.

use std::collections::{BTreeMap, HashMap};

pub fn count(text: &str) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    counts
}

pub fn most_frequent(counts: HashMap<String, usize>) -> Vec<(String, usize)> {
    let mut words: Vec<_> = counts.into_iter().collect();
    words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    words
}

pub fn by_length(text: &str) -> BTreeMap<usize, Vec<&str>> {
    let mut groups: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for word in text.split_whitespace() {
        groups.entry(word.len()).or_default().push(word);
    }
    groups
}

pub fn take_group<'a>(groups: &mut BTreeMap<usize, Vec<&'a str>>, length: usize) -> Vec<&'a str> {
    groups.remove(&length).unwrap_or_default()
}
