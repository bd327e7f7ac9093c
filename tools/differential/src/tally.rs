//! Counts of agreement, and their tables.

use std::collections::BTreeMap;
use std::fmt::Write;

/// A table shows this many of its worst rows.
const ROWS: usize = 60;
const COLUMNS: usize = 2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Score {
    pub(crate) total: usize,
    pub(crate) wrong: usize,
}

#[derive(Default)]
pub(crate) struct Tally(BTreeMap<String, Score>);

impl Score {
    pub(crate) fn percent(self) -> f64 {
        // Rounded down, so that 100 means all.
        (10_000 * (self.total - self.wrong) / self.total.max(1)) as f64 / 100.0
    }

    pub(crate) fn summary(self) -> String {
        format!(
            "{} of {} instructions agree: {:.2}%",
            self.total - self.wrong,
            self.total,
            self.percent()
        )
    }
}

impl Tally {
    pub(crate) fn record(&mut self, name: &str, agrees: bool) {
        self.add(
            name,
            Score {
                total: 1,
                wrong: usize::from(!agrees),
            },
        );
    }

    pub(crate) fn add(&mut self, name: &str, more: Score) {
        match self.0.get_mut(name) {
            Some(score) => {
                *score = Score {
                    total: score.total + more.total,
                    wrong: score.wrong + more.wrong,
                }
            }
            None => drop(self.0.insert(name.to_owned(), more)),
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other
            .0
            .iter()
            .for_each(|(name, &score)| self.add(name, score));
    }

    pub(crate) fn score(&self) -> Score {
        let sum = |part: fn(&Score) -> usize| self.0.values().map(part).sum();
        Score {
            total: sum(|score| score.total),
            wrong: sum(|score| score.wrong),
        }
    }

    /// The rows with differences, worst first.
    pub(crate) fn table(&self, title: &str) -> String {
        let mut rows: Vec<_> = self.0.iter().filter(|(_, score)| score.wrong > 0).collect();
        rows.sort_by_key(|(_, score)| std::cmp::Reverse(score.wrong));
        let mut text = format!(
            "By {title} (wrong/all), {} of {} without a difference:\n",
            self.0.len() - rows.len(),
            self.0.len()
        );
        rows.truncate(ROWS);
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for line in rows.chunks(COLUMNS) {
            for (name, score) in line {
                let counts = format!("{}/{}", score.wrong, score.total);
                let _ = write!(
                    text,
                    "  {name:width$} {counts:>11} {:6.2}% ",
                    score.percent()
                );
            }
            text.push('\n');
        }
        text
    }
}

/// Up to `count` items, taking one from each group in turn, the largest groups first.
pub(crate) fn varied_sample<T>(items: &[T], count: usize, group: impl Fn(&T) -> &str) -> Vec<&T> {
    let mut groups: BTreeMap<&str, Vec<&T>> = BTreeMap::new();
    items
        .iter()
        .for_each(|item| groups.entry(group(item)).or_default().push(item));
    let mut groups: Vec<Vec<&T>> = groups.into_values().collect();
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    let turn = |turn| {
        groups
            .iter()
            .filter_map(move |members: &Vec<&T>| members.get(turn).copied())
    };
    (0..groups.first().map_or(0, Vec::len))
        .flat_map(turn)
        .take(count)
        .collect()
}
