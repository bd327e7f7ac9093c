//! Splits a command line into flags and inputs, as LLVM's option parser does.

use costlit_cost_model::{Flag, Takes};

use crate::flags::{self, FlagError};

#[derive(Default)]
pub(crate) struct Words<'a> {
    pub(crate) flags: Vec<(&'static Flag, &'a str)>,
    pub(crate) inputs: Vec<&'a str>,
    /// The first word that is not understood. The words after it are still read.
    pub(crate) error: Option<FlagError>,
}

impl<'a> Words<'a> {
    pub(crate) fn split(args: &'a [impl AsRef<str>]) -> Self {
        let mut words = Self::default();
        words.flags.reserve(args.len());
        let mut args = args.iter().map(AsRef::as_ref);
        while let Some(arg) = args.next() {
            match arg.strip_prefix("--").or_else(|| arg.strip_prefix('-')) {
                _ if arg == "--" => words.inputs.extend(&mut args),
                None | Some("") => words.inputs.push(arg),
                Some(flag) => match read_flag(flag, &mut args) {
                    Ok(flag) => words.flags.push(flag),
                    Err(error) => words.error = words.error.or(Some(error)),
                },
            }
        }
        words
    }

    /// Every value of a flag, in order.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let named = self.flags.iter().filter(move |(flag, _)| flag.name == name);
        named.map(|&(_, value)| value)
    }

    pub(crate) fn last(&self, name: &str) -> Option<&'a str> {
        self.values(name).last()
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.last(name) == Some("true")
    }
}

fn read_flag<'a>(
    word: &'a str,
    rest: &mut impl Iterator<Item = &'a str>,
) -> Result<(&'static Flag, &'a str), FlagError> {
    let attached = word.split_once(['=']);
    let flag = flags::named(attached.map_or(word, |(name, _)| name))?;
    let value = match attached {
        Some((_, value)) => value,
        None if flag.takes == Takes::Nothing => "",
        None => rest.next().ok_or(FlagError::MissingValue(flag.name))?,
    };
    Ok((flag, flags::check(flag, value)?))
}
