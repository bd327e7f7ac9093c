//! Reads the words of a command line, by LLVM's conventions.

use std::ffi::OsStr;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::flags::{FLAGS, Flag, truth};
use super::words::{self, Word};
use super::{Host, Outcome};
use crate::report::Verbosity;
use crate::session::Presentation;
use crate::{Options, Verdict};

/// What a FileCheck command line asks for.
///
/// ```
/// use costlit_check_engine::syntax::Invocation;
///
/// let call = Invocation::parse(&["test.ll", "-check-prefixes", "ALL,AVX", "-D#N=4"], None).unwrap();
/// assert_eq!(call.check_file, Some("test.ll".into()));
/// assert_eq!(call.options.check_prefixes, ["ALL", "AVX"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invocation {
    pub options: Options,
    pub check_file: Option<PathBuf>,
    /// With none, or with `-`, the input is standard input.
    pub input_file: Option<PathBuf>,
    pub(super) presentation: Presentation,
    pub(super) is_verbose: bool,
    pub(super) is_very_verbose: bool,
}

impl Invocation {
    /// Parses arguments as [`run`](super::run) does, except that it reads no `@file`.
    ///
    /// A wrong flag, `--help` or `--version` gives the outcome that the run would have.
    pub fn parse(
        args: &[impl AsRef<OsStr>],
        environment_options: Option<&OsStr>,
    ) -> Result<Self, Outcome> {
        Self::from_words(&words::gather(args, environment_options))
    }

    /// Parses arguments just as [`run`](super::run) does.
    pub fn read(
        args: &[impl AsRef<OsStr>],
        environment_options: Option<&OsStr>,
        host: &dyn Host,
    ) -> Result<Self, Outcome> {
        let words = words::gather(args, environment_options);
        Self::from_words(&words::expand_response_files(words, host)?)
    }

    fn from_words(words: &[Word]) -> Result<Self, Outcome> {
        let mut reader = Reader {
            rest: words.iter(),
            call: Self::default(),
            complaints: String::new(),
        };
        let mut files = Vec::new();
        while let Some(word) = reader.rest.next() {
            match &**word {
                b"--" => files.extend(reader.rest.by_ref()),
                [b'-', b'-', flag @ ..] | [b'-', flag @ ..] if !flag.is_empty() => {
                    reader.flag(flag, word)?
                }
                _ => files.push(word),
            }
        }
        let Reader {
            mut call,
            mut complaints,
            ..
        } = reader;
        if files.len() > 1 {
            complaints += "FileCheck: Too many positional arguments specified!\n\
                           Can specify at most 1 positional arguments: See: FileCheck --help\n";
        }
        if !complaints.is_empty() {
            return Err(Outcome::complaining(Verdict::Fail, complaints));
        }
        let check_file = files.pop().filter(|name| !name.is_empty());
        call.check_file = check_file.map(|name| name.to_path_lossy().into_owned());
        call.presentation.verbosity = match (call.is_very_verbose, call.is_verbose) {
            (true, _) => Verbosity::Trace,
            (_, true) => Verbosity::Matches,
            _ => Verbosity::Quiet,
        };
        Ok(call)
    }
}

struct Reader<'a> {
    rest: std::slice::Iter<'a, Word<'a>>,
    call: Invocation,
    complaints: String,
}

impl<'a> Reader<'a> {
    /// Reads `word`, which is `text` after its dashes.
    fn flag(&mut self, mut text: &'a [u8], word: &[u8]) -> Result<(), Outcome> {
        // One-letter flags can be run together, as in `-vDX=1`.
        let mut is_grouped = false;
        loop {
            let (name, value) = split_value(text);
            let known = FLAGS.iter().find(|(known, _)| known.as_bytes() == name);
            match (known.filter(|_| !is_grouped || name.len() == 1), text) {
                (Some(&(name, flag)), _) => return self.apply(name, flag, value),
                (None, [b'D']) => self.complain("D", "requires a value!"),
                (None, [b'D', definition @ ..]) => {
                    self.call.options.defines.push(definition.to_vec())
                }
                (None, [b'v', rest @ ..]) => {
                    self.call.is_verbose = true;
                    (text, is_grouped) = (rest, true);
                    continue;
                }
                (None, _) => self.complaints += &unknown_flag(word),
            }
            return Ok(());
        }
    }

    fn apply(&mut self, name: &str, flag: Flag, value: Option<&'a [u8]>) -> Result<(), Outcome> {
        let applied = match (flag, value) {
            (Flag::Print(text), None) => return Err(Outcome::printing(text)),
            (Flag::Print(_), Some(value)) => Err(format!(
                "does not allow a value! '{}' specified.",
                value.as_bstr()
            )),
            (Flag::Switch(set), _) => truth(value).map(|is_on| set(&mut self.call, is_on)),
            (Flag::Value(set), _) => match value.or_else(|| self.rest.next().map(|word| &**word)) {
                Some(value) => set(&mut self.call, value),
                None => Err("requires a value!".to_owned()),
            },
        };
        if let Err(reason) = applied {
            self.complain(name, &reason);
        }
        Ok(())
    }

    fn complain(&mut self, name: &str, reason: &str) {
        self.complaints += &format!(
            "FileCheck: for the {} option: {reason}\n",
            with_dashes(name)
        );
    }
}

fn split_value(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    text.split_once_str("=")
        .map_or((text, None), |(name, value)| (name, Some(value)))
}

fn with_dashes(name: &str) -> String {
    format!("{}{name}", if name.len() == 1 { "-" } else { "--" })
}

fn unknown_flag(word: &[u8]) -> String {
    let word = word.to_str_lossy();
    let (name, value) = word.split_at(word.find('=').unwrap_or(word.len()));
    let names = FLAGS.iter().map(|&(known, _)| known);
    let nearest =
        names.min_by_key(|known| strsim::levenshtein(known, name.trim_start_matches('-')));
    format!(
        "FileCheck: Unknown command line argument '{word}'.  Try: 'FileCheck --help'\n\
         FileCheck: Did you mean '{}{value}'?\n",
        with_dashes(nearest.unwrap_or("help")),
    )
}
