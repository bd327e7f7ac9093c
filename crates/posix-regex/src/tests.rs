use std::ops::Range;

use crate::{Builder, Fragment, Regex, SearchError, SyntaxError, find_literal};

/// A regex with one group around each fragment, and the numbers of those groups.
fn grouped(fragments: &[Fragment], ignore_case: bool, refer_back: bool) -> (Regex<'_>, Vec<usize>) {
    let mut builder = Builder::new(ignore_case);
    let mut groups = Vec::new();
    for fragment in fragments {
        let group = builder.open_group();
        builder.fragment(fragment);
        builder.close_group(group);
        groups.push(group);
    }
    if refer_back {
        builder.backreference(1);
    }
    (builder.build(), groups)
}

fn captures(texts: &[&str], haystack: &str) -> Result<Option<Vec<String>>, SearchError> {
    let parse = |text: &&str| Fragment::parse(text.as_bytes(), false).unwrap();
    let fragments: Vec<_> = texts.iter().map(parse).collect();
    let (mut regex, groups) = grouped(&fragments, false, false);
    let found = regex.find(haystack.as_bytes(), &|| false)?;
    let text = |&group: &usize| haystack[regex.group(group)].to_owned();
    Ok(found.map(|_| groups.iter().map(text).collect()))
}

#[test]
fn each_group_in_turn_is_longest_within_the_longest_match() {
    for (texts, haystack, expected) in [
        (["x|xy", "yz|z"], "xyz", ["xy", "z"]),
        (["xy|x", "yzz|z"], "xyzz", ["x", "yzz"]),
        (["[a-z]*", "[a-z]"], "1 word", ["wor", "d"]),
        (["[^,]+", "[[:space:]]+n"], "k\nm\n\nn", ["m", "\n\nn"]),
        (["[[:<:]]o", "\\w"], "low owl", ["o", "w"]),
    ] {
        assert_eq!(
            captures(&texts, haystack).unwrap().unwrap(),
            expected,
            "{texts:?}"
        );
    }
}

#[test]
fn malformed_regexes_name_their_fault() {
    let deep = "(".repeat(1000);
    for (text, expected) in [
        (".+?", SyntaxError::Repetition),
        ("(|x)", SyntaxError::Empty),
        ("x{256}", SyntaxError::Count),
        ("x{2", SyntaxError::Braces),
        ("[z-a]", SyntaxError::Range),
        ("[[:word:]]", SyntaxError::Class),
        ("(x\\1)", SyntaxError::Backreference),
        (&deep, SyntaxError::TooDeep),
    ] {
        assert_eq!(
            Fragment::parse(text.as_bytes(), false).unwrap_err(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_regex_that_expands_too_far_is_refused() {
    assert_eq!(
        captures(&["((x{255}){255}){255}"], "x"),
        Err(SearchError::TooLarge)
    );
}

#[test]
fn exponential_backtracking_falls_back_on_the_linear_engine() {
    let text = format!("{}[yz]", "x?".repeat(40));
    assert_eq!(captures(&[&text], &"x".repeat(60)), Ok(None));
}

#[test]
fn a_long_search_can_be_cancelled() {
    let fragments = [Fragment::parse(b"(x|y)+[0-9]", false).unwrap()];
    let (mut regex, _) = grouped(&fragments, false, false);
    assert_eq!(
        regex.find(&[b'x'; 100_000], &|| true),
        Err(SearchError::Cancelled)
    );
}

fn random_text(random: &mut fastrand::Rng, max_length: usize) -> Vec<u8> {
    (0..random.usize(..=max_length))
        .map(|_| b"aaabbB \n"[random.usize(..8)])
        .collect()
}

fn random_flat_fragment(random: &mut fastrand::Rng, ignore_case: bool) -> Fragment {
    let mut text = String::new();
    for _ in 0..random.usize(1..4) {
        if random.u8(..8) == 0 {
            text += random.choice(["^", "$", "[[:<:]]", "[[:>:]]"]).unwrap();
        } else {
            text += random
                .choice(["a", "b", "ab", ".", "[ab]", "[^a]", "[[:space:]]"])
                .unwrap();
            text += random
                .choice(["", "", "*", "+", "?", "{2}", "{1,3}", "{2,}"])
                .unwrap();
        }
    }
    Fragment::parse(text.as_bytes(), ignore_case).unwrap()
}

#[test]
fn the_direct_engine_agrees_with_the_general_ones() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut matches = 0;
    for _ in 0..20_000 {
        let ignore_case = random.u8(..4) == 0;
        let fragments: Vec<_> = (0..random.usize(1..4))
            .map(|_| random_flat_fragment(&mut random, ignore_case))
            .collect();
        let haystack = random_text(&mut random, 24);
        let (mut regex, groups) = grouped(&fragments, ignore_case, random.u8(..3) == 0);
        let spans = |regex: &Regex<'_>| -> Vec<Range<usize>> {
            groups.iter().map(|&group| regex.group(group)).collect()
        };
        let direct = regex
            .find_direct(&haystack, &|| false)
            .unwrap()
            .map(|_| spans(&regex));
        // The general engines get no help from the search for required text.
        regex.sequence.longest_texts = [None; 2];
        let general = regex
            .find_general(&haystack, &|| false)
            .unwrap()
            .map(|_| spans(&regex));
        assert_eq!(
            direct,
            general,
            "{fragments:?} on {}",
            haystack.escape_ascii()
        );
        matches += usize::from(direct.is_some());
    }
    assert!(matches > 2000, "only {matches} cases matched");
}

#[test]
fn literal_search_agrees_with_memmem() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let (haystack, needle) = (random_text(&mut random, 60), random_text(&mut random, 4));
        assert_eq!(
            find_literal(&haystack, &needle),
            memchr::memmem::find(&haystack, &needle)
        );
    }
}
