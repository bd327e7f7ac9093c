//! Finds the types and the operands in the text of one instruction.

/// The words that may stand between an instruction's name and its first type.
const FLAGS: [&str; 13] = [
    "afn", "arcp", "atomic", "contract", "fast", "inbounds", "ninf", "nnan", "nsz", "reassoc",
    "volatile", "weak", "tail",
];

pub(super) struct Call<'a> {
    pub(super) result: &'a str,
    pub(super) callee: &'a str,
    pub(super) arguments: Vec<&'a str>,
}

impl Call<'_> {
    pub(super) fn parameters(&self) -> String {
        Vec::from_iter(self.arguments.iter().map(|it| leading_type(it))).join(", ")
    }
}

/// `None` for any line but a call of a named function or of a value.
pub(super) fn call_parts(line: &str) -> Option<Call<'_>> {
    let rest = after_flags(line.split_once("call ")?.1);
    let result = leading_type(rest);
    let (callee, arguments) = rest[result.len()..].trim_start().split_once('(')?;
    callee.starts_with(['@', '%']).then(|| Call {
        result,
        callee,
        arguments: items(arguments),
    })
}

pub(super) fn after_flags(mut text: &str) -> &str {
    while let Some((_, rest)) = text.split_once(' ').filter(|it| FLAGS.contains(&it.0)) {
        text = rest;
    }
    text
}

/// The parts between commas, up to the end or to a bracket that closes an earlier one.
pub(super) fn items(text: &str) -> Vec<&str> {
    let (mut items, mut rest) = (Vec::new(), text);
    loop {
        let (item, after) = rest.split_at(outside_brackets(rest, b','));
        items.extend(Some(item.trim()).filter(|item| !item.is_empty()));
        match after.strip_prefix(',') {
            Some(after) => rest = after,
            None => return items,
        }
    }
}

pub(super) fn leading_type(text: &str) -> &str {
    let mut end = outside_brackets(text, b' ');
    while text[end..].starts_with(" addrspace(") {
        end += 1 + outside_brackets(&text[end + 1..], b' ');
    }
    text[..end].trim_end_matches(',')
}

/// `("vscale x 4", "i32")` for `<vscale x 4 x i32>`.
pub(super) fn vector_parts(ty: &str) -> Option<(&str, &str)> {
    let inner = ty.strip_prefix('<')?.strip_suffix('>')?;
    let count = inner.len() - inner.trim_start_matches("vscale x ").len();
    let end = count + inner[count..].find(" x ")?;
    Some((&inner[..end], &inner[end + " x ".len()..]))
}

/// The place of the first `mark` or closing bracket that is in no brackets, or else the end.
fn outside_brackets(text: &str, mark: u8) -> usize {
    let mut depth = 0;
    let is_end = |byte| {
        match byte {
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth -= 1,
            _ => {}
        }
        depth < 0 || depth == 0 && byte == mark
    };
    text.bytes().position(is_end).unwrap_or(text.len())
}
