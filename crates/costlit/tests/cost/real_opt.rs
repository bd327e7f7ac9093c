//! `--opt`, with a script that prints what LLVM 18's `opt` would.

use crate::Shell;

const OPT: &str = r#"#!/bin/sh
test "$1" = --version && exec echo 'Ubuntu LLVM version 18.1.3'
echo "$*" >> calls
cat > input
cat >&2 <<END
Printing analysis 'Cost Model Analysis' for function 'f':
Cost Model: Found an estimated cost of 0 for instruction:   call void @llvm.dbg.value(metadata i8 %a)
Cost Model: Found an estimated cost of 77 for instruction:   %b = add i8 %a, 1
Cost Model: Invalid cost for instruction:   ret void
$MORE
END
"#;
const IR: &str = r#"target triple = "riscv64"
define void @f(i8 %a) "target-cpu"="rocket-rv64" {
  %b = add i8 %a, 1
  ret void
}
"#;

#[test]
fn a_real_opt_gives_the_costs() {
    let shell = Shell::new();
    shell.write("opt", OPT);
    shell.write("f.ll", IR);
    let cost = "chmod +x opt; costlit cost f.ll --opt ./opt";
    shell.expect(
        cost,
        0,
        "LLVM 18 throughput costs for riscv64 (module), from ./opt",
    );
    shell.expect(&format!("{cost} --cpu sifive-x280"), 0, "77 + 1 Invalid  f");
    shell.expect("cat calls", 0, "-cost-kind=throughput -mcpu=sifive-x280\n");
    shell.expect("grep -c '\"target-cpu\"' input", 1, "0");
    shell.expect(&format!("{cost} --explain"), 2, "cannot be used with");
    let unknown_cpu = "export MORE=\"'x' is not a recognized processor\"";
    shell.expect(
        &format!("{unknown_cpu}; {cost}"),
        2,
        "not a recognized processor",
    );
    let loud_name = "export MORE=\"Printing analysis for function 'logWARNING':\"";
    shell.expect(&format!("{loud_name}; {cost}"), 0, "77 + 1 Invalid  f");
    let more_lines = "export MORE='Cost Model: Found an estimated cost of 1 for instruction: x'";
    shell.expect(&format!("{more_lines}; {cost}"), 2, "as other instructions");
}
