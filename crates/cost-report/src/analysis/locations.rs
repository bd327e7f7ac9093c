//! Reads from debug info where each instruction was written, and where it was inlined.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use costlit_ir::{Inst, Metadata, MetadataId};
use rustc_hash::FxHashMap;

use crate::report::Source;
use crate::source_text::SourceFile;

/// Malformed IR can make a chain of calls a cycle.
const DEEPEST_INLINING: usize = 1000;
/// Where compilers keep their own libraries and the system's.
const LIBRARY_FOLDERS: [&str; 5] = [
    "/rustc/",
    "/include/c++/",
    "/usr/include/",
    "/lib/clang/",
    "/MSVC/",
];

/// The locations of one module.
#[derive(Default)]
pub(super) struct Locations {
    known: FxHashMap<MetadataId, Frames>,
    pub(super) files: BTreeMap<Arc<str>, SourceFile>,
}

/// What matters of a chain of inlined calls.
#[derive(Clone, Default)]
struct Frames {
    innermost: Option<Source>,
    /// The innermost that is not in a library, unless that is the outermost.
    own: Option<Source>,
    outermost: Option<Source>,
}

impl Locations {
    /// The instruction's line in its function and, if it was inlined there, its own line.
    pub(super) fn of(&mut self, inst: Inst) -> (Option<Source>, Option<Source>) {
        let chain = std::iter::successors(inst.attachment("dbg"), |node| node.inlined_at());
        let (mut unknown, mut frames) = (Vec::new(), None);
        for node in chain.take(DEEPEST_INLINING) {
            frames = self.known.get(&node.id()).cloned();
            if frames.is_some() {
                break;
            }
            unknown.push(node);
        }
        for node in unknown.into_iter().rev() {
            let source = self.source(node);
            let inner = match frames {
                None => Frames {
                    outermost: source,
                    ..Frames::default()
                },
                Some(caller) => Frames {
                    own: source
                        .clone()
                        .filter(|source| is_own(&self.files[&source.file]))
                        .or(caller.own),
                    innermost: source.or(caller.innermost),
                    outermost: caller.outermost,
                },
            };
            self.known.insert(node.id(), inner.clone());
            frames = Some(inner);
        }
        let frames = frames.unwrap_or_default();
        let inlined = frames.own.or(frames.innermost);
        let inlined = inlined.filter(|inlined| Some(inlined) != frames.outermost.as_ref());
        (frames.outermost, inlined)
    }

    fn source(&mut self, node: Metadata) -> Option<Source> {
        // Line 0 marks code that the compiler made up.
        let location = node.location().filter(|location| location.line > 0)?;
        if let Some((name, _)) = self.files.get_key_value(location.file.as_str()) {
            return Some(Source::at(Arc::clone(name), location.line));
        }
        let name = Arc::from(location.file.as_str());
        let file = SourceFile {
            name: location.file,
            directory: location.directory,
            md5: node.source_md5(),
        };
        self.files.insert(Arc::clone(&name), file);
        Some(Source::at(name, location.line))
    }
}

fn is_own(file: &SourceFile) -> bool {
    let path = Path::new(&file.directory).join(&file.name);
    let path = path.to_string_lossy().replace('\\', "/");
    !LIBRARY_FOLDERS.iter().any(|folder| path.contains(folder))
}
