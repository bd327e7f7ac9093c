//! Random constants of every operand class.

use super::dice::Dice;
use super::types::{Element, Type};

pub(crate) struct Constants<'a> {
    pub(crate) dice: &'a mut Dice,
}

/// Each value in decimal, as an `fp128` and as an `x86_fp80`.
const FLOATS: [[&str; 3]; 6] = [
    [
        "1.0",
        "0xL00000000000000003FFF000000000000",
        "0xK3FFF8000000000000000",
    ],
    [
        "-1.0",
        "0xL0000000000000000BFFF000000000000",
        "0xKBFFF8000000000000000",
    ],
    [
        "2.0",
        "0xL00000000000000004000000000000000",
        "0xK40008000000000000000",
    ],
    [
        "3.0",
        "0xL00000000000000004000800000000000",
        "0xK4000C000000000000000",
    ],
    [
        "0.0",
        "0xL00000000000000000000000000000000",
        "0xK00000000000000000000",
    ],
    [
        "-0.0",
        "0xL00000000000000008000000000000000",
        "0xK80000000000000000000",
    ],
];

impl Constants<'_> {
    pub(crate) fn any(&mut self, ty: Type) -> String {
        let classes = [
            (40, "plain"),
            (25, "power"),
            (12, "negated-power"),
            (8, "0"),
            (8, "-1"),
            (7, "1"),
        ];
        let class = if ty.is("int") {
            self.dice.weighted(&classes)
        } else {
            "plain"
        };
        self.uniform_or_mixed(ty, class)
    }

    /// `class` is a number, or one of the words that [`Self::integer`] knows.
    pub(crate) fn uniform_or_mixed(&mut self, ty: Type, class: &str) -> String {
        if !ty.is("fixed") || self.dice.percent(58) {
            return self.uniform(ty, class);
        }
        let mut lanes: Vec<String> = (0..ty.lane_count()).map(|_| self.lane(ty, class)).collect();
        if self.dice.percent(12) {
            if self.dice.percent(50) {
                lanes = vec![lanes[0].clone(); lanes.len()];
            }
            lanes[self.dice.below(ty.lane_count()) as usize] = "poison".to_owned();
        }
        vector(ty.element, &lanes)
    }

    pub(crate) fn uniform(&mut self, ty: Type, class: &str) -> String {
        let lane = self.lane(ty, class);
        match ty.lanes {
            None => lane,
            Some(_) => format!("splat ({} {lane})", ty.element),
        }
    }

    fn lane(&mut self, ty: Type, class: &str) -> String {
        match ty.element {
            Element::Pointer(_) => "null".to_owned(),
            Element::Int(1) if class == "plain" => self.dice.percent(50).to_string(),
            Element::Int(1) => (self.integer(1, class) & 1 == 1).to_string(),
            Element::Int(bits) => {
                let spare = 64 - bits.min(64);
                (self.integer(bits, class) << spare >> spare).to_string()
            }
            Element::Float(name, _) => {
                let named = FLOATS
                    .iter()
                    .find(|spellings| spellings[0] == class)
                    .copied();
                let [decimal, quad, extended] = named.unwrap_or_else(|| self.dice.pick(&FLOATS));
                match name {
                    "fp128" => quad,
                    "x86_fp80" => extended,
                    "ppc_fp128" => {
                        let high: f64 = decimal.parse().unwrap_or_default();
                        return format!("0xM{:016X}{:016X}", high.to_bits(), 0);
                    }
                    _ => decimal,
                }
                .to_owned()
            }
        }
    }

    fn integer(&mut self, bits: u32, class: &str) -> i64 {
        let top = i64::from(bits) - 1;
        let dice = &mut *self.dice;
        match class {
            "power" => 1 << dice.within(1..=(top - 1).clamp(1, 40)),
            "negated-power" => -self.integer(bits, "power"),
            "low-bits" => (1 << dice.pick(&[1, 4, 7, 8, 8, 15, 16, 16, 24, 31, 32]).min(top)) - 1,
            "amount" => dice.within(1..=top.max(1)),
            "half" => i64::from(bits / 2),
            "top" => top,
            "offset" => offset(dice),
            "plain" => match dice.below(10) {
                0..6 => dice.within(3..=100),
                6..8 => dice.within(-100..=-3),
                8 => dice.within(100..=70_000),
                _ => dice.within(i64::MIN..=i64::MAX),
            },
            number => number
                .parse()
                .unwrap_or_else(|_| panic!("'{number}' is no constant")),
        }
    }
}

/// An index on or near a limit of some addressing mode.
fn offset(dice: &mut Dice) -> i64 {
    let size = match dice.below(10) {
        0 => 0,
        1..4 => dice.within(1..=40),
        4..9 => (1 << dice.within(2..=13)) + dice.within(-1..=1),
        _ => (1 << dice.within(14..=32)) + dice.within(-1..=0),
    };
    if dice.percent(28) { -size } else { size }
}

pub(crate) fn vector(element: Element, lanes: &[String]) -> String {
    format!("<{element} {}>", lanes.join(&format!(", {element} ")))
}
