//! `costlit lit`, `update` and `lint`, driven as a user drives them.

mod bash_scripts;
mod builds;
mod configs;
mod cost_diff;
mod cost_tests;
mod failures;
mod faults;
mod flags;
mod github;
mod google_test;
mod hand_written;
mod input;
mod layouts;
mod layouts_damaged;
mod like_bash;
mod limits;
mod lint;
mod lint_dead_checks;
mod lint_repairs;
mod lit_rules;
#[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
mod loader;
mod own_suite;
mod parsers;
mod processes;
mod python_formats;
mod references;
mod review;
mod sandbox;
mod side_by_side;
mod stored;
mod tools;
mod update;
mod update_ir;
mod watch;
