//! `costlit review`: asks about each change that `update` would make.

mod comparison;
mod keyboard;
mod session;
mod view;

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::iter;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_suite::Test;
use costlit_update::{Error, Outcome, Proposal};

use crate::test_files::{complain, counted, say, shown};
use crate::update::{Choices, Report, progress_bar};
use keyboard::{Answer, Keyboard};
use session::{Failures, Session, Verdict};
use view::{BOLD, DIM, GREEN, RED, YELLOW};

const KEYS: &str = "\
Keys: a accepts, r rejects, s skips, A accepts all that are alike, u undoes, q quits.
Each change is written as soon as it is accepted.

The exit status is 1 if a test could not be run, repaired or written, and 2 for a wrong call or
config, or without a terminal.";

/// Look at each change that `update` would make, and accept or reject it
#[derive(Parser)]
#[command(name = "costlit review", after_help = KEYS)]
pub(crate) struct Flags {
    #[command(flatten)]
    choices: Choices,
}

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let words: Vec<_> = args.iter().map(|arg| arg.to_string_lossy()).collect();
    let quoted = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default();
    let flags = Flags::parse_from(iter::once("costlit review".into()).chain(args.clone()));
    crate::exit_with(run(&flags.choices, &quoted))
}

fn run(choices: &Choices, arguments: &str) -> Result<ExitCode> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "review needs a terminal. Run one of these instead:\n  \
         costlit update --check {arguments}   # shows every change\n  \
         costlit update {arguments}           # writes them all"
    );
    let mut updater = choices.updater()?;
    updater.lets_configs_write = false;
    let discovery = choices.files.discover_for_update()?;
    let tests = &discovery.tests;
    let mut others = Report::new(true);
    let mut stale = BTreeMap::new();
    let progress = progress_bar(tests);
    updater.propose_all(tests, &choices.files.threads()?, |index, outcome| {
        match outcome {
            Ok(Outcome::Stale(proposals)) => _ = stale.insert(index, proposals),
            outcome => others.add(index, &tests[index], outcome),
        }
        progress.inc(1);
    });
    progress.finish_and_clear();
    // Its fork servers would keep the programs' files busy for as long as the user reads.
    drop(updater);

    let proposals = to_review(stale, tests, &mut others);
    let mut session = Session::new(&proposals);
    let is_written =
        proposals.is_empty() || converse(&mut session).context("cannot read the keyboard")?;
    let is_well = others.finish_with(&summary(&session)) && is_written;
    Ok(ExitCode::from(if discovery.errors.is_empty() {
        u8::from(!is_well)
    } else {
        2
    }))
}

