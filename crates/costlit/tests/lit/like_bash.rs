//! What runs natively under the external shell means what it does to bash.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use costlit_shell::{Bash, Call, Environment, Host, Job, Output, Program, Shell, parse_bash};
use fastrand::Rng;

use crate::sandbox::{PYTHON_CONFIG, Sandbox, has_python};

/// Prints its arguments, its input and what it can see of the shell.
const SHOW: &str = r#"printf '[%s]' "$@" "$V" "$PWD"; cat; echo "error $#" >&2"#;

const PIECES: &[&str] = &[
    "a",
    "b",
    "-n",
    "-e",
    "2",
    "=",
    "x=y",
    ",",
    "..",
    ":",
    "%",
    "é",
    "!",
    "#",
    "]",
    "[",
    "{",
    "}",
    "*",
    "?",
    "~",
    "$",
    "$V",
    "${V}",
    "$?",
    "$1",
    "''",
    "'a b'",
    "'$V\\'",
    "\"\"",
    "\"a  b\"",
    "\"$V\"",
    "\"a$\"",
    "\"\\a\\\\\\\"\\$\"",
    "\"'\"",
    "\\ ",
    "\\\\",
    "\\a",
    "\\'",
    "\\;",
    "\\t",
    "$(echo s t)",
    "`echo u`",
    "'|;&'",
];
/// Each reads all its input, or else a neighbour's status would depend on timing.
const READERS: &[&str] = &[
    "show",
    "show",
    "'sh'ow",
    "not show",
    "not not show",
    "env V=1 show",
    "env -u V show",
    "env V=2 -u V",
    "V=3 show",
    "not status 3",
    "not status 127",
    "not crash",
    "unmarked",
];
const STARTERS: &[&str] = &[
    "echo",
    "echo",
    "echo -n",
    "true",
    "false",
    ":",
    "crash",
    "status 2",
    "missing",
    "not missing",
    "./plain",
    "test",
    "printf",
    "not echo",
    "env echo",
];
const WHOLE_COMMANDS: &[&str] = &[
    "cd sub",
    "cd link",
    "cd ..",
    "cd nowhere",
    "export V='v w'",
    "export V=~",
    "V=4",
    "(cd sub; show)",
    "show | count 0",
];
const REDIRECTS: &[&str] = &[
    "> one",
    ">>one",
    "2>two",
    "2>> two",
    "2>&1",
    ">&2",
    "1>&2",
    "&> both",
    ">/dev/null",
    "< plain",
    "< nothing",
    "> no/where",
    "3> three",
    "> \"$V\"x",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn command(rng: &mut Rng, names: &[&str], may_redirect: bool) -> String {
    let mut text = pick(rng, names).to_owned();
    for _ in 0..rng.usize(..3) {
        text.push(' ');
        (0..rng.usize(1..3)).for_each(|_| text += pick(rng, PIECES));
    }
    for _ in 0..rng.usize(..3) * usize::from(may_redirect) {
        text.extend([" ", pick(rng, REDIRECTS)]);
    }
    text
}

fn pipeline(rng: &mut Rng) -> String {
    match rng.usize(..6) {
        0 => pick(rng, WHOLE_COMMANDS).to_owned(),
        1 | 2 => command(rng, STARTERS, true),
        3 => command(rng, READERS, true),
        _ => {
            let first = command(rng, STARTERS, true);
            let reader = command(rng, &READERS[..7], false);
            format!("{first} | {reader}{}", pick(rng, &["", " 2>&1", " > last"]))
        }
    }
}

fn line(rng: &mut Rng) -> String {
    let mut text = pipeline(rng);
    for _ in 0..rng.usize(..3) {
        text.extend([pick(rng, &[" && ", " || ", "; ", ";"]), &pipeline(rng)]);
    }
    text
}

struct BuiltIn;

impl Host for BuiltIn {
    fn program(&self, name: &str, _args: &[String]) -> Program {
        match name {
            "not" | "count" => Program::InProcess,
            _ => Program::Outside(name.into()),
        }
    }

    fn run(&self, _name: &str, call: &Call) -> Output {
        costlit_shell::count(call)
    }
}

/// The status, the output and the files. Messages, which each shell words its own way, are left out.
type Effects = (i32, String, BTreeMap<String, String>);

fn effects(sandbox: &Sandbox, run: impl FnOnce(&Path) -> (i32, Vec<u8>)) -> Effects {
    let folder = sandbox.path("work");
    let _ = fs::remove_dir_all(&folder);
    sandbox.write("work/sub/plain", "inner\n");
    sandbox.write("work/plain", "text\n");
    std::os::unix::fs::symlink("sub", folder.join("link")).unwrap();
    let (status, printed) = run(&folder);
    let without_messages = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        let start_of_message = |line: &str| line.find("bash: ").or(line.find("error: "));
        let lines = text.split_inclusive('\n');
        lines
            .map(|line| &line[..start_of_message(line).unwrap_or(line.len())])
            .collect()
    };
    let files = walkdir::WalkDir::new(&folder).into_iter().flatten();
    let files = files.filter_map(|file| {
        let text = without_messages(&fs::read(file.path()).ok()?);
        Some((file.path().display().to_string(), text))
    });
    (status, without_messages(&printed), files.collect())
}

