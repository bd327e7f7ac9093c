//! Measures AArch64's table of four-lane shuffles, which follows no rule.

use anyhow::{Context, Result};
use costlit_cost_tables::FourLaneShuffles;
use costlit_oracle::{Cost, Kind, Oracle};

const HEADER: &str = "\
# The cost of each shuffle of four 16-bit or 32-bit lanes. Written by `cargo xtask probe`.
# A line starts with the first two lanes of the mask, where u is poison. Its nine groups are for
# the third lane, and the digits of a group for the fourth, each in the order u 0 1 2 3 4 5 6 7.
";

/// The text of the table's file.
pub(crate) fn measure(oracle: &Oracle) -> Result<String> {
    let shuffles: String = FourLaneShuffles::masks().map(shuffle).collect();
    let ir = format!("define void @f(<4 x i32> %a, <4 x i32> %b) {{\n{shuffles}  ret void\n}}\n");
    let answers = oracle.costs_in(&[Kind::Throughput], &["-mtriple=aarch64".to_owned()], &ir)?;
    let mut text = HEADER.trim_end().to_owned();
    for (mask, line) in FourLaneShuffles::masks().zip(answers.lines()) {
        match mask {
            [first, second, -1, -1] => text.extend(['\n', letter(first), letter(second), ' ']),
            [.., -1] => text.push(' '),
            _ => {}
        }
        text.push(digit(line.costs[0]).with_context(|| format!("{mask:?} costs no one digit"))?);
    }
    Ok(text + "\n")
}

fn shuffle(mask: [i32; 4]) -> String {
    let lanes = mask.map(|lane| match lane {
        -1 => "i32 poison".to_owned(),
        lane => format!("i32 {lane}"),
    });
    format!(
        "  shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <{}>\n",
        lanes.join(", ")
    )
}

fn letter(lane: i32) -> char {
    digit(Cost::Valid(lane.into())).unwrap_or('u')
}

fn digit(cost: Cost) -> Option<char> {
    match cost {
        Cost::Valid(cost) => char::from_digit(cost.try_into().ok()?, 10),
        _ => None,
    }
}
