//! What `umask` and `ulimit` set.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::Mode;
use rustix::process::{self, Rlimit};

/// A limit that `ulimit` can set.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Resource {
    AddressSpace,
    OpenFiles,
    Stack,
    FileSize,
}

/// What `umask` and `ulimit` have set. Threads share the process's own, so these are applied to
/// each child.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) umask: Option<u32>,
    /// `None` is unlimited.
    pub(crate) resources: Vec<(Resource, Option<u64>)>,
}

impl Limits {
    pub(super) fn is_empty(&self) -> bool {
        self.umask.is_none() && self.resources.is_empty()
    }

    /// Gives a file or folder that the shell itself has just made the mode that `umask` asks for.
    pub(crate) fn mask_new_file(&self, path: &Path) -> io::Result<()> {
        let Some(umask) = self.umask else {
            return Ok(());
        };
        let full = if path.is_dir() { 0o777 } else { 0o666 };
        fs::set_permissions(path, Permissions::from_mode(full & !umask))
    }

    /// For a new process: it makes only async-signal-safe calls, and does not allocate.
    pub(super) fn adopt(&self) -> io::Result<()> {
        if let Some(umask) = self.umask {
            process::umask(Mode::from_bits_truncate(umask as _));
        }
        for &(resource, value) in &self.resources {
            let resource = match resource {
                Resource::AddressSpace => process::Resource::As,
                Resource::OpenFiles => process::Resource::Nofile,
                Resource::Stack => process::Resource::Stack,
                Resource::FileSize => process::Resource::Fsize,
            };
            process::setrlimit(
                resource,
                Rlimit {
                    current: value,
                    maximum: value,
                },
            )?;
        }
        Ok(())
    }
}
