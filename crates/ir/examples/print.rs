//! Prints each instruction of a file as LLVM's cost printer does, and the time taken on stderr.
//!
//! Usage: `print 12|14|22 FILE [DATA-LAYOUT]`

use std::error::Error;
use std::io::Write;
use std::time::Instant;

use costlit_ir::{DataLayout, Module, Printer};
use costlit_release::Release;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [release, file, layout @ ..] = &arguments[..] else {
        return Err("usage: print 12|14|22 FILE [DATA-LAYOUT]".into());
    };
    let dialect = match release.as_str() {
        "12" => Release::Llvm12,
        "14" => Release::Llvm14,
        _ => Release::Llvm22,
    };
    let source = std::fs::read(file)?;
    let start = Instant::now();
    let module = Module::parse(&source, dialect).unwrap_or_else(|error| {
        eprintln!("{file}:{error}");
        std::process::exit(1)
    });
    let parsing = start.elapsed();
    let layout = DataLayout::parse(
        layout
            .first()
            .map(String::as_str)
            .or(module.data_layout())
            .unwrap_or(""),
    )?;
    let (mut printer, mut out) = (Printer::new(&module, &layout), Vec::new());
    for inst in module
        .definitions()
        .flat_map(|function| function.instructions())
    {
        printer.instruction(inst.id(), &mut out);
        out.push(b'\n');
    }
    eprintln!(
        "parsed in {parsing:?}, printed in {:?}",
        start.elapsed() - parsing
    );
    Ok(std::io::stdout().write_all(&out)?)
}
