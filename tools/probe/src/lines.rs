//! Merges the rows of single keys into lines that name sets, so that one fact stands once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use costlit_cost_tables::{Cell, Key, Op, Scope, Ty};

use crate::conditions::Row;

/// A type, and the source of a conversion.
pub(crate) type Types = (Ty, Option<Ty>);

/// A condition and its cells.
type Answer = (String, [Cell; 4]);

/// An operation in one of its classes.
type Use = (Op, &'static str);

/// So many types keep a line readable.
const MOST_TYPES: usize = 6;

/// One row of a file: it prices every combination of its operations, classes and types.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) scope: Scope,
    pub(crate) ops: Vec<Op>,
    pub(crate) classes: Vec<&'static str>,
    pub(crate) types: Vec<Types>,
    pub(crate) when: String,
    pub(crate) cells: [Cell; 4],
}

/// Lines that give each key the same rows, in the same order. `features` names the terms' bits.
pub(crate) fn merged(rows: &[(Key<'static>, Row)], features: &[String]) -> Vec<Line> {
    let mut by_key: BTreeMap<(Scope, Types, Use), Vec<Answer>> = BTreeMap::new();
    for (key, row) in rows {
        let place = (key.scope, (key.ty, key.from), (key.op, key.class));
        by_key
            .entry(place)
            .or_default()
            .push((condition(row, features), row.cells));
    }
    let mut alike: BTreeMap<(Scope, Types, Vec<Answer>), Vec<Use>> = BTreeMap::new();
    for ((scope, types, usage), answers) in by_key {
        alike
            .entry((scope, types, answers))
            .or_default()
            .push(usage);
    }
    let mut blocks: BTreeMap<_, BTreeMap<Types, VecDeque<Answer>>> = BTreeMap::new();
    for ((scope, types, answers), uses) in alike {
        for (ops, classes) in products(&uses) {
            let block = blocks
                .entry((scope, ops[0], classes, Reverse(ops.len()), ops))
                .or_default();
            block.insert(types, answers.clone().into());
        }
    }
    let mut lines = Vec::new();
    for ((scope, _, classes, _, ops), mut queues) in blocks {
        while let Some((types, (when, cells))) = take_next(&mut queues) {
            lines.extend(types.chunks(MOST_TYPES).map(|types| Line {
                scope,
                ops: ops.clone(),
                classes: classes.clone(),
                types: types.to_vec(),
                when: when.clone(),
                cells,
            }));
        }
    }
    lines
}

/// Splits uses into sets of operations that have the same classes.
fn products(uses: &[Use]) -> impl Iterator<Item = (Vec<Op>, Vec<&'static str>)> {
    let mut by_classes: BTreeMap<Vec<&str>, Vec<Op>> = BTreeMap::new();
    for of_op in uses.chunk_by(|a, b| a.0 == b.0) {
        let classes = of_op.iter().map(|&(_, class)| class).collect();
        by_classes.entry(classes).or_default().push(of_op[0].0);
    }
    by_classes.into_iter().map(|(classes, ops)| (ops, classes))
}

/// Takes one answer from the front of every queue that starts with it. It is the one that the
/// fewest other queues have further back, since those will need a line of their own for it.
fn take_next(queues: &mut BTreeMap<Types, VecDeque<Answer>>) -> Option<(Vec<Types>, Answer)> {
    let waiting = |answer: &&Answer| {
        let is_further_back =
            |queue: &&VecDeque<Answer>| queue.iter().skip(1).any(|later| later == *answer);
        queues.values().filter(is_further_back).count()
    };
    let answer = queues
        .values()
        .filter_map(VecDeque::front)
        .min_by_key(waiting)?
        .clone();
    let served = queues
        .iter_mut()
        .filter_map(|(&types, queue)| queue.pop_front_if(|front| *front == answer).map(|_| types));
    Some((served.collect(), answer))
}

fn condition(row: &Row, features: &[String]) -> String {
    if row.when.is_empty() {
        return "*".to_owned();
    }
    let terms = row.when.iter().map(|term| {
        let sign = if term.present { "" } else { "!" };
        format!("{sign}{}", features[term.feature])
    });
    Vec::from_iter(terms).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::conditions::Term;
    use crate::render::rows_file;

    fn file(old: &str) -> String {
        let row = |op, ty, is_special: bool, cost| {
            let key = Key {
                scope: Scope::Legal,
                op,
                class: "",
                ty,
                from: None,
            };
            let when = Vec::from_iter(is_special.then_some(Term {
                feature: 0,
                present: true,
            }));
            (
                key,
                Row {
                    when,
                    cells: [Cell::Each(cost); 4],
                },
            )
        };
        let rows = [Op::Add, Op::Sub].map(|op| {
            [
                row(op, Ty::I8, false, 2),
                row(op, Ty::I16, true, 1),
                row(op, Ty::I16, false, 2),
            ]
        });
        let text = rows_file(
            22,
            "x86",
            &merged(rows.as_flattened(), &["avx".to_owned()]),
            old,
        );
        let lines = text.lines().skip_while(|line| !line.is_empty());
        Vec::from_iter(lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")))
            .join("\n")
    }

    #[test]
    fn equal_rows_share_a_line_and_keep_their_order() {
        assert_eq!(
            file(""),
            "\nlegal add,sub - i16 avx 1\nlegal add,sub - i8,i16 * 2"
        );
    }

    #[test]
    fn a_comment_follows_its_row_and_is_never_lost() {
        let old = "target x86\n# Slow.\nlegal sub - i16 * 3\nlegal mul - i8 * 9 # Gone.\n";
        assert_eq!(
            file(old),
            "\nlegal add,sub - i16 avx 1\n# Slow.\nlegal add,sub - i8,i16 * 2\n\n# Gone."
        );
    }
}
