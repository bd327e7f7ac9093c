//! `--builtin loader`: a fork does what a new process would, or is not made.

#[expect(dead_code, reason = "it is here to be linted and formatted")]
mod mock_llc;

use std::fmt::Display;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, io, thread};

use crate::faults::{wait_for_end, wait_until};
use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, has_python};

const CONFIG: &str = "path = ['bin']";

static MOCK: LazyLock<Vec<u8>> = LazyLock::new(|| compile(&[]));

fn compile(flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("llc");
    let status = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lit/loader/mock_llc.rs"))
        .args(["--edition=2024", "-Cstrip=symbols", "-o"])
        .arg(&program)
        .args(flags)
        .status();
    assert!(status.unwrap().success());
    fs::read(program).unwrap()
}

fn install(sandbox: &Sandbox, name: &str, program: &[u8]) {
    sandbox.write(name, program);
    sandbox.set_mode(name, 0o755);
}

/// A suite with the mock as its `llc`, and one test with these RUN lines.
fn suite(lines: &[impl Display]) -> Sandbox {
    let test = String::from_iter(lines.iter().map(|line| format!("RUN: {line}\n")));
    let sandbox = Sandbox::new(&[("lit.toml", CONFIG), ("a.test", &test)]);
    install(&sandbox, "bin/llc", &MOCK);
    sandbox
}

fn command(sandbox: &Sandbox, args: &str) -> Command {
    sandbox.write("loads", "");
    // A program that is younger than this might be a test's own.
    thread::sleep(Duration::from_millis(30));
    let mut command = sandbox.command(args);
    command.env("LOADS", sandbox.path("loads"));
    let rules_forks_out = |name: &str| name.starts_with("LD_") || name == "LLVM_PROFILE_FILE";
    for (name, _) in env::vars_os() {
        if rules_forks_out(&name.to_string_lossy()) {
            command.env_remove(name);
        }
    }
    command
}

fn run(sandbox: &Sandbox, args: &str) -> Run {
    command(sandbox, args).output().unwrap().into()
}

fn load_count(sandbox: &Sandbox) -> usize {
    sandbox.read("loads").len()
}

/// The test must pass.
fn fork_count(sandbox: &Sandbox) -> usize {
    fork_count_with_open_files(sandbox, 1024)
}

fn fork_count_with_open_files(sandbox: &Sandbox, most: u64) -> usize {
    let limit = libc::rlimit {
        rlim_cur: most,
        rlim_max: most,
    };
    let mut command = command(sandbox, "lit -j1 --builtin loader --time-tests .");
    // SAFETY: `setrlimit` may be called between fork and exec.
    unsafe {
        command.pre_exec(move || match libc::setrlimit(libc::RLIMIT_NOFILE, &limit) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        })
    };
    let run = Run::from(command.output().unwrap());
    let (_, count) = run.exits(0).text.split_once("loader forked: ").unwrap();
    count.lines().next().unwrap().parse().unwrap()
}

/// The processes that run the suite's `llc`.
fn running(sandbox: &Sandbox) -> Vec<String> {
    let program = sandbox.path("bin/llc").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let found =
        processes.filter(|it| fs::read_link(it.path().join("exe")).is_ok_and(|it| it == program));
    found
        .map(|it| it.file_name().into_string().unwrap())
        .collect()
}

/// Shell text that runs `action` for each of those processes, with its folder in `$it`.
fn for_each_running(action: &str) -> String {
    format!("for it in /proc/[0-9]*; do if [ $it/exe -ef bin/llc ]; then {action}; fi; done")
}

#[test]
fn a_program_is_loaded_twice_however_often_it_runs_and_only_on_request() {
    let sandbox = suite(&["llc exit 0"; 10]);
    for (flags, loads) in [
        ("", 10),
        ("--builtin FileCheck", 10),
        ("--builtin loader", 2),
        ("--builtin all", 2),
        ("--builtin all --real loader", 10),
        ("--builtin all --real all", 10),
        ("--builtin loader --real all", 2),
    ] {
        run(&sandbox, &format!("lit -j1 {flags} .")).exits(0);
        assert_eq!(load_count(&sandbox), loads, "{flags}");
        assert_eq!(running(&sandbox), [""; 0]);
    }
    assert_eq!(fork_count(&sandbox), 9);
}

