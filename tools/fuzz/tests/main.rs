//! Replays the fuzzer's seeds, and prices extreme IR. A panic or an overflow fails.

use costlit_fuzz::{Target, functions_of_type, machines, mutate_words, price_all};
use costlit_ir::Module;
use strum::VariantArray;

#[test]
fn seeds_are_accepted_and_their_mutations_end_calmly() {
    let mut random = fastrand::Rng::with_seed(1);
    for target in Target::VARIANTS {
        let seeds = target.seeds();
        let accepted = seeds.iter().filter(|seed| target.run(seed)).count();
        assert!(
            accepted > seeds.len() / 5,
            "{target}: {accepted} of {}",
            seeds.len()
        );
        for _ in 0..500 {
            let seed = random.choice(&seeds).unwrap();
            target.run(&mutate_words(seed, target.words(), &mut random));
        }
    }
}

fn assert_priced(types: &[&str]) {
    for ty in types {
        let (mut answers, mut panics) = (0, String::new());
        for ir in functions_of_type(ty) {
            for (flags, call) in machines() {
                if let Ok(module) = Module::parse(ir.as_bytes(), call.release()) {
                    let settings = call.settings_for(&module);
                    let priced = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                        price_all(&module, &settings).unwrap_or(0)
                    }));
                    match priced {
                        Ok(count) => answers += count,
                        Err(_) => panics += &format!("{flags}\n{ir}"),
                    }
                }
            }
        }
        assert!(panics.is_empty(), "{panics}");
        assert!(answers > 1_000, "{ty}: {answers}");
    }
}

#[test]
fn the_widest_scalars_are_priced() {
    assert_priced(&["i8388608", "i8388607", "i129", "fp128", "x86_fp80"]);
}

#[test]
fn odd_vectors_are_priced() {
    assert_priced(&[
        "<1 x i1>",
        "<3 x i65>",
        "<vscale x 1 x i128>",
        "<vscale x 4 x i256>",
        "<vscale x 3 x bfloat>",
        "<2 x ptr>",
    ]);
}

#[test]
fn vectors_of_more_bits_than_a_u32_counts_are_priced() {
    assert_priced(&["<513 x i8388608>"]);
}

#[test]
#[ignore = "takes minutes without --release"]
fn the_longest_vectors_are_priced() {
    assert_priced(&[
        "<65536 x i8388608>",
        "<65535 x i8>",
        "<vscale x 65536 x double>",
    ]);
}
