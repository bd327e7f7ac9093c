//! Turns answers for many triples into a few rows with wildcards.

use std::collections::BTreeMap;

const COLUMNS: usize = 6;
const ANY: &str = "*";

pub(crate) type Columns = [&'static str; COLUMNS];

pub(crate) struct Row {
    pub(crate) patterns: [String; COLUMNS],
    pub(crate) value: String,
}

/// Rows that give every sample its value, when the last matching row wins and no match means "".
///
/// Rows go from general to specific, and one is kept only where it mends more than it breaks.
pub(crate) fn summarize(samples: &BTreeMap<Columns, String>) -> Vec<Row> {
    let mut so_far = vec![""; samples.len()];
    let values: Vec<&str> = samples.values().map(String::as_str).collect();
    let mut masks: Vec<u32> = (0..1 << COLUMNS).collect();
    masks.sort_by_key(|mask| mask.count_ones());
    let mut rows = Vec::new();
    for mask in masks {
        if so_far == values {
            break;
        }
        let mut found = Vec::new();
        for (patterns, members) in groups(samples, mask) {
            let right_before = members
                .iter()
                .filter(|&&member| so_far[member] == values[member])
                .count();
            let (right_after, value) = commonest(members.iter().map(|&member| values[member]));
            if right_after > right_before {
                members.iter().for_each(|&member| so_far[member] = value);
                found.push(Row {
                    patterns: patterns.map(str::to_owned),
                    value: value.to_owned(),
                });
            }
        }
        rows.extend((0..COLUMNS).rev().fold(found, merge_along));
    }
    rows
}

/// The positions of the samples, grouped by the columns that `mask` selects.
fn groups(samples: &BTreeMap<Columns, String>, mask: u32) -> BTreeMap<Columns, Vec<usize>> {
    let mut groups = BTreeMap::<Columns, Vec<usize>>::new();
    for (position, columns) in samples.keys().enumerate() {
        let key = std::array::from_fn(|column| {
            if mask >> column & 1 == 1 {
                columns[column]
            } else {
                ANY
            }
        });
        groups.entry(key).or_default().push(position);
    }
    groups
}

fn commonest<'a>(values: impl Iterator<Item = &'a str>) -> (usize, &'a str) {
    let mut counts = BTreeMap::<&str, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
        .into_iter()
        .map(|(value, count)| (count, value))
        .max()
        .unwrap_or_default()
}

/// Joins rows that differ in one column alone. The rows must not overlap.
fn merge_along(rows: Vec<Row>, column: usize) -> Vec<Row> {
    let mut merged: Vec<Row> = Vec::new();
    for row in rows {
        let is_twin = |other: &&mut Row| {
            other.value == row.value
                && (0..COLUMNS)
                    .all(|index| index == column || other.patterns[index] == row.patterns[index])
        };
        match merged.iter_mut().find(is_twin) {
            Some(twin) => twin.patterns[column] += &format!("|{}", row.patterns[column]),
            None => merged.push(row),
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptions_follow_the_general_row_and_are_merged() {
        let systems = [
            ("linux", "a"),
            ("hurd", "a"),
            ("haiku", "a"),
            ("ios", "b"),
            ("tvos", "b"),
        ];
        let samples = systems.map(|(os, value)| {
            (
                ["arm", "little", "none", os, "gnu", "elf"],
                value.to_owned(),
            )
        });
        let rows: Vec<String> = summarize(&samples.into())
            .iter()
            .map(|row| format!("{} {}", row.patterns.join(" "), row.value))
            .collect();
        assert_eq!(rows, ["* * * * * * a", "* * * ios|tvos * * b"]);
    }
}
