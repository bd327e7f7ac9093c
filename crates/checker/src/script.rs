//! Runs RUN lines as one bash script, and learns what FileCheck was given there.

use std::path::{Path, PathBuf};
use std::{fs, ptr};

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, is_filecheck};
use costlit_shell::cleanup::TempFolder;
use costlit_shell::{
    Job, LineError, Record, Shell, Transcript, for_bash, parse_bash, protect, quote, read_file,
};
use costlit_suite::RunLine;

use crate::external;
use crate::tools::Toolbox;

/// Notes each FileCheck call that fails. `$1` is the program, and `$2` its name as it was written.
const WATCH_CALL: &str = r#"costlit_check() {
  local program=$1 input=/dev/null status
  shift
  case $* in
    *-input-file*) command "$program" "${@:2}" ;;
    *) input=$(umask 077; command -p mktemp "$costlit_notes/XXXXXX") &&
      command -p cat >| "$input" &&
      command "$program" "${@:2}" < "$input" ;;
  esac && return
  status=$?
  printf '%s\0' "$costlit_line" "$status" "$input" "$PWD" "$@" >| "$costlit_notes/call"
  return $status
}
"#;

/// `$1` is the status of the line, and the rest are those of its last pipeline.
const END_IN_FAILURE: &str = r#"costlit_fail() {
  echo "${@:2}" >| "$costlit_notes/statuses"
  exit "$1"
}
"#;

const AFTER_LINE: &str = r#" || costlit_fail $? "${PIPESTATUS[@]}""#;
/// bash ignores `set -e` and `trap ERR` in front of `||`. Under lit they hold in the last line alone.
const AFTER_LAST_LINE: &str = r#"; set -- $? "${PIPESTATUS[@]}"; (($1 == 0)) || costlit_fail "$@""#;

pub(crate) struct Script<'a, 'run> {
    lines: &'a [RunLine],
    toolbox: &'run Toolbox<'run>,
    /// Holds the script, and the notes that it takes.
    folder: TempFolder,
}

impl<'a, 'run> Script<'a, 'run> {
    pub(crate) fn new(
        lines: &'a [RunLine],
        toolbox: &'run Toolbox<'run>,
    ) -> Result<Self, LineError> {
        let folder = TempFolder::new().map_err(|error| LineError::Start("bash".into(), error))?;
        Ok(Self {
            lines,
            toolbox,
            folder,
        })
    }

    /// If FileCheck fails the script, the transcript shows it at the end of a pipeline.
    pub(crate) fn judge(&self, shell: &mut Shell, job: &Job) -> Transcript {
        let function = |name: &str| {
            let program = external::stand_in(name, self.toolbox);
            let program = quote(program.as_deref().unwrap_or(name));
            format!("{name}() {{ costlit_check {program} {name} \"$@\"; }}\n")
        };
        let names = external::plain_words(self.lines).into_iter();
        let watched = names.filter(|it| is_filecheck(it) && self.can_take_notes());
        let functions: String = watched.map(function).collect();
        let mut transcript = self.run(&format!("{WATCH_CALL}{functions}"), shell, job);
        if let [bash] = &mut transcript.commands[..]
            && let Some((input, check)) = self.failed_call().filter(|it| it.1.status == bash.status)
        {
            (bash.stdout, bash.is_piped) = (input, true);
            bash.status = self.status_upstream();
            transcript.commands.push(check);
        }
        transcript
    }

    /// Has each of `calls` only keep its input, for [`Script::input`].
    pub(crate) fn record(&self, calls: &[CheckCall], shell: &mut Shell, job: &Job) -> Transcript {
        let keep = |(index, call): (usize, &CheckCall)| {
            let key = format!("{} {}", call.line, call.args.join(" "));
            let source = call.input_file.as_deref().unwrap_or(Path::new("-"));
            let (key, source) = (quote(&key), source.to_string_lossy());
            format!(
                "  if [[ \"$costlit_line $*\" = {key} && ! -e $costlit_notes/{index} ]]; then\n    \
                 command -p cat -- {} > \"$costlit_notes/{index}\"; return\n  fi\n",
                quote(&source)
            )
        };
        let function = |name: &str| {
            let own = calls
                .iter()
                .enumerate()
                .filter(|(_, it)| it.program == name);
            let program = external::stand_in(name, self.toolbox);
            format!(
                "{name}() {{\n{}  command {} \"$@\"\n}}\n",
                own.map(keep).collect::<String>(),
                quote(program.as_deref().unwrap_or(name))
            )
        };
        let names = external::plain_words(self.lines).into_iter();
        let functions: String = names.filter(|it| is_filecheck(it)).map(function).collect();
        self.run(&functions, shell, job)
    }

