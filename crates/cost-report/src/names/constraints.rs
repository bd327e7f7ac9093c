//! Takes out of a C++20 symbol the constraints that the demangler cannot read. It prints none anyway.

/// Trying more places would make a long symbol slow.
const MOST_CUTS: usize = 16;

/// The symbol without its constraints on type parameters, such as `std::integral T`.
///
/// Later parts of a symbol refer to earlier ones by number. So each part of a constraint that has
/// a number stays, as the type of a non-type parameter, which is not printed either.
pub(super) fn without_type_constraints(symbol: &str) -> Option<String> {
    let (mut out, mut rest) = (String::new(), symbol);
    while let Some(first) = rest.chars().next() {
        // An identifier may hold the letters `Tk`, and the digits of other tokens start none.
        let token = reference(rest, 'S')
            .or(reference(rest, 'T'))
            .or(literal(rest));
        let name = token.or(identifier(rest));
        if let Some(constraint) = rest.strip_prefix("Tk") {
            let (numbered, after) = numbered_parts(constraint)?;
            // A pack's mark stands before the declaration that goes.
            out.truncate(out.strip_suffix("Tp").map_or(out.len(), str::len));
            out.extend(numbered.iter().flat_map(|part| ["Tn", part]));
            rest = after;
        } else {
            let (kept, after) = rest.split_at(name.map_or(first.len_utf8(), str::len));
            out.push_str(kept);
            rest = after;
        }
    }
    Some(out)
}

/// The types that take the same numbers as a concept's name and arguments, and what follows them.
fn numbered_parts(constraint: &str) -> Option<(Vec<String>, &str)> {
    let is_nested = constraint.starts_with('N');
    let mut rest = &constraint[usize::from(is_nested)..];
    let mut path: Vec<_> = reference(rest, 'S').into_iter().collect();
    rest = &rest[path.concat().len()..];
    while let Some(name) = identifier(rest) {
        path.push(name);
        rest = &rest[name.len()..];
        if !is_nested {
            break;
        }
    }
    let mut arguments = Vec::new();
    if let Some(list) = rest.strip_prefix('I') {
        rest = list;
        while !rest.starts_with('E') {
            let argument = simple_type(rest)?;
            arguments.push(argument.to_owned());
            rest = &rest[argument.len()..];
        }
        rest = &rest[1..];
    } else {
        // Only the name of a template has a number.
        path.pop();
    }
    let name = match path[..] {
        [] => None,
        [only] if only.starts_with('S') => None,
        [_] | ["St", _] => Some(path.concat()),
        _ => Some(format!("N{}E", path.concat())),
    };
    let rest = if is_nested {
        rest.strip_prefix('E')?
    } else {
        rest
    };
    Some((name.into_iter().chain(arguments).collect(), rest))
}

/// A length, and a name of that length.
fn identifier(text: &str) -> Option<&str> {
    let digits = text.find(|each: char| !each.is_ascii_digit())?;
    text.get(..digits.checked_add(text[..digits].parse().ok()?)?)
}

/// Such as `Li3E`.
fn literal(text: &str) -> Option<&str> {
    let value = text
        .strip_prefix('L')?
        .trim_start_matches(|each: char| each.is_ascii_lowercase());
    let after = value
        .trim_start_matches(|each: char| each.is_ascii_digit())
        .strip_prefix('E')?;
    Some(&text[..text.len() - after.len()])
}

/// `St`, or such as `S3_` for an earlier part and `T0_` for a template parameter.
fn reference(text: &str, kind: char) -> Option<&str> {
    let rest = text.strip_prefix(kind)?;
    let end = rest
        .char_indices()
        .take(4)
        .find(|(_, each)| !each.is_ascii_digit() && !each.is_ascii_uppercase())?
        .0;
    (rest[end..].starts_with('_') || text.starts_with("St")).then(|| &text[..end + 2])
}

/// A built-in type, a class or a reference to an earlier type, with any qualifiers.
fn simple_type(text: &str) -> Option<&str> {
    let bare = text.trim_start_matches(['P', 'R', 'O', 'K']);
    let earlier = reference(bare, 'T').or(reference(bare, 'S').filter(|&name| name != "St"));
    let built_in = bare
        .get(..1)
        .filter(|letter| *letter != "u" && letter.as_bytes()[0].is_ascii_lowercase());
    let name = earlier.or(identifier(bare)).or(built_in)?;
    let (whole, after) = text.split_at(text.len() - bare.len() + name.len());
    (!after.starts_with('I')).then_some(whole)
}

/// The symbol up to each place where a trailing `requires` may start.
pub(super) fn without_requires(symbol: &str) -> impl Iterator<Item = &str> {
    symbol
        .match_indices('Q')
        .take(MOST_CUTS)
        .map(|(at, _)| &symbol[..at])
}

/// Symbols for the name alone, up to each place where template arguments may start, longest first.
pub(super) fn bare_names(symbol: &str) -> impl Iterator<Item = String> {
    let places: Vec<_> = symbol.match_indices('I').take(MOST_CUTS).collect();
    let end = if symbol.starts_with("_ZN") { "E" } else { "" };
    places
        .into_iter()
        .rev()
        .map(move |(at, _)| format!("{}{end}", &symbol[..at]))
}
