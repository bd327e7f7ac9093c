//! Gathers the words of a command line from the environment, the arguments and `@files`.

use std::borrow::Cow;
use std::ffi::OsStr;

use bstr::ByteSlice;

use super::{Host, Outcome};
use crate::Verdict;

/// This stops a response file that names itself.
const MAX_RESPONSE_FILES: usize = 100;

pub(super) type Word<'a> = Cow<'a, [u8]>;

pub(super) fn gather<'a>(
    args: &'a [impl AsRef<OsStr>],
    environment_options: Option<&OsStr>,
) -> Vec<Word<'a>> {
    let mut words = environment_options.map_or_else(Vec::new, |it| split(it.as_encoded_bytes()));
    words.extend(
        args.iter()
            .map(|arg| arg.as_ref().as_encoded_bytes().into()),
    );
    words
}

/// Replaces each `@file` that can be read with the words in it.
pub(super) fn expand_response_files<'a>(
    mut words: Vec<Word<'a>>,
    host: &dyn Host,
) -> Result<Vec<Word<'a>>, Outcome> {
    let mut files_read = 0;
    let mut index = 0;
    while let Some(word) = words.get(index) {
        let Some(text) = word
            .strip_prefix(b"@")
            .and_then(|path| host.read_file(&path.to_path_lossy()).ok())
        else {
            index += 1;
            continue;
        };
        files_read += 1;
        if files_read > MAX_RESPONSE_FILES {
            let text = format!(
                "FileCheck: over the limit of {MAX_RESPONSE_FILES} response files at '{}'\n",
                word.as_bstr()
            );
            return Err(Outcome::complaining(Verdict::Fail, text));
        }
        words.splice(index..=index, split(costlit_text::without_bom(&text)));
    }
    Ok(words)
}

/// Splits at whitespace. Quotes group, and a backslash escapes even within them.
fn split<'a>(text: &[u8]) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    let mut quote = None;
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        match (byte, quote) {
            (b'\\', _) => word.push(bytes.next().unwrap_or(byte)),
            (_, Some(closing)) if byte == closing => quote = None,
            (b'"' | b'\'', None) => quote = Some(byte),
            (b' ' | b'\t' | b'\r' | b'\n', None) => words.push(std::mem::take(&mut word)),
            _ => word.push(byte),
        }
    }
    words.push(word);
    let written = words.into_iter().filter(|word| !word.is_empty());
    written.map(Word::Owned).collect()
}
