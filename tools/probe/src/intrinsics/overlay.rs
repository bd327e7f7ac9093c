//! A table that holds only what differs from a newer release's.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// Each intrinsic's function attributes and signature. None where an overlay takes it away.
pub(super) type Rows = BTreeMap<String, Option<(String, String)>>;

/// What the tables say together. Each overlays the next.
pub(super) fn read(tables: &[PathBuf]) -> Result<Rows> {
    let mut rows = Rows::new();
    for path in tables.iter().rev() {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let mut sets = BTreeMap::new();
        for line in text.lines() {
            let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
            if name.starts_with('#') {
                sets.insert(name, rest);
                continue;
            }
            let row = (rest.split_once(' '))
                .and_then(|(set, signature)| Some(((*sets.get(set)?).into(), signature.into())));
            rows.insert(name.to_owned(), row);
        }
    }
    Ok(rows)
}

pub(super) fn differences(mut rows: Rows, newer: &Rows) -> Rows {
    for name in newer.keys() {
        rows.entry(name.clone()).or_default();
    }
    rows.retain(|name, row| match (row, newer.get(name)) {
        (Some((attributes, signature)), Some(Some((newer_attributes, newer_signature)))) => {
            // Older libraries tell less about the types that an intrinsic can have.
            if *signature == without_constraints(newer_signature) {
                signature.clone_from(newer_signature);
            }
            (&*attributes, &*signature) != (newer_attributes, newer_signature)
        }
        (row, newer) => row.is_some() || newer.is_some_and(Option::is_some),
    });
    rows
}

fn without_constraints(signature: &str) -> String {
    let word = |word: &str| match word.find('$') {
        Some(sign) => [
            &word[..sign + 2],
            word[sign + 2..].trim_matches(|it| it != '!'),
        ]
        .concat(),
        None => word.to_owned(),
    };
    Vec::from_iter(signature.split(' ').map(word)).join(" ")
}
