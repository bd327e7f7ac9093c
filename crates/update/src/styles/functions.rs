//! The functions of an IR file, as places for checks.

use std::collections::HashMap;

use bstr::ByteSlice;
use costlit_cost_test::{function_name, lines};

use crate::style::Site;
use crate::unused::list_start;

/// A site for each `define`. Its name has no quotes or escapes, and its checks go under that line.
pub(crate) fn defined(text: &[u8]) -> Vec<Site> {
    let mut sites: Vec<Site> = Vec::new();
    let mut place = Place::Outside;
    for line in lines(&text[..list_start(text)]) {
        let code = line.text.trim_ascii_start();
        if matches!(code.strip_prefix(b"define"), Some([b' ' | b'\t', ..])) {
            sites.push(Site {
                name: function_name(code).into_owned(),
                span: line.range(),
                place: line.end,
                separators: &[";"],
                is_labelled: true,
            });
            place = if closes(code) {
                Place::UnderOneLine
            } else {
                Place::InBody
            };
            continue;
        }
        let is_own = match place {
            Place::Outside => false,
            Place::InBody => !code.starts_with(b"}"),
            // `;.` opens the checks of globals.
            Place::UnderOneLine => matches!(code, [] | [b';', ..]) && code.trim_ascii() != b";.",
        };
        match sites.last_mut() {
            Some(site) if is_own => site.span.end = line.end,
            _ => place = Place::Outside,
        }
    }
    sites
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    InBody,
    /// In the comments under a function that is written on one line.
    UnderOneLine,
}

fn closes(definition: &[u8]) -> bool {
    let code = definition
        .split_once_str(";")
        .map_or(definition, |(code, _)| code);
    code.trim_ascii_end().ends_with(b"}") && code.contains(&b')')
}

/// The triple that the file's IR names. One in a comment or a check does not count.
pub(crate) fn triple_in(text: &[u8]) -> Option<&str> {
    let rest =
        lines(text).find_map(|line| line.text.trim_ascii_start().strip_prefix(b"target triple"))?;
    rest.split_str("\"").nth(1)?.to_str().ok()
}

/// For each site, what each run printed under its name.
pub(crate) fn by_site<Body: Clone>(
    sites: &[Site],
    runs: impl ExactSizeIterator<Item = Vec<(impl AsRef<[u8]>, Body)>>,
) -> Vec<Vec<Option<Body>>> {
    let indices: HashMap<&[u8], usize> = sites.iter().map(|site| &site.name[..]).zip(0..).collect();
    let mut bodies = vec![vec![None; runs.len()]; sites.len()];
    for (run, printed) in runs.enumerate() {
        for (name, body) in printed {
            if let Some(&index) = indices.get(name.as_ref()) {
                bodies[index][run].get_or_insert(body);
            }
        }
    }
    bodies
}