fn random_line(rng: &mut fastrand::Rng, output: &str) -> String {
    let words = [
        "''",
        "-o",
        "'two words'",
        "é",
        "--version",
        "-mtriple=x86_64",
    ];
    let arguments = match rng.u8(..8) {
        // Around the limits of what a server takes.
        0 => "a ".repeat(rng.usize(254..259)),
        1 => "a".repeat(rng.usize(8189..8195)),
        _ => {
            String::from_iter((0..rng.u8(..5)).map(|_| format!("{} ", rng.choice(words).unwrap())))
        }
    };
    let starts = [
        "",
        "",
        "cd %S/bin && ",
        "cd / && ",
        "echo piped | ",
        "env A=1 ",
        "env -u PWD ",
        "umask 027 && ",
    ];
    let endings = [
        "> OUT 2>&1",
        "< %S/input &> OUT",
        "2>&1 | llc copy > OUT",
        "2> OUT",
    ];
    let ending = rng.choice(endings).unwrap().replace("OUT", output);
    format!(
        "RUN: {}llc {arguments} {ending}\n",
        rng.choice(starts).unwrap()
    )
}

#[test]
fn random_commands_see_what_they_would_in_a_new_process() {
    const TESTS: usize = 60;
    let bash = PYTHON_CONFIG.replace("ShTest()", "ShTest(True)")
        + "import os\nconfig.environment['LOADS'] = os.environ['LOADS']\n\
           config.environment['PATH'] = os.path.abspath('bin') + ':' + os.environ['PATH']";
    let bash = has_python().then_some(("lit.cfg.py", bash.as_str()));
    for (name, config) in [("lit.toml", CONFIG)].into_iter().chain(bash) {
        let sandbox = Sandbox::new(&[(name, config), ("input", "redirected")]);
        install(&sandbox, "bin/llc", &MOCK);
        let mut rng = fastrand::Rng::with_seed(15);
        for index in 0..TESTS {
            let test = random_line(&mut rng, "%s.first") + &random_line(&mut rng, "%s.second");
            sandbox.write(&format!("{index}.test"), test);
        }
        let outputs = |flags: &str| {
            let mut command = command(&sandbox, &format!("lit {flags} ."));
            Run::from(command.env("LIT_PRESERVES_TMP", "1").output().unwrap()).exits(0);
            let names = (0..TESTS)
                .flat_map(|it| ["first", "second"].map(|line| format!("{it}.test.{line}")));
            (
                Vec::from_iter(names.map(|name| sandbox.read(&name))),
                load_count(&sandbox),
            )
        };
        let (plain, plain_loads) = outputs("-j4");
        // With several workers, how many commands are forked depends on their timing.
        let (crowded, _) = outputs("-j4 --builtin loader");
        let (forked, loads) = outputs("-j1 --builtin loader");
        for outputs in [crowded, forked] {
            (plain.iter().zip(&outputs)).for_each(|(plain, forked)| assert_eq!(plain, forked));
        }
        assert!(2 * loads < plain_loads, "{loads} of {plain_loads}");
    }
}

#[test]
fn a_fork_ends_with_its_own_status_or_signal() {
    for (line, message) in [
        ("llc exit 3", "status 3"),
        ("llc signal-main-thread", "crashed: signal 10"),
    ] {
        let sandbox = suite(&["llc exit 0", "llc exit 0", line]);
        let log = |flags| {
            let text = &run(&sandbox, &format!("lit -j1 {flags} ."))
                .exits(1)
                .says(message)
                .text
                .clone();
            text[..text.find("To reproduce").unwrap()].to_owned()
        };
        assert_eq!(log(""), log("--builtin loader"));
        assert_eq!(load_count(&sandbox), 2);
    }
}

