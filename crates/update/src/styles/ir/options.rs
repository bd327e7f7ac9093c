//! The `UTC_ARGS` of IR tests, and what each `--version` implies.

use crate::Error;
use crate::note::Note;
use crate::python_regex::PythonRegex;

pub(super) const SPELLINGS: &[&str] = &[
    "--check-attributes",
    "--check-globals?",
    "--check-inst-comments",
    "--function-signature",
    "--global-hex-value-regex...",
    "--global-value-regex...",
    "--include-generated-funcs",
    "--no-function-signature",
    "--opt=",
    "--opt-binary=",
    "--prefix-filecheck-ir-name=",
    "--preserve-names",
    "-p",
    "--replace-value-regex...",
    "--scrub-attributes",
    "--tool=",
    "--tool-binary=",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Globals {
    None,
    /// The metadata that the checks of the functions lead to.
    Smart,
    All,
}

pub(super) struct Options<'a> {
    pub(super) note: &'a Note,
    pub(super) version: u32,
    pub(super) checks_signature: bool,
    pub(super) preserves_names: bool,
    pub(super) globals: Globals,
    pub(super) clash_prefix: &'a str,
    /// Text that one of these matches is checked by that regex.
    pub(super) replaced: Vec<PythonRegex>,
    /// If there are any, only the variables whose names they match are checked.
    pub(super) checked_variables: Vec<PythonRegex>,
    pub(super) hexadecimal_variables: Vec<PythonRegex>,
}

impl<'a> Options<'a> {
    pub(super) fn new(note: &'a Note) -> Result<Self, Error> {
        let version = note.version();
        let regexes = |name: &str| -> Result<Vec<_>, Error> {
            let bad = |error| Error::at(1, format!("{name} has a bad pattern: {error}"));
            note.values(name)
                .iter()
                .map(|text| PythonRegex::new(text).map_err(bad))
                .collect()
        };
        let globals = match (note.has("--check-globals"), note.value("--check-globals")) {
            (true, None | Some("all")) => Globals::All,
            (_, Some("smart")) => Globals::Smart,
            (false, _) if version >= 4 => Globals::Smart,
            (_, None | Some("none" | "default")) => Globals::None,
            (_, Some(other)) => {
                return Err(Error::at(1, format!("--check-globals cannot be '{other}'")));
            }
        };
        Ok(Self {
            note,
            version,
            checks_signature: note
                .switch("--function-signature", "--no-function-signature")
                .unwrap_or(version >= 2),
            preserves_names: note.has("--preserve-names") || note.has("-p"),
            globals,
            clash_prefix: note.value("--prefix-filecheck-ir-name").unwrap_or_default(),
            replaced: regexes("--replace-value-regex")?,
            checked_variables: regexes("--global-value-regex")?,
            hexadecimal_variables: regexes("--global-hex-value-regex")?,
        })
    }

    pub(super) fn captures_blocks(&self) -> bool {
        self.version >= 5
    }
}
