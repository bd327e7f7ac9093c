//! Decides which program a name runs, and runs the built-in ones.

pub(crate) mod filecheck;
mod opt;
mod read_only;

use std::io;
use std::path::Path;

use costlit_check_engine::CheckFile;
use costlit_shell::platform::ForkServers;
use costlit_shell::{Call, Environment, Host, List, Output, Program};
use costlit_suite::Test;

pub use opt::release_by_number;

use crate::context::Context;
use crate::standalone::{self, TOOLS};

/// The tools as one test sees them.
pub(crate) struct Toolbox<'a> {
    pub(crate) context: &'a Context,
    pub(crate) test: &'a Test,
    /// Absent when a RUN line might change the test's file.
    pub(crate) cache: Option<&'a Cache<'a>>,
}

/// The test's own file, prepared at most once for all its RUN lines.
pub(crate) struct Cache<'a> {
    path: &'a Path,
    source: costlit_opt::Source<'a>,
    checks: CheckFile<'a>,
}

impl<'a> Cache<'a> {
    pub(crate) fn new(
        test: &'a Test,
        shown_path: &'a str,
        text: &'a [u8],
        lists: &'a [List],
    ) -> Self {
        Self {
            path: &test.path,
            source: costlit_opt::Source::new(shown_path, text),
            checks: filecheck::checks(text, lists),
        }
    }

    /// Only by its usual spelling, which is quick to compare. Any other is read anew.
    fn is_of(&self, path: &Path) -> bool {
        self.path.as_os_str() == path.as_os_str()
    }
}

pub(crate) fn base_name(command: &str) -> &str {
    command.rsplit(['/']).next().unwrap_or(command)
}

/// Debian calls its programs `llc-22` and the like.
fn unnumbered(program: &str) -> &str {
    let name = program.trim_end_matches(|it: char| it.is_ascii_digit());
    name.strip_suffix('-').unwrap_or(program)
}

/// The constructors of these programs do nothing that depends on the command, so they may be forked.
fn is_from_llvm(program: &str) -> bool {
    let name = unnumbered(program);
    let others = [
        "clang", "clang++", "ld.lld", "llc", "obj2yaml", "opt", "yaml2obj",
    ];
    name.starts_with("llvm-") || name.starts_with("mlir-") || others.contains(&name)
}

impl Toolbox<'_> {
    pub(crate) fn is_built_in(&self, name: &str, args: &[String]) -> bool {
        let options = &self.context.options;
        let tool = base_name(name);
        let is_bare = tool == name;
        if options.real.contains(tool) || tool == "opt" && options.opt.is_some() {
            return false;
        }
        match tool {
            _ if options.tools.contains_key(name) => true,
            "opt" => {
                (options.builtin.contains(tool)
                    || is_bare && self.test.suite.policy.prefers_built_in_opt)
                    && costlit_opt::prints_only_costs(args)
            }
            _ if !TOOLS.contains(&tool) => false,
            _ => {
                is_bare
                    || options.builtin.contains(tool)
                    || name.starts_with('/') && standalone::is_this_program(name.as_ref())
            }
        }
    }
}

impl Host for Toolbox<'_> {
    fn program(&self, name: &str, args: &[String]) -> Program {
        match &self.context.options.opt {
            Some(path) if name == "opt" => Program::Outside(path.to_string_lossy().into_owned()),
            _ if self.is_built_in(name, args) => Program::InProcess,
            _ => Program::Outside(name.to_owned()),
        }
    }

    fn run(&self, name: &str, call: &Call) -> Output {
        if let Some(tool) = self.context.options.tools.get(name) {
            return tool(call);
        }
        match base_name(name) {
            "FileCheck" => filecheck::run(call, self.cache),
            "count" => costlit_shell::count(call),
            "split-file" => costlit_shell::split_file(call),
            _ => opt::run(call, self)
                .unwrap_or_else(|message| Output::failure(1, format!("opt: error: {message}"))),
        }
    }

    fn holds_file(&self, path: &Path) -> bool {
        self.cache.is_some_and(|cache| cache.is_of(path))
    }

    /// A failure is explained from FileCheck's input.
    fn keeps_input(&self, name: &str) -> bool {
        base_name(name).starts_with("FileCheck")
    }

    /// A variable that the test itself has set or removed stays as the test left it.
    fn prepare_outside(&self, environment: &mut Environment) -> io::Result<()> {
        let folders = self.context.outside_folders()?;
        if !environment.is_changed("PATH") {
            environment.prepend_path(&folders.links);
        }
        if self.test.suite.policy.replaces_tmpdir && std::env::var_os("LIT_PRESERVES_TMP").is_none()
        {
            for name in ["TMPDIR", "TMP", "TEMP", "TEMPDIR"] {
                if !environment.is_changed(name) {
                    environment.set(name, &folders.temporary);
                }
            }
        }
        Ok(())
    }

    fn fork_servers(&self, program: &Path) -> Option<&ForkServers> {
        let servers = self.context.fork_servers.as_ref()?;
        is_from_llvm(program.file_name()?.to_str()?).then_some(servers)
    }
}
