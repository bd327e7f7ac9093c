//! One instruction in its function, with opt's costs, on one line:
//!
//! ```text
//! (v4i8 %a) optsize | %b = zext v4i8 %a to v4i32 => 2 1 1 1 | %c = add v4i32 %b, %b
//! ```

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use anyhow::{Context, Error, Result, anyhow};
use costlit_cost_model::Price;
use regex::Regex;

const BETWEEN_LINES: &str = " | ";
const WORD_ENDS: [char; 9] = [' ', ',', '(', ')', '[', ']', '{', '}', '*'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The result type unless it is `void`, the parameters and the attributes.
    pub signature: String,
    /// Instructions and labels.
    pub body: Vec<String>,
    /// The line of the body that has the costs.
    pub subject: usize,
    pub costs: [Price; 4],
}

impl Witness {
    /// Takes a function as IR: a `define` line, a line for each instruction or label, and `}`.
    /// `index` counts its instructions. The costs are left for opt to give.
    pub fn of_function(ir: &str, index: usize) -> Option<Self> {
        let mut lines = ir.lines().map(str::trim);
        let header = lines.next()?.strip_prefix("define ")?.strip_suffix('{')?;
        let (result, rest) = header.split_once('@')?;
        let signature = format!(
            "{}{}",
            result.trim_start_matches("void "),
            rest[rest.find('(')?..].trim_end()
        );
        let mut body: Vec<String> = lines
            .take_while(|&line| line != "}")
            .map(str::to_owned)
            .collect();
        let subject = (0..body.len())
            .filter(|&line| !is_label(&body[line]))
            .nth(index)?;
        if subject + 1 < body.len() {
            body.pop_if(|last| last == "ret void");
        }
        Some(Self {
            signature,
            body,
            subject,
            costs: [Price::Unknown; 4],
        })
    }

    pub(crate) fn function(&self, name: &str) -> String {
        let start = self.signature.find('(').unwrap_or(0);
        let (result, rest) = self.signature.split_at(start);
        let result = if result.is_empty() { "void " } else { result };
        format!(
            "define {result}@{name}{rest} {{\n{}\nunreachable\n}}\n",
            self.body.join("\n")
        )
    }

    /// The subject's place among the instructions.
    pub(crate) fn index(&self) -> usize {
        self.body[..self.subject]
            .iter()
            .filter(|line| !is_label(line))
            .count()
    }
}

fn is_label(line: &str) -> bool {
    line.ends_with(':')
}

impl fmt::Display for Witness {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        static FIXED: LazyLock<Regex> = LazyLock::new(|| pattern(r"<([0-9]+) x ([a-z0-9_]+)>"));
        static SCALABLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"<vscale x ([0-9]+) x ([a-z0-9_]+)>"));
        let distinct = if self.costs == [self.costs[0]; 4] {
            &self.costs[..1]
        } else {
            &self.costs
        };
        let mut lines = self.body.clone();
        lines[self.subject] += " =>";
        distinct
            .iter()
            .for_each(|cost| lines[self.subject] += &format!(" {cost}"));
        let text = [self.signature.clone(), lines.join(BETWEEN_LINES)].join(BETWEEN_LINES);
        out.write_str(&SCALABLE.replace_all(&FIXED.replace_all(&text, "v${1}${2}"), "nxv${1}${2}"))
    }
}

impl FromStr for Witness {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text: String = text.split_inclusive(WORD_ENDS).map(spelled_out).collect();
        let (signature, body) = text
            .split_once(BETWEEN_LINES)
            .context("there is no instruction")?;
        let mut body: Vec<String> = body.split(BETWEEN_LINES).map(str::to_owned).collect();
        let subject = body
            .iter()
            .position(|line| line.contains(" =>"))
            .context("no instruction has `=>`")?;
        let line = std::mem::take(&mut body[subject]);
        let (instruction, costs) = line.split_once(" =>").unwrap_or_default();
        body[subject] = instruction.to_owned();
        let costs = match costs
            .split_whitespace()
            .map(price)
            .collect::<Result<Vec<_>>>()?[..]
        {
            [] => [Price::Unknown; 4],
            [all] => [all; 4],
            ref each => each
                .try_into()
                .map_err(|_| anyhow!("expected one cost or four"))?,
        };
        Ok(Self {
            signature: signature.to_owned(),
            body,
            subject,
            costs,
        })
    }
}

/// A word and the mark after it, with `v4i8` as `<4 x i8>`.
fn spelled_out(piece: &str) -> String {
    let (scale, rest) = piece
        .strip_prefix("nx")
        .map_or(("", piece), |rest| ("vscale x ", rest));
    let vector = || {
        let rest = rest
            .strip_prefix('v')
            .filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))?;
        let (lanes, rest) = rest.split_at(rest.find(char::is_alphabetic)?);
        let element = rest.trim_end_matches(WORD_ENDS);
        Some(format!(
            "<{scale}{lanes} x {element}>{}",
            &rest[element.len()..]
        ))
    };
    vector().unwrap_or_else(|| piece.to_owned())
}

fn price(word: &str) -> Result<Price> {
    Ok(match word {
        "Invalid" => Price::Invalid,
        "Unknown" => Price::Unknown,
        number => Price::Valid(number.parse()?),
    })
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is well formed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_witness_reads_back_as_it_is_written() {
        let ir = "define void @f(<vscale x 2 x i8> %a) optsize {\n  entry:\n  %v1 = freeze <4 x float> poison\n  ret void\n}\n";
        let witness = Witness {
            costs: [Price::Valid(0); 4],
            ..Witness::of_function(ir, 0).unwrap()
        };
        let line = witness.to_string();
        assert_eq!(
            line,
            "(nxv2i8 %a) optsize | entry: | %v1 = freeze v4float poison => 0"
        );
        assert_eq!(line.parse::<Witness>().unwrap(), witness);
    }

    #[test]
    fn a_pointer_to_a_vector_is_no_vector_of_pointers() {
        let witness: Witness = "(v4i8* %p, <4 x i8*> %q) | ret void =>".parse().unwrap();
        assert_eq!(witness.signature, "(<4 x i8>* %p, <4 x i8*> %q)");
    }
}
