//! The substitutions that every test has: `%s`, `%t` and their kin.

use std::fs;
use std::path::{Path, PathBuf};

use costlit_shell::platform::PATH_SEPARATOR;
use costlit_shell::protect;

use super::substitution::check_length;

pub(super) struct Standard<'a> {
    pub(super) source: &'a Path,
    /// `%t` without its `.tmp`. It is asked for only when a line needs it.
    pub(super) temp_base: &'a dyn Fn() -> Result<PathBuf, String>,
}

impl Standard<'_> {
    pub(super) fn apply(&self, mut rest: &str) -> Result<String, String> {
        let mut line = String::with_capacity(rest.len() + 128);
        while let Some((before, after)) = rest.split_once(['%']) {
            line.push_str(before);
            rest = after;
            match self.lookup(after)? {
                Some((value, length)) => {
                    line.push_str(&protect(&value));
                    rest = &after[length..];
                    check_length(line.len())?;
                }
                None => line.push('%'),
            }
        }
        Ok(line + rest)
    }

    /// The value of the name that `text` starts with, and that name's length.
    pub(super) fn lookup(&self, text: &str) -> Result<Option<(String, usize)>, String> {
        const LONGEST_NAME: usize = "{/s:regex_replacement}".len();
        let (value, length) = match text.as_bytes() {
            [b'{', ..] => match text
                .bytes()
                .take(LONGEST_NAME)
                .position(|byte| byte == b'}')
            {
                Some(end) => (self.braced(&text[1..end])?, end + 1),
                None => (None, 0),
            },
            _ if text.starts_with("basename_t") => (self.braced("t:stem")?, "basename_t".len()),
            [b'/', b'e', b't', ..] => (self.path(b't')?, 3),
            [b'/', letter, ..] => (self.path(*letter)?, 2),
            [b':', letter, ..] => (
                self.path(*letter)?
                    .map(|path| path.trim_start_matches('/').to_owned()),
                2,
            ),
            [letter, ..] => (self.path(*letter)?, 1),
            [] => (None, 0),
        };
        Ok(value.map(|value| (value, length)))
    }

    fn braced(&self, name: &str) -> Result<Option<String>, String> {
        let (letter, modifier) = name.split_once(':').unwrap_or((name, ""));
        Ok(match (letter.as_bytes(), modifier) {
            (b"pathsep", "") => Some(PATH_SEPARATOR.into()),
            (b"fs-src-root" | b"fs-tmp-root" | b"fs-sep", "") => Some("/".into()),
            (b"s", "basename") | (b"t", "stem") => self
                .source
                .file_name()
                .map(|name| name.to_string_lossy().into_owned()),
            (b"s", "stem") => (self.source.file_stem()).map(|stem| stem.to_string_lossy().into()),
            ([letter] | [b'/', letter], "real") => self.path(*letter)?.map(real_path),
            ([b'/', letter], "regex_replacement") => self
                .path(*letter)?
                .map(|path| path.replace('&', r"\&").replace('@', r"\@")),
            _ => None,
        })
    }

    fn path(&self, letter: u8) -> Result<Option<String>, String> {
        let text = |path: &Path| {
            path.to_str()
                .map(str::to_owned)
                .ok_or_else(|| format!("the path {} is not UTF-8", path.display()))
        };
        Ok(Some(match letter {
            b's' => text(self.source)?,
            b'S' | b'p' => text(self.source.parent().unwrap_or(self.source))?,
            b't' => text(&(self.temp_base)()?)? + ".tmp",
            _ => return Ok(None),
        }))
    }
}

/// Resolves the links in as much of `path` as exists.
fn real_path(path: String) -> String {
    let resolved = Path::new(&path).ancestors().find_map(|ancestor| {
        let below = path.strip_prefix(ancestor.to_str()?)?;
        Some(fs::canonicalize(ancestor).ok()?.to_str()?.to_owned() + below)
    });
    resolved.unwrap_or(path)
}
