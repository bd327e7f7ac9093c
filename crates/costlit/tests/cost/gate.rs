//! No way of naming files or functions gets a dearer function past a budget.

use crate::Shell;

/// Functions that cost so much each.
fn module(functions: &[(&str, usize)]) -> String {
    let function = |&(name, cost): &(&str, usize)| {
        let body = "add i32 %a, 1\n".repeat(cost);
        format!("define void @{name}(i32 %a) {{\n{body}ret void\n}}\n")
    };
    "target triple = \"x86_64\"\n".to_owned() + &functions.iter().map(function).collect::<String>()
}

/// Two files with a function of one name, whose costs were swapped after `costs.json` was saved.
fn swapped() -> Shell {
    let shell = Shell::new();
    shell.run("mkdir -p src/x src/y");
    let write = |x, y| {
        shell.write("src/x/m.ll", &module(&[("helper", x)]));
        shell.write("src/y/m.ll", &module(&[("helper", y)]));
    };
    write(1, 10);
    shell.expect(
        "cp -r src old; costlit cost src --save-baseline costs.json",
        0,
        "helper",
    );
    write(10, 1);
    shell
}

#[test]
fn any_spelling_of_a_path_is_the_same_file() {
    let shell = swapped();
    for line in [
        "costlit cost ./src/x/m.ll src//y/../y/m.ll --baseline costs.json",
        "costlit cost \"$PWD/src\" --baseline costs.json",
        "cd src/x; costlit cost m.ll --baseline ../../costs.json",
        "ln -s src/x link; costlit cost link/m.ll --baseline costs.json",
        "cp -r src moved; costlit cost moved --baseline costs.json",
    ] {
        shell.expect(line, 1, "1 -> 10 (+9)");
    }
    shell.expect("costlit cost src --compare old", 0, "dearer, in src/x/m.ll");
    shell.expect(
        "mkdir none; costlit cost none",
        2,
        "none has no .ll or .bc files",
    );
}

#[test]
fn saving_some_functions_keeps_the_others() {
    let shell = Shell::new();
    shell.write("a.ll", &module(&[("f", 1), ("f2", 1)]));
    shell.write("b.ll", &module(&[("f", 1), ("g", 1)]));
    shell.expect("costlit cost a.ll b.ll --save-baseline costs.json", 0, "f2");
    shell.write("a.ll", &module(&[("f", 5), ("f2", 5)]));
    shell.expect(
        "costlit cost a.ll -f f --save-baseline costs.json",
        0,
        "5  f",
    );
    let check = "costlit cost a.ll b.ll --baseline costs.json";
    shell.expect(check, 1, "1 dearer, 3 unchanged");
    let other_column = "costlit cost a.ll -f f --cpu haswell --save-baseline costs.json";
    shell.expect(other_column, 2, "needs every column that is saved");
    shell.expect(
        "costlit cost a.ll --save-baseline costs.json",
        0,
        "saving dropped the budgets of b.ll",
    );
    shell.expect(check, 0, "2 added");
    shell.expect(&format!("{check} --max-added 1"), 1, "2 functions added");
    shell.expect(&format!("{check} --total-tolerance 10%"), 1, "10 -> 12");
}
