//! The options that a generated test keeps after `UTC_ARGS:`, on its first line or further down.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use costlit_cost_test::lines;
use regex::Regex;

use crate::Error;
use crate::python_regex::PythonRegex;

const MARK: &str = "UTC_ARGS:";
/// The newest `--version` whose layout is known.
const LAST_VERSION: u32 = 7;

/// The options of every style. The last few steer one call of LLVM's scripts, and not the layout.
const COMMON: &[&str] = &[
    "--version=",
    "--function=",
    "--filter=",
    "--filter-out=",
    "--filter-out-after=",
    "--disable",
    "--enable",
    "--no-generate-body-for-unused-prefixes",
    "--generate-body-for-unused-prefixes",
    "--reset-variable-names",
    "--force-update",
    "--update-only",
    "--verbose",
    "--llvm-bin=",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    /// The last values of each option, and how many options were given before them.
    options: BTreeMap<&'static str, (usize, Arc<[String]>)>,
    given: usize,
    /// Those of the whole test in order, of which the first `filter_count` hold here.
    filters: Arc<[(Filter, PythonRegex)]>,
    filter_count: usize,
    /// The options that hold from an offset on.
    later: Vec<(usize, Note)>,
}

/// What becomes of a line that a regex matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Filter {
    Keep,
    Drop,
    DropAllAfter,
}

type Filters = Vec<(Filter, PythonRegex)>;

