//! Damaged samples either parse and print, or get an error inside the file. Nothing panics.
//! Set `COSTLIT_MUTATIONS` for a longer run.

use costlit_ir::Module;

use crate::{printed, samples};

fn words(text: &str) -> Vec<&str> {
    text.split_inclusive(|character: char| " \n(),<>[]{}".contains(character))
        .collect()
}

fn mutated(random: &mut fastrand::Rng, source: &[&str], spare: &[&str]) -> String {
    let mut words = source.to_vec();
    for _ in 0..random.usize(1..3) {
        let at = random.usize(..words.len());
        // A word that starts and ends alike often still parses, and so reaches further.
        let ends = |word: &str| (word.bytes().next(), word.bytes().last());
        let similar = (0..200)
            .map(|_| spare[random.usize(..spare.len())])
            .find(|word| ends(word) == ends(words[at]));
        match random.u8(..8) {
            0 => words[at] = "",
            1 => words.insert(at, spare[random.usize(..spare.len())]),
            2 => words[at] = spare[random.usize(..spare.len())],
            _ => words[at] = similar.unwrap_or(""),
        }
    }
    words.concat()
}

#[test]
fn damaged_input_never_panics() {
    let rounds = std::env::var("COSTLIT_MUTATIONS").map_or(300, |rounds| rounds.parse().unwrap());
    let sources: Vec<_> = samples()
        .into_iter()
        .map(|(path, dialect)| (std::fs::read_to_string(path).unwrap(), dialect))
        .collect();
    let spare: Vec<&str> = sources
        .iter()
        .flat_map(|(source, _)| words(source))
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for (source, dialect) in &sources {
        let source = words(source);
        for _ in 0..rounds {
            let damaged = mutated(&mut random, &source, &spare);
            let outcome =
                std::panic::catch_unwind(|| match Module::parse(damaged.as_bytes(), *dialect) {
                    Ok(module) => assert!(!printed(&module).contains("<badref>")),
                    Err(error) => assert!(error.line as usize <= damaged.lines().count() + 1),
                });
            assert!(outcome.is_ok(), "for:\n{damaged}");
        }
    }
}
