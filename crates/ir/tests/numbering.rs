//! The numbers of metadata are the same however the work is shared, on random graphs of nodes.

use costlit_ir::{DataLayout, Module, Printer};
use fastrand::Rng;

use crate::{parse, printed, two_threads};

const NODES: usize = 14;

/// A second thread leaves a tuple to the first if it has a value, or a space that LLVM does not print.
fn definition(random: &mut Rng, number: usize) -> String {
    let operands = (0..random.usize(..3)).map(|_| match random.u8(..8) {
        0 => format!("i32 {}", random.u8(..2)),
        1 => format!("!\"{}\"", random.u8(..2)),
        // It may close a cycle.
        2 => format!("!{}", random.usize(..NODES)),
        _ if number > 0 => format!("!{}", random.usize(..number)),
        _ => "null".to_owned(),
    });
    let operands = Vec::from_iter(operands).join(", ");
    let distinct = if random.u8(..6) == 0 { "distinct " } else { "" };
    let space = if random.u8(..4) == 0 { " " } else { "" };
    format!("!{number} = {distinct}!{{{space}{operands}}}\n")
}

fn function(random: &mut Rng, name: usize) -> String {
    let statement = |_| {
        let [first, second] = [(); 2].map(|()| random.usize(..NODES));
        match random.u8(..4) {
            0 => format!("  call i1 @llvm.type.test(ptr null, metadata !{first}), !a !{second}\n"),
            _ => format!("  fence acquire, !a !{first}, !b !{second}\n"),
        }
    };
    let body = String::from_iter((0..3).map(statement));
    format!("define void @f{name}() {{\n{body}  ret void\n}}\n")
}

fn sources() -> impl Iterator<Item = String> {
    (0..300).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let mut definitions = Vec::from_iter((0..NODES).map(|it| definition(&mut random, it)));
        random.shuffle(&mut definitions);
        let functions = String::from_iter((0..4).map(|name| function(&mut random, name)));
        format!("{functions}!named = !{{!3}}\n{}", definitions.concat())
    })
}

#[test]
fn a_second_thread_merges_the_same_nodes() {
    let pool = two_threads();
    for source in sources() {
        let read = Module::parse_on_threads(source.as_bytes(), Default::default(), &pool, &|_| {});
        assert_eq!(
            printed(&read.unwrap()),
            printed(&parse(&source)),
            "{source}"
        );
    }
}

#[test]
fn an_instruction_prints_the_same_whatever_was_printed_before() {
    let layout = DataLayout::default();
    for source in sources() {
        let module = parse(&source);
        let mut alone = Vec::new();
        for inst in module.definitions().flat_map(|it| it.instructions()) {
            Printer::new(&module, &layout).instruction(inst.id(), &mut alone);
            alone.push(b'\n');
        }
        assert_eq!(
            printed(&module),
            String::from_utf8(alone).unwrap(),
            "{source}"
        );
    }
}

#[test]
fn clones_can_number_any_functions_ahead_in_any_order() {
    let (layout, mut random) = (DataLayout::default(), Rng::with_seed(3));
    for source in sources() {
        let module = parse(&source);
        let mut printers = vec![Printer::new(&module, &layout); 2];
        let mut functions = Vec::from_iter(module.definitions());
        random.shuffle(&mut functions);
        for &function in &functions[..random.usize(..=functions.len())] {
            printers[random.usize(..2)].number_ahead(function);
        }
        let mut shared = Vec::new();
        for inst in module.definitions().flat_map(|it| it.instructions()) {
            printers[random.usize(..2)].instruction(inst.id(), &mut shared);
            shared.push(b'\n');
        }
        assert_eq!(printed(&module).as_bytes(), shared, "{source}");
    }
}

/// Numbering each function by itself would take their count times the size of the tuple.
#[test]
fn many_calls_can_pass_one_large_tuple() {
    const COUNT: usize = 100_000;
    let function = |name| {
        format!(
            "define void @f{name}() {{
               call i1 @llvm.type.test(ptr null, metadata !0)
               call i1 @llvm.type.test(ptr null, metadata !\"no node\")
               ret void
             }}\n"
        )
    };
    let functions = String::from_iter((0..COUNT).map(function));
    let members = String::from_iter((0..COUNT).map(|it| format!("!{{i32 {it}}}, ")));
    let source = format!("{functions}!0 = !{{{members}null}}");
    assert_eq!(
        printed(&parse(&source)).matches("metadata !0").count(),
        COUNT
    );
}

#[test]
fn a_record_numbers_its_nodes_whatever_earlier_records_had() {
    let mut random = Rng::with_seed(1);
    let nodes = 1_500;
    let uses = Vec::from_iter((0..2 * nodes).map(|_| random.usize(1..nodes)));
    let end = "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
        .to_owned()
        + &String::from_iter((1..nodes).map(|number| format!("!{number} = distinct !{{}}\n")));
    let shown = |each_use: fn(&usize) -> String| {
        let body = String::from_iter(uses.iter().map(each_use));
        let asked = String::from_iter((1..nodes).map(|it| format!("fence release, !b !{it}\n")));
        let function = |name| format!("define void @{name}() {{\n{body}{asked}ret void\n}}\n");
        let text = printed(&parse(
            &[function("f"), function("g"), end.clone()].concat(),
        ));
        Vec::from_iter(
            text.lines()
                .filter(|it| it.contains("!b"))
                .map(str::to_owned),
        )
    };
    assert_eq!(
        shown(|node| format!("#dbg_label(!{node}, !{node})\n")),
        shown(|node| format!("fence acquire, !a !{node}\n"))
    );
}