    pub(crate) fn input(&self, call_index: usize) -> Option<Vec<u8>> {
        read_file(&self.note(&call_index.to_string())).ok()
    }

    /// The last line that was started.
    pub(crate) fn last_line(&self) -> Option<&'a RunLine> {
        let number = fs::read_to_string(self.note("line")).ok()?;
        let number: usize = number.trim().parse().ok()?;
        self.lines.iter().rfind(|run| run.line == number)
    }

    fn run(&self, definitions: &str, shell: &mut Shell, job: &Job) -> Transcript {
        let bash = external::bash(self.lines, self.toolbox);
        let notes = self.folder.path().to_string_lossy();
        let mut text = format!("costlit_notes={}\n{}\n", quote(&notes), bash.prelude);
        text.extend([END_IN_FAILURE, definitions]);
        if self.toolbox.test.config.pipefail {
            text += "set -o pipefail\n";
        }
        let takes_notes = self.can_take_notes();
        for run in self.lines.iter().filter(|run| !run.text.trim().is_empty()) {
            let (line, command) = (run.line, for_bash(&run.text));
            text += &format!("costlit_line={line}\n");
            if takes_notes {
                text += &format!("echo {line} >| \"$costlit_notes/line\"\n");
            }
            let is_last = self.lines.last().is_some_and(|last| ptr::eq(last, run));
            let ending = if is_last { AFTER_LAST_LINE } else { AFTER_LINE };
            text += &format!("{{ {command}\n}}{ending}\n");
        }
        let path = self.note("script");
        let [program, script] = [&bash.program, &path].map(|it| protect(&it.to_string_lossy()));
        let list = parse_bash(&format!("'{program}' '{script}'")).expect("both words are quoted");
        match fs::write(&path, text) {
            Ok(()) => shell.run(&list, self.toolbox, job),
            Err(error) => LineError::Redirect(path.display().to_string(), error).into(),
        }
    }

    /// Under `ulimit -f`, a note that is too long would kill its writer and fail the test.
    fn can_take_notes(&self) -> bool {
        let limits_files = |run: &RunLine| {
            let args = run.text.split_once("ulimit ").map_or("", |(_, args)| args);
            let mut flags = args.split_whitespace().filter(|it| it.starts_with('-'));
            flags.next().is_some_and(|flag| flag.contains('f'))
        };
        !self.lines.iter().any(limits_files)
    }

    fn note(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The input and the record of the last FileCheck call that failed, if the last line made it.
    fn failed_call(&self) -> Option<(Vec<u8>, Record)> {
        let note = fs::read(self.note("call")).ok()?;
        let fields = note.strip_suffix(b"\0")?.split_str("\0");
        let fields: Vec<String> = fields.map(|it| it.to_str_lossy().into_owned()).collect();
        let [line, status, input, directory, args @ ..] = &fields[..] else {
            return None;
        };
        let mut record = Record::default();
        record.args = args.to_vec().into();
        record.status = status.parse().ok()?;
        record.directory = directory.into();
        let is_last = *line == self.last_line()?.line.to_string();
        Some((read_file(Path::new(input)).ok()?, record)).filter(|_| is_last)
    }

    /// The status of the first command that failed in front of FileCheck, as a record has it.
    fn status_upstream(&self) -> i32 {
        const SIGNALLED: i32 = 128;
        let text = fs::read_to_string(self.note("statuses")).unwrap_or_default();
        let mut statuses = text.split_whitespace().filter_map(|it| it.parse().ok());
        statuses.next_back();
        match statuses.find(|&status| status != 0) {
            Some(status) if status > SIGNALLED => SIGNALLED - status,
            status => status.unwrap_or(0),
        }
    }
}
