// iterators.ll and its remarks are this through
// `rustc -O --crate-type lib --emit llvm-ir -C debuginfo=line-tables-only -C remark=loop-vectorize`.

#[unsafe(no_mangle)]
pub fn triple(values: &mut [u32]) {
    values.iter_mut().for_each(|value| {
        *value = value.wrapping_mul(3);
    });
}

#[unsafe(no_mangle)]
pub fn sum_backwards(values: &[f32]) -> f32 {
    values.iter().rev().sum()
}
