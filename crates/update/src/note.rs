//! The options that a generated test keeps on its first line, after `UTC_ARGS:`.

use bstr::ByteSlice;
use regex::bytes::Regex;

use crate::Error;

/// The `--filter` and `--filter-out` options, in order. The first that matches a line decides.
#[derive(Debug, Default)]
pub(crate) struct Filters(Vec<(Regex, bool)>);

impl Filters {
    pub(crate) fn parse(note: &[u8]) -> Result<Self, Error> {
        let Some((_, options)) = note.split_once_str("UTC_ARGS:") else {
            return Ok(Self::default());
        };
        let words = shlex::split(&options.to_str_lossy())
            .ok_or_else(|| Error::at(1, "UTC_ARGS has an unclosed quote"))?;
        let mut words = words.iter().map(String::as_str);
        let mut filters = Vec::new();
        while let Some(word) = words.next() {
            let (name, value) = word
                .split_once('=')
                .map_or((word, None), |(name, value)| (name, Some(value)));
            if matches!(name, "--filter" | "--filter-out") {
                let regex = Regex::new(value.or_else(|| words.next()).unwrap_or_default())
                    .map_err(|error| Error::at(1, format!("{name} has a bad pattern: {error}")))?;
                filters.push((regex, name == "--filter"));
            }
        }
        Ok(Self(filters))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn keeps(&self, line: &[u8]) -> bool {
        match self.0.iter().find(|(regex, _)| regex.is_match(line)) {
            Some(&(_, keeps)) => keeps,
            None => self.0.iter().all(|(_, keeps)| !keeps),
        }
    }
}
