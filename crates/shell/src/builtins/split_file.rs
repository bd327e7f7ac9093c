//! LLVM's `split-file`.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use bstr::ByteSlice;

use crate::{Call, Output};

const USAGE: &str = "\
USAGE: split-file [options] filename directory

Writes each part of a file, from one line that matches '^(.|//)--- NAME' to the next, as NAME.

  --leading-lines     Preserve line numbers
  --no-leading-lines  Do not preserve line numbers (default)
";

struct Part<'a> {
    name: &'a [u8],
    contents: Vec<u8>,
}

/// Writes each part of a file, from one `#--- NAME` line to the next, into a folder.
pub fn split_file(call: &Call) -> Output {
    match split(call) {
        Ok(printed) => Output::success(printed),
        Err(message) => Output::failure(1, message),
    }
}

fn split(call: &Call) -> Result<&'static str, String> {
    let error = |message: String| format!("split-file: error: {message}");
    let args: Vec<String> = call
        .args
        .iter()
        .flat_map(|arg| expanded(arg, call))
        .collect();
    let mut args = args.iter().map(String::as_str);
    let mut keeps_line_numbers = false;
    let mut operands = Vec::new();
    while let Some(arg) = args.next() {
        let (flag, value) = arg.split_once('=').unwrap_or((arg, ""));
        let is_on = || boolean(value).ok_or(error(format!("'{value}' is no value for {flag}")));
        match flag {
            _ if !arg.starts_with('-') || arg == "-" => operands.push(arg),
            "--" => operands.extend(args.by_ref()),
            "--leading-lines" => keeps_line_numbers = is_on()?,
            // LLVM's takes these and does nothing.
            "--no-leading-lines" | "--print-options" | "--print-all-options" => _ = is_on()?,
            "--version" => {
                return Ok(concat!(
                    "costlit split-file ",
                    env!("CARGO_PKG_VERSION"),
                    "\n"
                ));
            }
            _ if flag.starts_with("-h") || flag.starts_with("--help") => return Ok(USAGE),
            _ => return Err(error(format!("unknown argument '{arg}'"))),
        }
    }
    let (input, folder) = match operands[..] {
        [] | ["", ..] => return Err(error("input filename is not specified".into())),
        [_] | [_, ""] => return Err(error("output directory is not specified".into())),
        [input, folder] => (input, call.path(folder)),
        _ => return Err(error("too many arguments".into())),
    };
    let text = call
        .read_file(input)
        .map_err(|cause| error(format!("{input}: {cause}")))?;
    let (parts, faults) = parts_of(&text, keeps_line_numbers);
    let located = |(line, fault)| format!("{input}:{line}: error: {fault}");
    let mut faults: Vec<String> = faults.into_iter().map(located).collect();
    if parts.is_empty() {
        faults.push(error(format!("{input}: no part separator was found")));
    }
    if !faults.is_empty() {
        return Err(faults.join("\n"));
    }
    write_parts(&parts, &folder)
        .map_err(|cause| error(format!("{}: {cause}", folder.display())))?;
    Ok("")
}

/// `@FILE` stands for the words in the file, if there is one.
fn expanded(arg: &str, call: &Call) -> Vec<String> {
    let words = || {
        let text = call.read_file(arg.strip_prefix('@')?).ok()?;
        let list = crate::parse(&text.to_str_lossy()).ok()?;
        let words = list.commands().flat_map(|command| &command.words);
        Some(words.map(|word| word.text.clone()).collect())
    };
    words().unwrap_or_else(|| vec![arg.to_owned()])
}

fn boolean(value: &str) -> Option<bool> {
    match value {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// The parts of `text`, and the line and message of each bad separator.
fn parts_of(text: &[u8], keeps_line_numbers: bool) -> (Vec<Part<'_>>, Vec<(usize, String)>) {
    let text = costlit_text::without_bom(text);
    let line_end: &[u8] = if memchr::memmem::find(text, b"\r\n").is_some() {
        b"\r\n"
    } else {
        b"\n"
    };
    let mut parts: Vec<Part> = Vec::new();
    let mut faults = Vec::new();
    let mut names = HashSet::new();
    for (line, number) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let after_marker = line.strip_prefix(b"//").unwrap_or(&line[1..]);
        let Some(name) = after_marker.strip_prefix(b"--- ") else {
            if let Some(part) = parts.last_mut() {
                part.contents.extend_from_slice(line);
            }
            continue;
        };
        let name = name.strip_suffix(b"\n").unwrap_or(name);
        let name = name.strip_suffix(b"\r").unwrap_or(name);
        let fault = if name.is_empty() {
            "empty part name".into()
        } else if name.trim_ascii() != name {
            "part name cannot have leading or trailing space".into()
        } else if !names.insert(name) {
            format!(
                "'{}' occurs more than once",
                line.trim_ascii_end().as_bstr()
            )
        } else {
            let contents = line_end.repeat(if keeps_line_numbers { number } else { 0 });
            parts.push(Part { name, contents });
            continue;
        };
        faults.push((number, fault));
    }
    (parts, faults)
}

fn write_parts(parts: &[Part], folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        fs::remove_file(folder)?;
    } else if folder.exists() && !folder.is_dir() {
        return Err(io::Error::other("output cannot be a special file"));
    }
    for part in parts {
        let path = folder.join(part.name.trim_start_with(|it| it == '/').to_path_lossy());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, &part.contents)?;
    }
    Ok(())
}
