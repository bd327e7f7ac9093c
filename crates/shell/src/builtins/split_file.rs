//! LLVM's `split-file`.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use crate::{Call, Output};

struct Part {
    name: String,
    contents: Vec<u8>,
}

/// Writes each part of a file, from one `#--- NAME` line to the next, into a folder.
pub fn split_file(call: &Call) -> Output {
    match split(call) {
        Ok(()) => Output::default(),
        Err(message) => Output::failure(1, message),
    }
}

fn split(call: &Call) -> Result<(), String> {
    let error = |message: String| format!("split-file: error: {message}");
    let mut keeps_line_numbers = false;
    let mut operands = Vec::new();
    for arg in call.args {
        match arg.trim_start_matches('-') {
            _ if !arg.starts_with('-') || arg == "-" => operands.push(arg.as_str()),
            "leading-lines" => keeps_line_numbers = true,
            "no-leading-lines" => keeps_line_numbers = false,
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
    let parts = parts_of(&text, keeps_line_numbers)
        .map_err(|(line, message)| format!("{input}:{line}: error: {message}"))?;
    if parts.is_empty() {
        return Err(error(format!("{input}: no part separator was found")));
    }
    write_parts(&parts, &folder).map_err(|cause| error(format!("{}: {cause}", folder.display())))
}

/// The parts of `text`, or the line and message of the first bad separator.
fn parts_of(text: &[u8], keeps_line_numbers: bool) -> Result<Vec<Part>, (usize, String)> {
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
    let line_end: &[u8] = if memchr::memmem::find(text, b"\r\n").is_some() {
        b"\r\n"
    } else {
        b"\n"
    };
    let mut parts: Vec<Part> = Vec::new();
    let mut names = HashSet::new();
    for (line, number) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let after_marker = line.strip_prefix(b"//").unwrap_or(&line[1..]);
        let Some(name) = after_marker.strip_prefix(b"--- ") else {
            if let Some(part) = parts.last_mut() {
                part.contents.extend_from_slice(line);
            }
            continue;
        };
        let name = String::from_utf8_lossy(name)
            .trim_end_matches(['\r', '\n'])
            .to_owned();
        if name.is_empty() {
            return Err((number, "empty part name".into()));
        } else if name.trim() != name {
            return Err((
                number,
                "part name cannot have leading or trailing space".into(),
            ));
        } else if !names.insert(name.clone()) {
            let separator = String::from_utf8_lossy(line.trim_ascii_end());
            return Err((number, format!("'{separator}' occurs more than once")));
        }
        let contents = line_end.repeat(if keeps_line_numbers { number } else { 0 });
        parts.push(Part { name, contents });
    }
    Ok(parts)
}

fn write_parts(parts: &[Part], folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        fs::remove_file(folder)?;
    }
    for part in parts {
        let path = folder.join(part.name.trim_start_matches('/'));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, &part.contents)?;
    }
    Ok(())
}