#[test]
fn a_line_that_runs_natively_does_what_bash_does() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("link bin").exits(0);
    sandbox.write_script("bin/show", SHOW);
    sandbox.write_script("bin/status", "exit $1");
    sandbox.write_script("bin/crash", "kill -KILL $$");
    sandbox.write("bin/unmarked", SHOW);
    sandbox.set_mode("bin/unmarked", 0o755);
    let path = format!(
        "{}:{}",
        sandbox.path("bin").display(),
        env::var("PATH").unwrap()
    );
    let variables = [("PATH", path.as_str()), ("V", "v  0"), ("HOME", "/home")];
    let environment = Environment::from_iter(variables);
    let bash = Bash {
        program: environment.find_program("bash", Path::new("/")).unwrap(),
        prelude: String::new(),
    };

    let mut rng = Rng::with_seed(1);
    let (mut compared, mut wholly_native) = (0, 0);
    while compared < 250 {
        let (line, pipefail) = (line(&mut rng), rng.bool());
        let Some(list) = parse_bash(&line) else {
            continue;
        };
        let native = effects(&sandbox, |folder| {
            let shell = Shell::new(folder.into(), environment.clone(), pipefail);
            let transcript = shell
                .like_bash(bash.clone())
                .run(&list, &BuiltIn, &Job::default());
            assert!(transcript.error.is_none(), "{line}: {:?}", transcript.error);
            let ends = transcript.commands.into_iter().filter(|it| !it.is_piped);
            (transcript.status, ends.flat_map(|it| it.stdout).collect())
        });
        let real = effects(&sandbox, |folder| {
            let option = if pipefail { "-o" } else { "+o" };
            let output = Command::new(&bash.program)
                .arg0("bash")
                .args([option, "pipefail", "-c", &format!("{{ {line}\n}} || exit")])
                .current_dir(folder)
                .env_clear()
                .envs(variables)
                .stdin(Stdio::null())
                .output()
                .unwrap();
            (output.status.code().unwrap(), output.stdout)
        });
        assert_eq!(native, real, "{line}");
        compared += 1;
        wholly_native += usize::from(!list.commands().any(|it| it.needs_bash()));
    }
    assert!(wholly_native > 50, "{wholly_native}");
}

#[test]
fn what_could_change_the_shell_is_left_to_one_bash() {
    for line in [
        "X=1",
        "cd ..",
        "export PATH=/a:$PATH",
        "for i in 1; do true; done",
        "f() { true; }",
        "sleep 1 &",
        "echo $?",
        "echo ${X:=1}",
        "echo $((X = 1))",
        "printf -v X 1",
        "$COMMAND",
        "true {fd}> a",
        "cat << END",
        "echo $(case a in a) true;; esac)",
        "true &&",
        "ulimit -n 5",
    ] {
        assert_eq!(parse_bash(line), None, "{line}");
    }
}

const EXTERNAL: (&str, &str) = ("lit.toml", "shell = 'external'");

#[test]
fn builtin_holds_in_every_kind_of_line() {
    let checks = "CHECK: hi\n";
    let test = |lines: &str| format!("{lines}\n{checks}");
    let sandbox = Sandbox::new(&[
        EXTERNAL,
        ("a.test", &test("RUN: echo hi | %S/FileCheck %s")),
        (
            "b.test",
            &test("RUN: echo h$(echo i) | %S/FileCheck %s -DX=$HOME"),
        ),
        ("c.test", &test("RUN: X=hi\nRUN: echo $X | %S/FileCheck %s")),
        (
            "d.test",
            &test("RUN: X=no\nRUN: echo $X | not %S/FileCheck %s"),
        ),
    ]);
    sandbox.write_script("FileCheck", "exit 127");
    sandbox.lit(".").says("Failed: 4");
    sandbox.lit("--builtin FileCheck .").exits(0);
}

#[test]
fn a_script_goes_on_where_the_native_lines_ended() {
    let test = "\
RUN: mkdir -p %t && cd %t
RUN: export V=1
RUN: echo hi > file
RUN: W=%{readfile:%t/file}
RUN: test \"$V $W\" = \"1 $(cat file)\"";
    Sandbox::new(&[EXTERNAL, ("a.test", test)])
        .lit(".")
        .exits(0);
}

#[test]
fn a_daemon_that_holds_the_log_does_not_hold_up_the_next_line() {
    let test = "RUN: sh -c 'sleep 60 & echo $! > %t'\nRUN: sh -c 'kill $(cat %t)'";
    let sandbox = Sandbox::new(&[EXTERNAL, ("a.test", test)]);
    sandbox.lit("--timeout 30 .").exits(0);
}

#[test]
fn what_bash_reads_at_its_start_holds() {
    if !has_python() {
        return;
    }
    let config = PYTHON_CONFIG.replace("ShTest()", "ShTest(True)")
        + "config.environment['BASH_FUNC_cat%%'] = '() { true; }'";
    let sandbox = Sandbox::new(&[("lit.cfg.py", &config), ("a.test", "RUN: cat nothing")]);
    sandbox.lit(".").exits(0);
}

#[test]
fn a_failure_is_a_diff_and_is_repaired_in_every_kind_of_line() {
    for (first, producer) in [
        ("true", "echo one two"),
        ("true", "echo one $(echo two)"),
        ("X=two", "echo one $X"),
    ] {
        let test = format!("RUN: {first}\nRUN: {producer} | FileCheck %s\nCHECK: one too\n");
        let sandbox = Sandbox::new(&[EXTERNAL, ("a.test", &test)]);
        let run = sandbox.lit(".");
        run.says("a.test:2: this RUN line failed").says("a.test:3");
        assert!(
            !run.text.contains("expected string not found"),
            "{}",
            run.text
        );
        sandbox.run("update --hand-written a.test").exits(0);
        assert_eq!(sandbox.read("a.test"), test.replace("too", "two"));
    }
}

#[test]
fn a_file_that_readfile_cannot_read_fails_the_line() {
    let sandbox = Sandbox::new(&[EXTERNAL, ("a.test", "RUN: echo %{readfile:absent}")]);
    sandbox.lit(".").exits(1).says("absent");
}