#[test]
fn a_timeout_ends_what_a_fork_has_left_and_the_server_goes_on() {
    let sandbox = suite(&["llc exit 0", "llc hang %S/orphan"]);
    sandbox.write_script(
        "is-gone",
        "while [ -e /proc/$(cat orphan)/exe ]; do sleep 0.01; done",
    );
    sandbox.write("b.test", "RUN: ./is-gone\nRUN: llc exit 0");
    run(
        &sandbox,
        "lit -j1 --order lexical --timeout 2 --builtin loader .",
    )
    .gives(&["TIMEOUT a.test", "PASS b.test"]);
    assert_eq!(load_count(&sandbox), 2);
}

#[test]
fn a_load_that_hangs_holds_up_one_test_until_its_timeout() {
    let line = "env AT_LOAD=hang-in-root llc exit 0";
    let sandbox = suite(&[line, line]);
    sandbox.write_script(
        "await-load",
        "until [ $(wc -l < loads) = 2 ]; do sleep 0.01; done",
    );
    sandbox.write_script("is-loading", &(for_each_running("exit 0") + "; false"));
    sandbox.write(
        "b.test",
        format!("RUN: ./await-load\nRUN: {line}\nRUN: ./is-loading"),
    );
    run(
        &sandbox,
        "lit -j2 --order lexical --timeout 3 --builtin loader .",
    )
    .gives(&["TIMEOUT a.test", "PASS b.test"])
    .says("a.test:2: ");
    assert_eq!(running(&sandbox), [""; 0]);
}

#[test]
fn servers_leave_the_descriptors_to_the_tests() {
    let lines = Vec::from_iter((0..60).map(|it| format!("env A={} llc exit 0", it / 2)));
    let sandbox = suite(&lines);
    let counts = [24, 32].map(|most| fork_count_with_open_files(&sandbox, most));
    assert_eq!(counts, [0, 30]);
}

#[test]
fn no_server_outlives_a_run_that_is_killed() {
    for signal in [libc::SIGINT, libc::SIGKILL] {
        let sandbox = suite(&[
            "llc exit 0",
            "llc exit 0",
            "touch ready",
            "sh -c 'while kill -0 $PPID; do sleep 0.01; done'",
        ]);
        let mut child = command(&sandbox, "lit --builtin loader .")
            .env("TMPDIR", sandbox.path(".."))
            .spawn()
            .unwrap();
        wait_until(|| sandbox.path("ready").exists());
        let [server] = running(&sandbox).try_into().unwrap();
        // SAFETY: the call takes plain numbers, and the child has not been reaped.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
        child.wait().unwrap();
        wait_for_end(&server);
    }
}

#[test]
fn a_server_that_is_killed_or_stopped_is_replaced_and_no_command_runs_twice() {
    for (signal, state) in [("KILL", "Z"), ("STOP", "T")] {
        let line = "llc copy < lit.toml >> copies";
        let sandbox = suite(&[line, line, "./signal-server", line, line]);
        let script = for_each_running(&format!(
            "kill -{signal} ${{it#/proc/}}
             until grep -q '^State:.{state}' $it/status; do sleep 0.01; done"
        ));
        sandbox.write_script("signal-server", &script);
        assert_eq!((fork_count(&sandbox), load_count(&sandbox)), (2, 4));
        assert_eq!(sandbox.read("copies"), CONFIG.repeat(4));
    }
}

#[test]
fn a_server_never_bears_the_mark_of_a_test() {
    // That would get it killed along with the test's orphans.
    let sandbox = suite(&["llc exit 0", "llc exit 0", "./show-server"]);
    let script = for_each_running("cat $it/environ") + " > shown";
    sandbox.write_script("show-server", &script);
    assert_eq!(fork_count(&sandbox), 1);
    let shown = sandbox.read("shown");
    assert!(shown.contains("LD_PRELOAD=") && !shown.contains("COSTLIT_JOB"));
}

#[test]
fn constructors_that_a_fork_would_not_repeat_are_run_each_time() {
    for deed in ["thread", "file", "memory", "print"] {
        let line = format!("env AT_LOAD={deed} llc exit 0");
        assert_eq!(fork_count(&suite(&[line.as_str(); 3])), 0, "{deed}");
    }
}

