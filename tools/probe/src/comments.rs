//! Carries the comments of a rows file over to the file that replaces it.

use std::collections::BTreeMap;

/// The comments of an old file, each with the first four fields and the condition of its row.
pub(crate) struct Comments<'a>(Vec<(Vec<&'a str>, &'a str)>);

impl<'a> Comments<'a> {
    /// A comment belongs to the row on its line, or else to the next. Those in the heading go.
    pub(crate) fn read(text: &'a str) -> Self {
        let (mut comments, mut pending) = (Vec::new(), Vec::new());
        for line in text
            .lines()
            .skip_while(|line| !line.starts_with("target "))
            .skip(1)
        {
            let (row, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            pending.extend(Some(comment.trim_end()).filter(|comment| !comment.is_empty()));
            let fields = Vec::from_iter(row.split_whitespace().take(5));
            if !fields.is_empty() {
                comments.extend(pending.drain(..).map(|comment| (fields.clone(), comment)));
            }
        }
        comments.extend(pending.into_iter().map(|comment| (Vec::new(), comment)));
        Self(comments)
    }

    /// The comments above each of the new rows, by its index. One whose row is gone stands last.
    ///
    /// A comment goes to a row that has the first key of its old row, under the same condition if
    /// there is one.
    pub(crate) fn placed(&self, rows: &[[String; 6]]) -> BTreeMap<usize, Vec<&'a str>> {
        let mut placed: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for (old, comment) in &self.0 {
            let has_key = |new: &[String; 6]| {
                let has_first = |(old, new): (&&str, &String)| {
                    new.split(',').any(|it| old.split(',').next() == Some(it))
                };
                old.len() == 5 && old[..4].iter().zip(new).all(has_first)
            };
            let index = (rows.iter().position(|new| has_key(new) && new[4] == old[4]))
                .or_else(|| rows.iter().position(has_key));
            placed
                .entry(index.unwrap_or(rows.len()))
                .or_default()
                .push(comment);
        }
        placed
    }
}
