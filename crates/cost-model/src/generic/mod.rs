//! The rules that every target falls back on: rows where there are any, else expansion into
//! simpler operations, else one lane at a time.

pub(crate) mod addresses;
pub(crate) mod arithmetic;
pub(crate) mod calls;
pub(crate) mod casts;
pub(crate) mod compares;
pub(crate) mod control;
pub(crate) mod expansions;
pub(crate) mod intrinsics;
pub(crate) mod lanes;
pub(crate) mod memory;
pub(crate) mod other_intrinsics;
pub(crate) mod reductions;
pub(crate) mod shuffles;
