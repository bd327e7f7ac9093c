//! Seeded random programs.

use fastrand::Rng;

/// The successors of each block. Nothing leads to the entry, and some cycles are irreducible.
pub(crate) fn graph(rng: &mut Rng) -> Vec<Vec<usize>> {
    let count = rng.usize(2..14);
    let mut successors = |block: usize| {
        let fan_out = [0, 1, 1, 2, 2, 2, 2, 3][rng.usize(usize::from(block == 0)..8)];
        let target = |edge| match edge {
            0 if block + 1 < count && rng.u8(..4) > 0 => block + 1,
            _ => rng.usize(1..count),
        };
        (0..fan_out).map(target).collect()
    };
    (0..count).map(&mut successors).collect()
}

/// A function with this graph, in whose blocks `body` writes.
pub(crate) fn function(
    name: &str,
    graph: &[Vec<usize>],
    mut body: impl FnMut(usize) -> String,
) -> String {
    let block = |(block, successors): (usize, &Vec<usize>)| {
        let end = match successors[..] {
            [] => "ret void".to_owned(),
            [next] => format!("br label %b{next}"),
            [yes, no] => format!("br i1 %c, label %b{yes}, label %b{no}"),
            [first, second, third, ..] => format!(
                "switch i32 %n, label %b{first} [ i32 0, label %b{second} i32 1, label %b{third} ]"
            ),
        };
        format!("b{block}:\n{}  {end}\n", body(block))
    };
    let blocks: String = graph.iter().enumerate().map(block).collect();
    format!("define void @{name}(ptr %p, i1 %c, i32 %n) {{\n{blocks}}}\n")
}

pub(crate) fn module(rng: &mut Rng, has_scalable_vectors: bool) -> String {
    let mut define = |index| {
        function(&format!("f{index}"), &graph(rng), |block| {
            let chain = |index| chain(rng, &format!("v{block}.{index}"), has_scalable_vectors);
            (0..block % 3).map(chain).collect()
        })
    };
    (0..3).map(&mut define).collect()
}

/// A load, an operation on it and a store, so that neighbours come into play.
fn chain(rng: &mut Rng, name: &str, has_scalable_vectors: bool) -> String {
    let shapes = [
        "",
        "",
        "2 x ",
        "3 x ",
        "4 x ",
        "8 x ",
        "16 x ",
        "32 x ",
        "vscale x 1 x ",
        "vscale x 4 x ",
    ];
    let shape = shapes[rng.usize(..if has_scalable_vectors { 10 } else { 8 })];
    let of = |scalar: &str| {
        if shape.is_empty() {
            scalar.to_owned()
        } else {
            format!("<{shape}{scalar}>")
        }
    };
    let is_vector = !shape.is_empty();
    let choice = rng.usize(..if is_vector { 11 } else { 8 });
    let mut pick = |words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap();
    let (scalar, float) = (pick("i8 i16 i32 i64"), of(pick("half float double")));
    let (int, wide) = (of(scalar), of(if scalar == "i64" { "i128" } else { "i64" }));
    let operator = pick("add mul sdiv urem shl ashr xor");
    let constant = if is_vector {
        format!("splat ({scalar} {})", pick("4 7"))
    } else {
        "7".to_owned()
    };
    let x = format!("%{name}.in");
    let (from, to, operation) = match choice {
        0 => (&int, int.clone(), format!("{operator} {int} {x}, {x}")),
        1 => (
            &int,
            int.clone(),
            format!("{operator} {int} {x}, {constant}"),
        ),
        2 => (
            &float,
            float.clone(),
            format!("{} {float} {x}, {x}", pick("fadd fmul fdiv frem")),
        ),
        3 => (
            &int,
            wide.clone(),
            format!("{} {int} {x} to {wide}", pick("sext zext")),
        ),
        4 => (
            &int,
            float.clone(),
            format!("{} {int} {x} to {float}", pick("sitofp uitofp")),
        ),
        5 => (&wide, int.clone(), format!("trunc {wide} {x} to {int}")),
        6 => (
            &int,
            int.clone(),
            format!(
                "call {int} @llvm.{}({int} {x}, {int} {x})",
                pick("smax umin sadd.sat usub.sat")
            ),
        ),
        7 => (
            &int,
            int.clone(),
            format!("call {int} @llvm.{}({int} {x})", pick("ctpop bitreverse")),
        ),
        8 => (
            &int,
            scalar.to_owned(),
            format!(
                "call {scalar} @llvm.vector.reduce.{}({int} {x})",
                pick("add mul umax or")
            ),
        ),
        9 => (
            &int,
            scalar.to_owned(),
            format!("extractelement {int} {x}, i32 {}", pick("0 1 %n")),
        ),
        _ => (
            &int,
            int.clone(),
            format!(
                "shufflevector {int} {x}, {int} poison, {} zeroinitializer",
                of("i32")
            ),
        ),
    };
    format!("  {x} = load {from}, ptr %p\n  %{name} = {operation}\n  store {to} %{name}, ptr %p\n")
}
