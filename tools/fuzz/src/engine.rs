//! The instrumented program, which libFuzzer drives. `COSTLIT_FUZZ_TARGET` names the target.

#![no_main]

use std::sync::LazyLock;

use costlit_fuzz::{Target, mutate_words};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("COSTLIT_FUZZ_TARGET").expect("`cargo xtask fuzz` names a target");
    name.parse().expect("the target is known")
});

fuzz_target!(|input: &[u8]| {
    TARGET.run(input);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    // Bitcode has no words, and a change of length breaks all that follows.
    if size == 0 || *TARGET == Target::Bitcode || random.u8(..3) == 0 {
        return fuzzer_mutate(data, size, max_size);
    }
    let mutated = mutate_words(&data[..size], TARGET.words(), &mut random);
    let size = mutated.len().min(max_size);
    data[..size].copy_from_slice(&mutated[..size]);
    size
});