#[test]
fn variables_that_bear_on_loading_rule_a_fork_out() {
    for (variable, forks) in [
        ("LD_LIBRARY_PATH=/a:/b", 2),
        ("LD_LIBRARY_PATH=/a:", 0),
        ("LD_BIND_NOW=1", 0),
        ("LLVM_PROFILE_FILE=a.profraw", 0),
    ] {
        let line = format!("env {variable} llc exit 0");
        assert_eq!(fork_count(&suite(&[line.as_str(); 3])), forks, "{variable}");
    }
}

#[test]
fn a_program_with_a_sanitizer_or_a_profiler_is_not_forked() {
    let name = "__sanitizer_set_report_path";
    let sanitizer = format!("-Clink-arg=-Wl,--defsym={name}=main,--export-dynamic-symbol={name}");
    for flag in [&sanitizer, "-Cinstrument-coverage"] {
        let sandbox = suite(&["llc exit 0"; 3]);
        install(&sandbox, "bin/llc", &compile(&[flag]));
        assert_eq!(fork_count(&sandbox), 0, "{flag}");
    }
}

#[test]
fn only_llvms_programs_are_forked_and_a_script_runs_no_extra_time() {
    for (name, forks) in [("opt-22", 2), ("llvm-mc", 2), ("clang++", 2), ("toyc", 0)] {
        let sandbox = suite(&[format!("{name} exit 0").as_str(); 3]);
        install(&sandbox, &format!("bin/{name}"), &MOCK);
        assert_eq!(fork_count(&sandbox), forks, "{name}");
    }
    let sandbox = suite(&["llc"; 3]);
    sandbox.write_script("bin/llc", "echo >> \"$LOADS\"");
    assert_eq!((fork_count(&sandbox), load_count(&sandbox)), (0, 3));
}

#[test]
fn a_library_that_is_rebuilt_is_loaded_again() {
    let prints = |text| format!("env AT_LOAD=%S/library llc library | grep {text}");
    let (old, new) = (prints("old"), prints("new"));
    let sandbox = suite(&[&old, &old, "echo new > next", "mv next library", &new, &new]);
    sandbox.write("library", "old");
    assert_eq!(fork_count(&sandbox), 2);
}

#[test]
fn a_test_can_write_over_a_program_that_it_has_run() {
    let (copy, start) = ("cp bin/llc opt", "./opt exit 0");
    let sandbox = suite(&[copy, start, start, copy, start]);
    assert_eq!(fork_count(&sandbox), 0);
}

#[test]
fn the_servers_that_were_used_last_are_kept() {
    let lines = (0..40).flat_map(|it| {
        [
            format!("env A={it} llc exit 0"),
            format!("env A={it} llc exit 0"),
            "llc exit 0".into(),
        ]
    });
    let lines = Vec::from_iter(lines.chain(["./count-servers".into()]));
    let sandbox = suite(&lines);
    sandbox.write_script("count-servers", &(for_each_running("echo") + " > servers"));
    assert_eq!(fork_count(&sandbox), 40 + 39);
    assert_eq!(sandbox.read("servers").len(), 32);
}

#[test]
fn commands_that_run_once_push_no_server_out() {
    let others = Vec::from_iter((0..40).map(|it| format!("env A={it} llc exit 0")));
    let usual = ["llc exit 0"; 2];
    let lines = (usual.into_iter().chain(others.iter().map(String::as_str))).chain(usual);
    let sandbox = suite(&Vec::from_iter(lines));
    assert_eq!((fork_count(&sandbox), load_count(&sandbox)), (3, 42));
}

#[test]
fn update_forks_too() {
    let line = "; RUN: llc copy < %s | grep ^value | FileCheck %s\n";
    let sandbox = suite(&[""; 0]);
    sandbox.write(
        "a.test",
        format!("{}; CHECK: value is 1\nvalue is 2\n", line.repeat(5)),
    );
    run(
        &sandbox,
        "update -j1 --hand-written --builtin loader a.test",
    )
    .exits(0);
    assert!(sandbox.read("a.test").contains("CHECK: value is 2"));
    assert_eq!(load_count(&sandbox), 2);
    for tools in ["opt", "all", "loader,opt"] {
        run(
            &sandbox,
            &format!("update --opt bin/llc --builtin {tools} a.test"),
        )
        .exits(2)
        .says("--opt cannot be used with");
    }
}
