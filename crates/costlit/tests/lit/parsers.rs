//! Seeded properties of the shell's and the directives' parsers.

use std::path::Path;

use costlit_shell::{for_posix_shell, parse, protect};
use costlit_suite::{DiscoveryOptions, Script, discover};

use crate::sandbox::Sandbox;

fn random_text(random: &mut fastrand::Rng, pieces: &[&str]) -> String {
    (0..random.usize(1..12))
        .map(|_| pieces[random.usize(..pieces.len())])
        .collect()
}

#[test]
fn protected_text_stays_one_word_in_both_shells() {
    let pieces = [
        "a", " ", "'", "\"", "\\", "$x", "`", "*", ";", "|", ">", "#", "%s", "\n", "\u{e9}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut script, mut expected) = (String::from("printf '<%s>'"), String::new());
    for quote in ["", "'", "\""].repeat(100) {
        let text = random_text(&mut random, &pieces);
        let word = format!("{quote}{}{quote}", protect(&text));
        let list = parse(&word).unwrap();
        let words: Vec<_> = list
            .commands()
            .flat_map(|command| &command.words)
            .map(|word| &word.text)
            .collect();
        assert_eq!(words, [&text]);
        script += &format!(" {}", for_posix_shell(&word));
        expected += &format!("<{text}>");
    }
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}

#[test]
fn any_directives_parse_or_get_an_error_on_one_of_their_lines() {
    let pieces = [
        "\nRUN:",
        "\nDEFINE: %{a} =",
        "\nREDEFINE: %{a}=",
        "\nXFAIL:",
        "END.",
        "%{a}",
        "%if a",
        "%else",
        "%{",
        "%}",
        "%(line-",
        "%",
        "%/",
        "t",
        "1",
        ")",
        "(",
        "{{",
        "}}",
        "[",
        "\\",
        "'",
        "&",
        "|",
        ">",
        " ",
        "\u{e9}",
    ];
    let sandbox = Sandbox::new(&[("a.test", "")]);
    let discovery = discover(&[sandbox.path("")], &DiscoveryOptions::default()).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let text = format!("RUN:{}", random_text(&mut random, &pieces));
        match Script::parse(text.as_bytes())
            .and_then(|script| script.expand(&discovery.tests[0], Path::new("/t")))
        {
            Ok(lines) => {
                let lists = lines.iter().filter_map(|line| parse(&line.text).ok());
                lists.for_each(|list| {
                    assert!(
                        list.commands().all(|command| !command.words.is_empty()),
                        "{text}"
                    )
                });
            }
            Err(error) => assert!(
                error.line.is_some_and(|line| line <= text.lines().count()),
                "{text}"
            ),
        }
    }
}
