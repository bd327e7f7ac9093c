//! `costlit lit`, driven as a user drives it.

mod configs;
mod faults;
mod flags;
mod input;
mod parsers;
mod sandbox;
mod tools;
