//! `costlit lit`, `update` and `lint`, driven as a user drives them.

mod builds;
mod configs;
mod cost_diff;
mod cost_tests;
mod faults;
mod flags;
mod google_test;
mod input;
mod layouts;
mod layouts_damaged;
mod like_bash;
mod limits;
mod lint;
mod lint_dead_checks;
mod lint_repairs;
mod lit_rules;
mod parsers;
mod python_formats;
mod references;
mod review;
mod sandbox;
mod stored;
mod tools;
mod update;
mod update_ir;
mod watch;
