//! Judges a program by its file, and a loaded one by what `/proc` tells.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bstr::ByteSlice;
use object::elf::{FileHeader64, PT_INTERP};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{LittleEndian, ReadCache};

/// The files that a server was loaded from, as they were then.
pub(super) struct Image(Vec<(PathBuf, Stamp)>);

/// Changes when a file is written or replaced.
#[derive(PartialEq, Eq)]
struct Stamp {
    device: u64,
    inode: u64,
    changed: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        let since_epoch = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
        Some(Self {
            device: file.dev(),
            inode: file.ino(),
            changed: SystemTime::UNIX_EPOCH + since_epoch,
        })
    }
}

impl Image {
    /// `None` if the constructors have made something that a fork would lose or share: a thread,
    /// an open file or shared memory.
    pub(super) fn of(server: u32, program: &Path) -> Option<Self> {
        let process = PathBuf::from(format!("/proc/{server}"));
        let thread_count = fs::read_dir(process.join("task")).ok()?.count();
        (thread_count == 1 && has_only_inherited_files(&process)?).then_some(())?;

        let maps = fs::read(process.join("maps")).ok()?;
        let mut files = BTreeSet::from([program]);
        for mapping in maps.lines() {
            if let [_, b'w', _, b's'] = mapping.split_str(" ").nth(1)? {
                return None;
            }
            let path = mapping.find_byte(b'/').map(|start| &mapping[start..]);
            let path = path.filter(|path| !path.starts_with(b"/memfd:"));
            files.extend(path.map(|path| Path::new(OsStr::from_bytes(path))));
        }
        let stamped = |path: &Path| Some((path.to_owned(), Stamp::of(path)?));
        files
            .into_iter()
            .map(stamped)
            .collect::<Option<_>>()
            .map(Self)
    }

    /// Whether nothing has been rebuilt since.
    pub(super) fn is_current(&self) -> bool {
        (self.0.iter()).all(|(path, stamp)| Stamp::of(path).as_ref() == Some(stamp))
    }
}

fn has_only_inherited_files(process: &Path) -> Option<bool> {
    for entry in fs::read_dir(process.join("fd")).ok()? {
        let entry = entry.ok()?;
        let number = entry.file_name();
        let is_stream = matches!(number.to_str()?, "0" | "1" | "2");
        let ours = fs::read_link(Path::new("/proc/self/fd").join(number));
        if !is_stream && fs::read_link(entry.path()).ok() != ours.ok() {
            return Some(false);
        }
    }
    Some(true)
}

pub(super) fn is_older_than(program: &Path, time: SystemTime) -> bool {
    Stamp::of(program).is_some_and(|stamp| stamp.changed < time)
}

/// Signs of a profiler and of a sanitizer, which note the process before `main`.
const SECTIONS_OF_RUNTIMES: [&[u8]; 2] = [b"__llvm_prf_cnts", b".preinit_array"];

/// Nothing can be preloaded into a static program, and a script would serve its interpreter.
pub(super) fn can_be_forked(program: &Path) -> bool {
    let judge = || {
        let file = ReadCache::new(File::open(program).ok()?);
        let header = FileHeader64::<LittleEndian>::parse(&file).ok()?;
        let mut segments = header.program_headers(LittleEndian, &file).ok()?.iter();
        let is_dynamic = segments.any(|segment| segment.p_type(LittleEndian) == PT_INTERP);
        let sections = header.sections(LittleEndian, &file).ok()?;
        let has = |name| sections.section_by_name(LittleEndian, name).is_some();
        Some(is_dynamic && !SECTIONS_OF_RUNTIMES.into_iter().any(has))
    };
    judge().unwrap_or(false)
}
