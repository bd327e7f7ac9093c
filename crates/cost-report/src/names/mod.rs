//! Names as people know them.

mod constraints;

/// Longer symbols are left as they are: a few of their bytes can stand for pages of text.
const LONGEST_DEMANGLED: usize = 1 << 16;
/// MSVC replaces a longer one with its hash.
const LONGEST_MSVC_SYMBOL: usize = 4096;
const LEAST_LIKENESS: f64 = 0.6;

/// A Rust or C++ symbol demangled, without Rust's hashes. Any other name stays as it is.
pub(crate) fn readable(symbol: &str) -> String {
    if symbol.is_empty() {
        return "(unnamed)".to_owned();
    }
    rust_name(symbol)
        .or_else(|| cpp_name(symbol))
        .or_else(|| msvc_name(symbol))
        .unwrap_or_else(|| symbol.to_owned())
}

fn rust_name(symbol: &str) -> Option<String> {
    let is_mangled = symbol.starts_with("_R") || symbol.starts_with("_ZN");
    let name = rustc_demangle::try_demangle(symbol)
        .ok()
        .filter(|_| is_mangled)?;
    Some(format!("{name:#}"))
}

fn cpp_name(symbol: &str) -> Option<String> {
    // The demangler also takes bare types, and would call the function `f` "float".
    if !symbol.starts_with("_Z") {
        return None;
    }
    itanium_name(symbol).or_else(|| {
        let simpler = constraints::without_type_constraints(symbol);
        let symbol = simpler.as_deref().unwrap_or(symbol);
        let mut forms = std::iter::once(symbol).chain(constraints::without_requires(symbol));
        forms
            .find_map(|form| itanium_name(form).filter(|name| name.contains('(')))
            .or_else(|| {
                let name = constraints::bare_names(symbol).find_map(|name| itanium_name(&name))?;
                Some(format!("{}<...>(...)", name.trim_end_matches(" const")))
            })
    })
}

fn itanium_name(symbol: &str) -> Option<String> {
    let mut name = Bounded(String::new());
    let options = cpp_demangle::DemangleOptions::new().no_return_type();
    cpp_demangle::Symbol::new(symbol)
        .ok()?
        .structured_demangle(&mut name, &options)
        .ok()?;
    Some(name.0)
}

fn msvc_name(symbol: &str) -> Option<String> {
    use msvc_demangler::DemangleFlags as Flags;
    // A first byte of 1 tells LLVM to add no prefix of the target's.
    let symbol = symbol.trim_start_matches('\u{1}');
    let is_mangled = symbol.starts_with('?') && symbol.len() <= LONGEST_MSVC_SYMBOL;
    let like_itanium = Flags::llvm()
        | Flags::NO_FUNCTION_RETURNS
        | Flags::NO_ACCESS_SPECIFIERS
        | Flags::NO_MEMBER_TYPE
        | Flags::NO_MS_KEYWORDS
        | Flags::NO_CLASS_TYPE;
    let name = is_mangled.then(|| msvc_demangler::demangle(symbol, like_itanium).ok())??;
    Some(name.trim().to_owned())
}

struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST_DEMANGLED {
            Err(std::fmt::Error)
        } else {
            Ok(())
        }
    }
}

/// Says which functions some patterns choose, from each one's symbol and readable name.
/// A pattern chooses those that it names exactly, or else those whose names contain it.
pub(crate) fn choose(patterns: &[String], functions: &[[&str; 2]]) -> Vec<bool> {
    let mut chosen = vec![patterns.is_empty(); functions.len()];
    for pattern in patterns {
        let is_exact = functions
            .iter()
            .any(|names| names.contains(&pattern.as_str()));
        let matches = |name: &&str| {
            if is_exact {
                name == pattern
            } else {
                name.contains(pattern)
            }
        };
        for (is_chosen, names) in chosen.iter_mut().zip(functions) {
            *is_chosen |= names.iter().any(matches);
        }
    }
    chosen
}

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness =
        |known: &str| strsim::normalized_damerau_levenshtein(&name, &known.to_lowercase());
    known
        .filter(|known| known.len() <= 2 * name.len())
        .map(|known| (likeness(known), known))
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .max_by(|left, right| left.0.total_cmp(&right.0))
        .map(|(_, known)| known)
}