impl Note {
    /// In `known`, `--a` takes no value, `--a=` one, `--a?` one or none, and `--a...` several.
    pub(crate) fn parse(text: &[u8], known: &[&'static str]) -> Result<Self, Error> {
        let mut note = Self::default();
        let mut later: Vec<(usize, Self)> = Vec::new();
        let mut filters = Filters::new();
        let marked = text.rfind(MARK).map_or(0, |last| last + 1);
        for line in lines(text).take_while(|line| line.start < marked) {
            let Some((before, options)) = line.text.split_once_str(MARK) else {
                continue;
            };
            let locate = |message| Error::at(line.number, message);
            if line.number == 1 {
                note.add(&options.to_str_lossy(), known, &mut filters)
                    .map_err(locate)?;
            } else if !before.iter().any(u8::is_ascii_alphanumeric) {
                let mut next = later.last().map_or(&note, |(_, last)| last).clone();
                next.add(&options.to_str_lossy(), known, &mut filters)
                    .map_err(locate)?;
                later.push((line.end, next));
            }
        }
        let filters = Arc::from(filters);
        later
            .iter_mut()
            .for_each(|(_, note)| note.filters = Arc::clone(&filters));
        Ok(Self {
            filters,
            later,
            ..note
        })
    }

    /// The options that hold at this offset of the test.
    pub(crate) fn at(&self, offset: usize) -> &Self {
        let passed = self.later.partition_point(|(start, _)| *start <= offset);
        self.later[..passed].last().map_or(self, |(_, note)| note)
    }

    pub(crate) fn version(&self) -> u32 {
        self.value("--version")
            .and_then(|number| number.parse().ok())
            .unwrap_or(1)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        self.values(name).first().map(String::as_str)
    }

    pub(crate) fn values(&self, name: &str) -> &[String] {
        self.options.get(name).map_or(&[], |(_, values)| values)
    }

    /// Whether `on` or `off` was given last, if either was.
    pub(crate) fn switch(&self, on: &str, off: &str) -> Option<bool> {
        let [on, off] = [on, off].map(|name| self.options.get(name).map(|(earlier, _)| earlier));
        on.or(off).map(|_| on > off)
    }

    pub(crate) fn is_enabled(&self) -> bool {
        self.switch("--enable", "--disable") != Some(false)
    }

    /// Whether the checks of this function are to be written.
    pub(crate) fn maintains(&self, function: &[u8]) -> bool {
        self.is_enabled()
            && self
                .value("--function")
                .is_none_or(|only| only.as_bytes() == function)
    }

    /// Filtered lines are not neighbours in the output, so they cannot be `-NEXT`.
    pub(crate) fn is_filtered(&self) -> bool {
        self.has("--filter") || self.has("--filter-out")
    }

    /// Drops the lines of one function that are not to be checked.
    pub(crate) fn filter(&self, lines: &mut Vec<impl AsRef<[u8]>>) {
        let filters = &self.filters[..self.filter_count];
        let is_last = |line: &[u8]| {
            filters
                .iter()
                .any(|(filter, regex)| *filter == Filter::DropAllAfter && regex.is_match(line))
        };
        if let Some(last) = lines.iter().position(|line| is_last(line.as_ref())) {
            lines.truncate(last + 1);
        }
        let keeps_others = !self.has("--filter");
        lines.retain(|line| {
            // The first filter that matches a line decides.
            let decisive = filters.iter().find(|(filter, regex)| {
                *filter != Filter::DropAllAfter && regex.is_match(line.as_ref())
            });
            decisive.map_or(keeps_others, |(filter, _)| *filter == Filter::Keep)
        });
    }

    fn add(
        &mut self,
        options: &str,
        known: &[&'static str],
        filters: &mut Filters,
    ) -> Result<(), String> {
        let mut words = split(options)?.into_iter().peekable();
        while let Some(word) = words.next() {
            let (given, attached) = word
                .split_once('=')
                .map_or((&*word, None), |(name, value)| (name, Some(value)));
            let spelled = |spelling: &&'static str| {
                let name = spelling.trim_end_matches(['=', '?', '.']);
                (name == given).then(|| (name, &spelling[name.len()..]))
            };
            let (name, arity) = (known.iter().chain(COMMON).find_map(spelled))
                .ok_or_else(|| format!("UTC_ARGS has the unknown option {given}"))?;
            let mut values: Vec<String> = attached.map(String::from).into_iter().collect();
            while !arity.is_empty()
                && (values.is_empty() || arity == "...")
                && let Some(value) = words.next_if(|next| arity == "=" || !next.starts_with("--"))
            {
                values.push(value);
            }
            self.take(name, arity, values, filters)?;
        }
        Ok(())
    }

    fn take(
        &mut self,
        name: &'static str,
        arity: &str,
        values: Vec<String>,
        filters: &mut Filters,
    ) -> Result<(), String> {
        let regex = |text| {
            PythonRegex::new(text).map_err(|error| format!("{name} has a bad pattern: {error}"))
        };
        match (name, values.first()) {
            (_, None) if matches!(arity, "=" | "...") => {
                return Err(format!("{name} needs a value"));
            }
            ("--version", Some(number))
                if !number
                    .parse()
                    .is_ok_and(|number| (1..=LAST_VERSION).contains(&number)) =>
            {
                return Err(format!("UTC_ARGS has the unknown --version {number}"));
            }
            ("--filter", Some(text)) => filters.push((Filter::Keep, regex(text)?)),
            ("--filter-out", Some(text)) => filters.push((Filter::Drop, regex(text)?)),
            ("--filter-out-after", Some(text)) => {
                filters.push((Filter::DropAllAfter, regex(text)?))
            }
            _ => {}
        }
        self.filter_count = filters.len();
        self.options.insert(name, (self.given, values.into()));
        self.given += 1;
        Ok(())
    }
}

/// Splits as Python does, where a backslash between double quotes escapes only `"` and itself.
fn split(options: &str) -> Result<Vec<String>, String> {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|'[^']*'|\\.|."#).expect("a valid regex"));
    let mut words = vec![None::<String>];
    for part in PART.find_iter(options).map(|part| part.as_str()) {
        let text = match part.as_bytes() {
            [b'"' | b'\''] => return Err("UTC_ARGS has an unclosed quote".into()),
            [b' ' | b'\t'] => {
                words.push(None);
                continue;
            }
            [b'"', ..] => part[1..part.len() - 1]
                .replace(r"\\", r"\")
                .replace(r#"\""#, "\""),
            [b'\'', ..] => part[1..part.len() - 1].to_owned(),
            [b'\\', ..] => part[1..].to_owned(),
            _ => part.to_owned(),
        };
        if let Some(word) = words.last_mut() {
            word.get_or_insert_default().push_str(&text);
        }
    }
    Ok(words.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_the_backslashes_of_regexes() {
        let words = split(r#"--a "\$x \"y\"" '' b\ c"#).unwrap();
        assert_eq!(words, ["--a", r#"\$x "y""#, "", "b c"]);
    }

    #[test]
    fn later_options_add_to_the_earlier_ones() {
        let text = b"; UTC_ARGS: --filter a --disable\n; UTC_ARGS: --enable --filter b\n; UTC_ARGS: --disable\n";
        let note = Note::parse(text, &[]).unwrap();
        let state = |offset| {
            let mut lines = vec!["a", "b", "c"];
            note.at(offset).filter(&mut lines);
            (note.at(offset).is_enabled(), lines.concat())
        };
        assert_eq!(state(0), (false, "a".into()));
        assert_eq!(state(text.len() - 1), (true, "ab".into()));
        assert_eq!(state(text.len()), (false, "ab".into()));
    }

    #[test]
    fn any_options_parse_or_get_an_error_on_their_line() {
        let parts = [
            " --filter",
            " --version",
            " --x",
            "=",
            " ",
            "\"",
            "'",
            "\\",
            "[",
            "]",
            "{",
            ",",
            "(?",
            "1",
            "\u{e9}",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let options: String = (0..random.usize(..8))
                .map(|_| parts[random.usize(..parts.len())])
                .collect();
            match Note::parse(
                format!("\n; UTC_ARGS: --filter {options}\n").as_bytes(),
                &["--x..."],
            ) {
                Ok(note) => assert!(note.at(usize::MAX).is_filtered()),
                Err(error) => assert_eq!(error.line, 2),
            }
        }
    }
}
