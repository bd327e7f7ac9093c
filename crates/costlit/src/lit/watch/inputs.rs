//! The files that a test depends on, as far as its RUN lines tell.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use costlit_shell::{Command, Redirect, parse, reveal};
use costlit_suite::{Part, Script, Test, read_test};

use crate::lit::Flags;

/// Stands for `%t`, whose files are no inputs.
const TEMPORARY: &str = "/dev/null/temporary";
/// Commands that run the program which they are given.
const WRAPPERS: [&str; 4] = ["not", "!", "env", "timeout"];
/// Commands that change the last file that they are given, and those that change every one.
const COPIERS: [&str; 3] = ["cp", "ln", "install"];
const WRITERS: [&str; 5] = ["touch", "tee", "mv", "rm", "chmod"];

#[derive(Default)]
pub(super) struct Inputs {
    /// The test, its configs and its programs, which tests do not write.
    pub(super) sources: BTreeSet<PathBuf>,
    /// Other files that the lines name. They need not exist.
    pub(super) named: BTreeSet<PathBuf>,
    /// The files that the lines plainly write.
    written: BTreeSet<PathBuf>,
}

impl Inputs {
    pub(super) fn of(test: &Test, flags: &Flags) -> Self {
        let mut inputs = Self::default();
        inputs.add_configs(test, &flags.suites.config_prefix);
        for line in lines_of(test).unwrap_or_default() {
            match parse(&line) {
                Ok(list) => list
                    .commands()
                    .for_each(|it| inputs.add_command(it, test, flags)),
                Err(_) => inputs.add_named(&reveal(&line), test),
            }
        }
        inputs.sources.insert(test.path.clone());
        inputs.sources.retain(|path| !inputs.written.contains(path));
        inputs
            .named
            .retain(|path| !inputs.written.contains(path) && !inputs.sources.contains(path));
        inputs
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.iter().chain(&self.named)
    }

    fn add_configs(&mut self, test: &Test, prefix: &str) {
        let python = ["cfg.py", "cfg", "local.cfg"].map(|ending| format!("{prefix}.{ending}"));
        for folder in folders_of(test) {
            self.sources.insert(folder.join("lit.toml"));
            self.sources
                .extend(python.iter().map(|name| folder.join(name)));
        }
        let site = ["site.cfg.py", "site.cfg"].map(|ending| format!("{prefix}.{ending}"));
        self.sources
            .extend(site.map(|name| test.suite.exec_root.join(name)));
    }

    fn add_command(&mut self, command: &Command, test: &Test, flags: &Flags) {
        let words: Vec<&str> = command.words.iter().map(|it| it.text.as_str()).collect();
        let is_in_front = |word: &&str| {
            WRAPPERS.contains(&base_name(word))
                || word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
                || word.contains('=')
        };
        let start = words.iter().take_while(|word| is_in_front(word)).count();
        let Some((&program, args)) = words[start..].split_first() else {
            return;
        };
        self.add_program(program, test, flags);
        words.iter().for_each(|word| self.add_named(word, test));

        let outputs = args.windows(2).filter(|pair| pair[0] == "-o");
        let mut written: Vec<&str> = outputs.map(|pair| pair[1]).collect();
        if COPIERS.contains(&program) {
            written.extend(args.last());
        } else if WRITERS.contains(&program) {
            written.extend(args);
        }
        for redirect in &command.redirects {
            match redirect {
                Redirect::Read(file) => self.add_named(&file.text, test),
                Redirect::Write { file, .. } => written.push(&file.text),
                _ => {}
            }
        }
        self.written
            .extend(written.iter().map(|file| test.exec_folder().join(file)));
    }

    /// A program may yet be built in any folder of `PATH` up to the one that has it now.
    fn add_program(&mut self, name: &str, test: &Test, flags: &Flags) {
        if base_name(name) == "opt" {
            let costs = flags.tools.costs.as_ref().or(test.config.costs.as_ref());
            let files = costs.into_iter().chain(&flags.tools.opt);
            self.sources
                .extend(files.filter_map(|file| path::absolute(file).ok()));
        }
        let (environment, here) = (&test.config.environment, test.exec_folder());
        if name.contains('/') {
            self.sources
                .extend(Some(here.join(name)).filter(|it| may_be_input(it, test)));
            return;
        }
        let found = environment.find_program(name, &here);
        let folders = env::split_paths(environment.get("PATH").unwrap_or_default());
        let places = folders.map(|folder| here.join(folder).join(name));
        self.sources
            .extend(places.take_while(|place| Some(place) != found.as_ref()));
        self.sources.extend(found);
    }

    /// A path may be the value of a flag, or one word of a script such as that of `sh -c`.
    fn add_named(&mut self, word: &str, test: &Test) {
        let pieces = word.split(|it: char| it.is_whitespace() || "=;<>()'\"".contains(it));
        for name in pieces
            .chain([word])
            .filter(|it| !it.is_empty() && !it.starts_with('-'))
        {
            let path = test.exec_folder().join(name.trim_start_matches('@'));
            if may_be_input(&path, test) && (name.contains(['/', '.']) || path.is_file()) {
                self.named.insert(path);
            }
        }
    }
}

fn may_be_input(path: &Path, test: &Test) -> bool {
    let is_made_up = ["/dev", "/proc", "/sys"]
        .iter()
        .any(|root| path.starts_with(root));
    let is_in_suite = path.starts_with(&test.suite.source_root);
    (is_in_suite || !is_made_up)
        && !path.starts_with(test.exec_folder().join("Output"))
        && !path.is_dir()
}

fn base_name(word: &str) -> &str {
    word.rsplit('/').next().unwrap_or(word)
}

/// From the test's folder up to its suite's.
pub(super) fn folders_of(test: &Test) -> impl Iterator<Item = &Path> {
    test.path
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(&test.suite.source_root))
}

fn lines_of(test: &Test) -> Option<Vec<String>> {
    if matches!(test.part, Part::Cases(_) | Part::Unlisted(_)) {
        return None;
    }
    let script = Script::parse(&read_test(&test.path).ok()?).ok()?;
    let lines = script.expand(test, Path::new(TEMPORARY)).ok()?;
    Some(lines.into_iter().map(|run| run.text).collect())
}