/// One proposal for each file, which tests may share. What cannot be asked about goes to `others`:
/// the lines that have no clear repair, and the files in which tests want different text.
fn to_review(
    stale: BTreeMap<usize, Vec<Proposal>>,
    tests: &[Test],
    others: &mut Report,
) -> Vec<Proposal> {
    let mut errors: BTreeMap<usize, Vec<Error>> = BTreeMap::new();
    let mut places = HashMap::new();
    let mut by_file: Vec<Vec<(usize, Proposal)>> = Vec::new();
    for (test, proposals) in stale {
        for mut proposal in proposals {
            errors
                .entry(test)
                .or_default()
                .append(&mut proposal.unclear);
            let path = proposal.path();
            let place = places.entry(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
            let place = *place.or_insert_with(|| {
                by_file.push(Vec::new());
                by_file.len() - 1
            });
            by_file[place].push((test, proposal));
        }
    }
    let mut agreed = Vec::new();
    for mut wishes in by_file {
        let (first, wanted) = &wishes[0];
        let Some((other, _)) = wishes.iter().find(|(_, other)| other.new != wanted.new) else {
            agreed.push(wishes.swap_remove(0).1);
            continue;
        };
        let (path, rival) = (shown(wanted.path()), shown(&tests[*other].path));
        let message =
            format!("{path} is left as it is: {rival} needs other text in it than this test");
        errors
            .entry(*first)
            .or_default()
            .push(Error::at(1, message));
    }
    for (test, errors) in errors {
        others.add(test, &tests[test], Ok(Outcome::Unclear(errors)));
    }
    agreed
}

/// Asks until all is answered or the reviewer quits. Tells whether all that was accepted is written.
fn converse(session: &mut Session) -> io::Result<bool> {
    let keyboard = Keyboard::open()?;
    let mut is_written = true;
    while let Some(index) = session.next() {
        let alike = session.alike(index);
        say(&page(session, index));
        let (said, failures) = loop {
            say(&view::prompt(alike.len()));
            let answer = keyboard.answer();
            console::Term::stdout().clear_line()?;
            let mut decide =
                |more: &[usize], verdict| session.decide([&[index], more].concat(), verdict);
            match answer {
                Answer::AcceptAlike if !alike.is_empty() => {
                    break (
                        format!("{GREEN}accepted, with {} alike{GREEN:#}", alike.len()),
                        decide(&alike, Verdict::Accepted),
                    );
                }
                Answer::Accept | Answer::AcceptAlike => {
                    break (
                        format!("{GREEN}accepted{GREEN:#}"),
                        decide(&[], Verdict::Accepted),
                    );
                }
                Answer::Reject => {
                    break (
                        format!("{RED}rejected{RED:#}"),
                        decide(&[], Verdict::Rejected),
                    );
                }
                Answer::Skip => {
                    break (
                        format!("{YELLOW}skipped{YELLOW:#}"),
                        decide(&[], Verdict::Skipped),
                    );
                }
                Answer::Undo => match session.undo() {
                    Some(failures) => break ("took back the last answer".into(), failures),
                    None => say("there is nothing to undo\n"),
                },
                Answer::Help => say(&format!("{}\n", view::HELP)),
                Answer::Quit => return Ok(is_written),
            }
        };
        match failures.is_empty() {
            true => say(&format!("{said}\n\n")),
            false => report(session, &failures),
        }
        is_written &= failures.is_empty();
    }
    Ok(is_written)
}

fn report(session: &Session, failures: &Failures) {
    for (file, error) in failures {
        let path = shown(session.files[*file].proposal.path());
        complain(&format!(
            "{path}: {RED}error{RED:#}: cannot replace the file: {error}\n\n"
        ));
    }
}

fn page(session: &Session, index: usize) -> String {
    let item = &session.items[index];
    let file = &session.files[item.file];
    let (total, answered) = (
        session.items.len(),
        session.items.len() - session.count(None),
    );
    let (path, line) = (
        shown(file.proposal.path()),
        item.change.hunks[0].old.start + 1,
    );
    let name = item
        .change
        .name
        .as_ref()
        .map(|name| format!(" in {BOLD}{}{BOLD:#}", view::harmless(name.as_bytes())));
    let heading = format!(
        "{DIM}[{}/{total}]{DIM:#} {BOLD}{}:{line}{BOLD:#}{}\n",
        answered + 1,
        view::harmless(path.as_bytes()),
        name.unwrap_or_default()
    );
    let mut text = heading.clone();
    for remark in file
        .proposal
        .remarks
        .iter()
        .filter(|_| index == file.items.start)
    {
        text += &format!(
            "{YELLOW}note{YELLOW:#}: line {}: {}\n",
            remark.line, remark.message
        );
    }
    text += &view::difference(&file.texts, &item.change.hunks);
    // The first heading has scrolled away.
    if text.lines().count() >= console::Term::stdout().size().0.into() {
        text += &heading;
    }
    text
}

fn summary(session: &Session) -> String {
    if session.items.is_empty() {
        return "nothing to review".into();
    }
    let mut text = String::new();
    for file in &session.files {
        let items = &session.items[file.items.clone()];
        let count = |verdict| {
            items
                .iter()
                .filter(|item| item.verdict == Some(verdict))
                .count()
        };
        let (path, accepted) = (shown(file.proposal.path()), count(Verdict::Accepted));
        if accepted == items.len() {
            text += &format!("updated {path}\n");
        } else if let Some(written) = &file.written {
            let state = if file.proposal.verify(written).is_ok() {
                ""
            } else {
                "; it still fails"
            };
            text += &format!(
                "updated {path} in part ({accepted} of {}){state}\n",
                items.len()
            );
        } else if count(Verdict::Rejected) > 0 {
            text += &format!("kept {path} as it was\n");
        }
    }
    let verdicts = [
        (Some(Verdict::Rejected), "rejected"),
        (Some(Verdict::Skipped), "skipped"),
        (None, "not seen"),
    ];
    let counts = verdicts.map(|(verdict, word)| (session.count(verdict), word));
    text += &format!(
        "{} accepted",
        counted(session.count(Some(Verdict::Accepted)), "change")
    );
    text.extend(
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!(", {count} {word}")),
    );
    text
}
