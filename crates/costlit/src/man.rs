//! `costlit man`: a man page for each command, made from its flags.

use std::path::Path;
use std::{fs, io};

use clap::Command;
use costlit_check_engine::syntax::HELP_TEXT;

/// These read their flags as LLVM does, so clap knows only the names, and their help says the rest.
const OWN_HELP: [(&str, &str); 2] = [("filecheck", HELP_TEXT), ("opt", crate::opt::USAGE)];

pub(crate) fn write_pages(command: Command, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    clap_mangen::generate_to(command.clone(), folder)?;
    for (name, help) in OWN_HELP {
        let about = command.find_subcommand(name).and_then(Command::get_about);
        let page = page_from_help(name, &about.cloned().unwrap_or_default().to_string(), help);
        fs::write(folder.join(format!("costlit-{name}.1")), page)?;
    }
    Ok(())
}

fn page_from_help(name: &str, about: &str, help: &str) -> String {
    let as_text = |line: &str| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-"));
    let help: String = help.lines().map(as_text).collect();
    format!(
        ".TH costlit-{name} 1\n.SH NAME\ncostlit\\-{name} \\- {about}\n.SH DESCRIPTION\n.nf\n{help}.fi\n"
    )
}
