//! Small functions of any type, and the machines to price them on.

use std::sync::LazyLock;

use costlit_opt::{Call, Release};

/// Each line of `data/machines.txt`, with the call of opt that it stands for.
pub fn machines() -> &'static [(&'static str, Call)] {
    static MACHINES: LazyLock<Vec<(&str, Call)>> = LazyLock::new(|| {
        let lines = facts(include_str!("../data/machines.txt"));
        lines.map(|line| (line, call(line))).collect()
    });
    &MACHINES
}

fn call(line: &str) -> Call {
    let (number, flags) = line.split_once(' ').unwrap_or((line, ""));
    let printer = match number {
        "14" | "12" => ["-cost-model", "-analyze"],
        _ => ["-passes=print<cost-model>", "-disable-output"],
    };
    let args: Vec<&str> = flags.split_whitespace().chain(printer).collect();
    let release = number.parse().ok().and_then(Release::from_number);
    Call::parse(&args, release).expect("the flags are modelled")
}

fn facts(text: &str) -> impl Iterator<Item = &str> {
    (text.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// One module for each body in `data/instructions.txt`. Some are ill-typed, and will not parse.
pub fn functions_of_type(ty: &str) -> Vec<String> {
    let (shape, element) = match ty.strip_suffix('>').and_then(|ty| ty.rsplit_once(" x ")) {
        Some((shape, element)) => (format!("{shape} x @>"), element),
        None => ("@".to_owned(), ty),
    };
    let of = |element| shape.replace('@', element);
    let one = if shape == "@" {
        "1".to_owned()
    } else {
        format!("splat ({element} 1)")
    };
    let bodies = facts(include_str!("../data/instructions.txt")).flat_map(alternatives);
    let module = |body: String| {
        let body = body.replace("; ", "\n  ");
        format!("define void @f($T %a, $T %b, $E %e, $M %m, $P %ps, ptr %p, i32 %i) {{\n  {body}\n  ret void\n}}\n")
            .replace("$T", ty)
            .replace("$E", element)
            .replace("$M", &of("i1"))
            .replace("$P", &of("ptr"))
            .replace("$B", &of("i8"))
            .replace("$I", &of("i32"))
            .replace("$L", &of("i64"))
            .replace("$H", &of("half"))
            .replace("$D", &of("double"))
            .replace("$1", &one)
    };
    bodies.map(module).collect()
}

/// Writes out `(a|b)` groups that start with `$`.
fn alternatives(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once("$(") else {
        return vec![line.to_owned()];
    };
    let (choices, after) = rest.split_once(')').expect("the group is closed");
    let spell = |choice| alternatives(&format!("{before}{choice}{after}"));
    choices.split('|').flat_map(spell).collect()
}
