//! Whatever a tool prints, an update ends well, and what it writes holds.

use crate::sandbox::Sandbox;

const TESTS_OF_EACH_KIND: usize = 12;

/// A test's suffix and comment mark, its tool and flags, its code, and what the tool prints.
const KINDS: [[&str; 5]; 6] = [
    [
        "ll",
        ";",
        "llc -mtriple=x86_64",
        "define void @f() {\n  ret void\n}\n",
        "\t.globl f # -- Begin function f\nf: # @f\n# %bb.0:\n\tmovq 8(%rsp), %xmm0 # xmm0 = mem[0]\n\n\tretq\n.Lfunc_end0:\n",
    ],
    [
        "mir",
        "#",
        "llc -run-pass=x",
        "---\nname: f\nbody: |\n  bb.0:\n    RET\n...\n",
        "---\nname: f\nbody: |\n  bb.0:\n    liveins: $x\n  \n    %0:_, dead %1:_ = G_ADD %0\n  bb.1:\n    RET %1\n...\n",
    ],
    [
        "txt",
        "#",
        "llvm-mc",
        "0x01,0x02\n\n.set a\n0x03\n",
        "a:LINE:1: warning: invalid instruction encoding\n0x01\n^\n\t.set a\n\tadd ; encoding: [0x02]\n ; fixup\n\tsub ; encoding: [0x03]\n",
    ],
    [
        "s",
        "#",
        "llvm-mca",
        "nop\n",
        "[0] Code Region\n\nCycles: 1\nuOps: 2\n\n\nResources:\n[0] - ALU\n",
    ],
    [
        "mlir",
        "//",
        "my-opt",
        "func.func @f() {\n}\n// -----\nfunc.func @g()\n",
        "#m = map\nmodule {\n  func.func @f(%a: i1) {\n  ^bb0(%b):\n    %0:2 = \"x.y\"(%a, #m) [[1]]\n  }\n}\n// -----\nfunc.func @g()\n",
    ],
    [
        "c",
        "//",
        "tool",
        "int a;\n",
        "/a/b.c:1:2: {{x}} [[y]] 0x7ffd12345678\n\n  RUN: A-NEXT: END.\n",
    ],
];

/// Prints the file that it is given last, with the number of the line that holds the first bytes.
const TOOL: &str =
    r#"for last; do :; done; LC_ALL=C sed "s/LINE/$(grep -an ^0x01 | cut -d: -f1)/" "$last""#;

fn damaged(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..12));
        let source = random.usize(..text.len());
        let replacement = match random.u8(..3) {
            0 => &text.as_bytes()[source..text.len().min(source + 20)],
            1 => random
                .choice([&b"\n"[..], b"\xff", b"\t", b"[[", b"{{", b"\r", b"%"])
                .unwrap(),
            _ => b"",
        };
        bytes.splice(start..end, replacement.iter().copied());
    }
    bytes
}

#[test]
fn damaged_output_is_checked_or_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let suite = Sandbox::new(&[(
        "lit.toml",
        "suffixes = ['.ll', '.mir', '.txt', '.s', '.mlir', '.c']",
    )]);
    let mut names = Vec::new();
    for [suffix, mark, command, code, output] in KINDS {
        suite.write_script(command.split(' ').next().unwrap(), TOOL);
        for number in 0..TESTS_OF_EACH_KIND {
            let name = format!("t{number}.{suffix}");
            let run = |prefix| {
                suite.write(&format!("{name}.{prefix}"), damaged(output, &mut random));
                format!(
                    "{mark} RUN: %S/{command} %S/{name}.{prefix} < %s | FileCheck %s --check-prefixes=ALL,{prefix}\n"
                )
            };
            suite.write(&name, ["A", "B"].map(run).concat() + code);
            names.push(name);
        }
    }
    let update = suite.run(&format!("update {}", names.join(" ")));
    assert!(!update.text.contains("panicked"), "{}", update.text);
    let updated: Vec<&str> = update
        .text
        .lines()
        .filter_map(|line| line.strip_prefix("updated "))
        .collect();
    assert!(updated.len() > names.len() * 3 / 4, "{}", update.text);
    suite.lit(&updated.join(" ")).exits(0);
    suite
        .run(&format!("update --check {}", updated.join(" ")))
        .exits(0);
}
