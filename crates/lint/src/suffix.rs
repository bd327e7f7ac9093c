//! The suffixes of FileCheck's directives.

const SUFFIXES: [&str; 6] = ["NEXT", "LABEL", "NOT", "DAG", "SAME", "EMPTY"];

/// The prefix of a word that ends in a well-formed suffix.
pub(crate) fn strip(word: &str) -> Option<&str> {
    let (prefix, suffix) = word.rsplit_once('-')?;
    match SUFFIXES.contains(&suffix) {
        true => Some(prefix),
        false => prefix
            .strip_suffix("-COUNT")
            .filter(|_| suffix.parse::<u32>().is_ok()),
    }
}

/// What a suffix was probably meant to be.
pub(crate) struct Guess {
    pub(crate) suffixes: Vec<String>,
    /// Only its case or its separators are wrong.
    pub(crate) has_right_letters: bool,
}

pub(crate) fn guess(written: &str) -> Option<Guess> {
    let letters: String = written
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect();
    let letters = letters.to_ascii_uppercase();
    let (name, count) = letters.split_at(
        letters
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .len(),
    );
    let (names, ending) = match count {
        "" => (&SUFFIXES[..], String::new()),
        _ => (&["COUNT"][..], format!("-{count}")),
    };
    let distance = |known: &str| strsim::osa_distance(known, name);
    let least = names.iter().map(|known| distance(known)).min()?;
    let is_near = |known: &&&str| distance(known) == least && least <= 1 && name.len() >= 3;
    let suffixes: Vec<String> = names
        .iter()
        .filter(is_near)
        .map(|known| format!("{known}{ending}"))
        .collect();
    (!suffixes.is_empty()).then_some(Guess {
        suffixes,
        has_right_letters: least == 0,
    })
}

/// Whether a name that is one letter from a suffix is also one that people give to prefixes.
pub(crate) fn is_also_a_word(name: &str) -> bool {
    const WORDS: [&str; 19] = [
        "EXT", "TEXT", "NEST", "NEAT", "SEXT", "ZEXT", "NEWT", "NAME", "SAVE", "SAFE", "SANE",
        "SOME", "SME", "SAM", "SAE", "GAME", "LAME", "TAME", "LABELS",
    ];
    WORDS.contains(&name) || name.contains(|letter: char| letter.is_ascii_digit())
}
