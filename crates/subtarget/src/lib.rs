//! Target triples, CPUs and feature sets, as LLVM resolves them.
//!
//! A [`Triple`] names a [`Target`]. The [`Catalog`] of a release and a target knows its CPUs and
//! features, and resolves a [`Request`] (the flags and one function's attributes) to a
//! [`Subtarget`]. The facts are text files under `data/`, described in `docs/cpus.md`.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod catalog;
mod embedded;
mod error;
mod feature_set;
mod host;
mod request;
mod resolve;
mod targets;
mod triple;
mod triple_facts;

pub use catalog::Catalog;
pub use costlit_release::Release;
pub use error::{Error, Warning};
pub use feature_set::{FeatureId, FeatureSet};
pub use request::{Choice, Origin, Request, Subtarget};
pub use resolve::flag_switches;
pub use targets::{Arch, Descriptor, Target};
pub use triple::{Environment, ObjectFormat, Os, Triple};
