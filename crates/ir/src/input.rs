//! What kind of file the bytes are, and where in it the IR is.

use object::{FileKind, Object, ObjectSection};
use rayon::ThreadPool;

use crate::build::Builder;
use crate::{Dialect, ParseError, bitcode, limits, parse};

/// Apple's targets put a header of 32-bit words before bitcode.
const WRAPPER_MAGIC: &[u8] = b"\xde\xc0\x17\x0b";
/// Where `-ffat-lto-objects` puts bitcode, then `-fembed-bitcode` and rustc, then both in Mach-O.
const BITCODE_SECTIONS: [&str; 3] = [".llvm.lto", ".llvmbc", "__bitcode"];

/// Binary files that may be mistaken for IR, by how they start.
const OTHER_FORMATS: [(&[u8], &str); 16] = [
    (b"!<arch>\n", "an archive: take its objects out with 'ar x'"),
    (
        b"!<thin>\n",
        "a thin archive: name the objects that it lists",
    ),
    (
        b"\xca\xfe\xba\xbe",
        "a universal binary: take one architecture out with lipo",
    ),
    (b"\0asm", "a WebAssembly module"),
    (b"MZ", "a Windows program"),
    (b"CPCH", "a precompiled header or module of clang"),
    (b"RMRK", "a file of optimization remarks"),
    (b"ML\xefR", "MLIR bytecode"),
    (b"\x03\x02\x23\x07", "a SPIR-V module"),
    (b"rust\0\0\0", "the metadata of a Rust crate"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"BZh", "compressed with bzip2"),
    (b"PK\x03\x04", "a zip archive"),
    (b"%PDF-1.", "a PDF document"),
];

/// See [`Module::parse_on_threads`](crate::Module::parse_on_threads).
#[derive(Clone, Copy)]
pub(crate) struct Helpers<'a> {
    pub(crate) pool: &'a ThreadPool,
    pub(crate) on_triple: &'a dyn Fn(&str),
}

pub(crate) fn read(
    bytes: &[u8],
    dialect: Dialect,
    helpers: Option<Helpers>,
) -> Result<Builder, ParseError> {
    match find_bitcode(bytes).map_err(ParseError::of_file)? {
        Some(bitcode) => bitcode::module(bitcode, dialect, helpers).map_err(ParseError::of_file),
        None => parse::module(bytes, dialect, helpers).map_err(|error| {
            // A comment may hold any byte, so only a file that is no IR counts as binary.
            match costlit_text::refuse_utf16(bytes) {
                Err(cause) => ParseError::of_file(cause.to_string()),
                _ if is_binary(bytes, &error) => ParseError::of_file(
                    "this is a binary file, and neither bitcode nor an object that holds some"
                        .to_owned(),
                ),
                _ => error,
            }
        }),
    }
}

/// `None` for what may be text.
fn find_bitcode(bytes: &[u8]) -> Result<Option<&[u8]>, String> {
    if bytes.len() > limits::SOURCE_BYTES {
        return Err(format!(
            "the file has more than {} bytes, which is the limit",
            limits::SOURCE_BYTES
        ));
    }
    if let Some((_, what)) = OTHER_FORMATS
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
    {
        return Err(format!("this file is no LLVM IR; it is {what}"));
    }
    let format = match FileKind::parse(bytes) {
        Ok(FileKind::Elf32 | FileKind::Elf64) => "ELF",
        Ok(FileKind::MachO32 | FileKind::MachO64) => "Mach-O",
        Ok(FileKind::Coff | FileKind::CoffBig) => "COFF",
        _ => return unwrapped(bytes),
    };
    let object = object::File::parse(bytes)
        .map_err(|error| format!("this {format} file is cut short or damaged: {error}"))?;
    let section = BITCODE_SECTIONS
        .iter()
        .find_map(|name| object.section_by_name(name));
    let contents = section.map(|section| section.data()).transpose();
    let contents =
        contents.map_err(|error| format!("this {format} file is cut short or damaged: {error}"))?;
    match unwrapped(contents.unwrap_or_default())? {
        None => Err(format!(
            "this {format} file holds no LLVM bitcode: compile with clang's -flto or -fembed-bitcode, or rustc's --emit=llvm-bc"
        )),
        found => Ok(found),
    }
}

fn unwrapped(bytes: &[u8]) -> Result<Option<&[u8]>, String> {
    if !bytes.starts_with(WRAPPER_MAGIC) {
        return Ok(bytes.starts_with(bitcode::MAGIC).then_some(bytes));
    }
    let word =
        |index: usize| Some(u32::from_le_bytes(*bytes.get(4 * index..)?.first_chunk()?) as usize);
    let inside = word(2)
        .zip(word(3))
        .and_then(|(start, length)| bytes.get(start..)?.get(..length));
    match inside {
        Some(inside) if inside.starts_with(bitcode::MAGIC) => Ok(Some(inside)),
        Some(_) => Err("the file is damaged: its wrapper holds no bitcode".to_owned()),
        None => Err("the file is cut short: its wrapper promises more bitcode".to_owned()),
    }
}

/// Whether the line with the error has control characters, or the start of the file has a zero.
fn is_binary(bytes: &[u8], error: &ParseError) -> bool {
    const START: usize = 64;
    let is_control = |byte: u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    error.source_line.bytes().any(is_control) || bytes.iter().take(START).any(|&byte| byte == 0)
}
