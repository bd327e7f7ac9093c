//! Random scalar and vector types.

use std::fmt;

use super::dice::Dice;
use super::machine::Machine;

const MAX_LANES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Int(u32),
    Float(&'static str, u32),
    /// A pointer into an address space.
    Pointer(u32),
}

const FLOATS: [(u32, Element); 7] = [
    (20, Element::Float("half", 16)),
    (7, Element::Float("bfloat", 16)),
    (37, Element::Float("float", 32)),
    (32, Element::Float("double", 64)),
    (3, Element::Float("fp128", 128)),
    (2, Element::Float("x86_fp80", 80)),
    (1, Element::Float("ppc_fp128", 128)),
];
/// So many of [`FLOATS`] are on every target. A machines file names the others that it has.
const COMMON_FLOATS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    pub(crate) element: Element,
    /// None for a scalar.
    pub(crate) lanes: Option<u32>,
    pub(crate) scalable: bool,
}

impl Element {
    /// Pointers count as 64 bits, which only guides the choice of a lane count.
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Int(bits) | Self::Float(_, bits) => bits,
            Self::Pointer(_) => 64,
        }
    }

    fn named(name: &str) -> Option<Self> {
        let mut floats = FLOATS.iter().map(|&(_, float)| float);
        floats
            .find(|float| matches!(float, Self::Float(known, _) if *known == name))
            .or_else(|| Some(Self::Int(name.strip_prefix('i')?.parse().ok()?)))
            .or_else(|| Some(Self::Pointer(name.strip_prefix('p')?.parse().ok()?)))
    }

    fn int(dice: &mut Dice) -> Self {
        Self::Int(match dice.below(100) {
            0..5 => 1,
            5..8 => 128,
            8..13 => dice.pick(&[2, 4, 7, 9, 12, 17, 24, 31, 33, 48, 65, 96, 256]),
            _ => dice.pick(&[8, 16, 32, 32, 64, 8, 16, 32, 64]),
        })
    }

    fn float(dice: &mut Dice, machine: &Machine) -> Self {
        let (common, rare) = FLOATS.split_at(COMMON_FLOATS);
        let is_listed =
            |(_, float): &&(u32, Self)| machine.types.rare_floats.contains(&&*float.to_string());
        let floats: Vec<_> = common
            .iter()
            .chain(rare.iter().filter(is_listed))
            .copied()
            .collect();
        dice.weighted(&floats)
    }

    fn pointer(dice: &mut Dice, machine: &Machine) -> Self {
        Self::Pointer(dice.weighted(&machine.types.address_spaces))
    }

    /// Another element of the same class, whose width passes a test.
    fn resized(
        self,
        dice: &mut Dice,
        machine: &Machine,
        fits: impl Fn(u32) -> bool,
    ) -> Option<Self> {
        let another = |_| match self {
            Self::Float(..) => Self::float(dice, machine),
            _ => Self::int(dice),
        };
        (0..8).map(another).find(|element| fits(element.bits()))
    }
}

impl Type {
    pub(crate) const I32: Self = Self {
        element: Element::Int(32),
        lanes: None,
        scalable: false,
    };

    pub(crate) fn scalar(self) -> Self {
        Self {
            element: self.element,
            ..Self::I32
        }
    }

    pub(crate) fn with_element(self, element: Element) -> Self {
        Self { element, ..self }
    }

    pub(crate) fn with_lanes(self, lanes: u32) -> Option<Self> {
        (1..=MAX_LANES).contains(&lanes).then_some(Self {
            lanes: Some(lanes),
            ..self
        })
    }

    pub(crate) fn lane_count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    /// Applies one word of a `let` line. None if the word does not suit this type.
    pub(crate) fn modified(self, word: &str, dice: &mut Dice, machine: &Machine) -> Option<Self> {
        let bits = self.element.bits();
        let element = match word {
            "int" => Element::int(dice),
            "fp" => Element::float(dice, machine),
            "ptr" => Element::pointer(dice, machine),
            "number" => {
                return self.modified(dice.weighted(&[(6, "int"), (4, "fp")]), dice, machine);
            }
            "data" => {
                return self.modified(dice.weighted(&[(93, "number"), (7, "ptr")]), dice, machine);
            }
            "narrower" => self.element.resized(dice, machine, |other| other < bits)?,
            "wider" => self.element.resized(dice, machine, |other| other > bits)?,
            "halved" => self
                .element
                .resized(dice, machine, |other| other * 2 == bits)?,
            "doubled" => self
                .element
                .resized(dice, machine, |other| other == bits * 2)?,
            "as-int" => Element::Int(bits),
            _ => match Element::named(word) {
                Some(element) => element,
                None => return self.reshaped(word, dice, machine),
            },
        };
        Some(self.with_element(element))
    }

    fn reshaped(self, word: &str, dice: &mut Dice, machine: &Machine) -> Option<Self> {
        let number = |text: &str| {
            let number = text.parse::<u32>();
            number.unwrap_or_else(|_| panic!("'{word}' is no word for a type"))
        };
        match word {
            "scalar" => Some(self.scalar()),
            "any" if dice.percent(25) => Some(self.scalar()),
            "any" | "vector" if dice.percent(machine.scalable_percent) => self.any_scalable(dice),
            "any" | "vector" | "fixed" => self.any_fixed(dice),
            "scalable" if machine.scalable_percent > 0 => self.any_scalable(dice),
            "scalable" => None,
            "recast" => self.recast(dice, machine),
            _ => self.with_lanes(match word.split_at(1) {
                ("x", factor) => self.lanes? * number(factor),
                ("/", parts) if self.lanes? % number(parts) == 0 => self.lanes? / number(parts),
                ("/", _) => return None,
                _ => number(word),
            }),
        }
    }

    fn any_fixed(self, dice: &mut Dice) -> Option<Self> {
        let lanes = match dice.below(100) {
            0..4 => 1,
            4..19 => dice.pick(&[3, 3, 3, 5, 5, 6, 6, 7, 9, 10, 12, 15, 17, 20, 24, 33, 48]),
            19..35 => dice.pick(&[2, 2, 4, 4, 8, 16, 32, 64]),
            _ => self.lanes_filling(dice.pick(&[64, 128, 128, 128, 256, 256, 512, 512, 1024])),
        };
        self.scalar().with_lanes(lanes)
    }

    fn any_scalable(self, dice: &mut Dice) -> Option<Self> {
        let lanes = match dice.below(100) {
            0..5 => 1,
            5..7 => dice.pick(&[3, 6, 12]),
            7..30 => dice.pick(&[2, 4, 8, 16]),
            _ => self.lanes_filling(dice.pick(&[64, 128, 128, 128, 256, 512])),
        };
        Self {
            scalable: true,
            ..self
        }
        .with_lanes(lanes)
    }

    fn lanes_filling(self, bits: u32) -> u32 {
        (bits / self.element.bits().max(8).next_power_of_two()).max(2)
    }

    /// Another type of the same size.
    fn recast(self, dice: &mut Dice, machine: &Machine) -> Option<Self> {
        let size = self.element.bits() * self.lane_count();
        if !self.scalable && size <= 512 && dice.percent(20) {
            return Some(Self::I32.with_element(Element::Int(size)));
        }
        let other = self.modified("number", dice, machine)?;
        match (size / other.element.bits(), size % other.element.bits()) {
            (1, 0) if !self.scalable && dice.percent(80) => Some(other.scalar()),
            (lanes, 0) => other.with_lanes(lanes),
            _ => None,
        }
    }

    /// Tests one word of a `need` line.
    pub(crate) fn is(self, word: &str) -> bool {
        match word {
            "int" => matches!(self.element, Element::Int(_)),
            "fp" => matches!(self.element, Element::Float(..)),
            "ptr" => matches!(self.element, Element::Pointer(_)),
            "number" => !self.is("ptr"),
            "scalar" => self.lanes.is_none(),
            "vector" => self.lanes.is_some(),
            "fixed" => self.lanes.is_some() && !self.scalable,
            "scalable" => self.scalable,
            _ => Element::named(word) == Some(self.element),
        }
    }

    /// The type as it is spelled in an intrinsic's name.
    pub(crate) fn mangled(self) -> String {
        let element = match self.element {
            Element::Int(bits) => format!("i{bits}"),
            Element::Float("bfloat", _) => "bf16".to_owned(),
            Element::Float("ppc_fp128", _) => "ppcf128".to_owned(),
            Element::Float(_, bits) => format!("f{bits}"),
            Element::Pointer(space) => format!("p{space}"),
        };
        match self.lanes {
            None => element,
            Some(lanes) if self.scalable => format!("nxv{lanes}{element}"),
            Some(lanes) => format!("v{lanes}{element}"),
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(out, "i{bits}"),
            Self::Float(name, _) => out.write_str(name),
            Self::Pointer(0) => out.write_str("ptr"),
            Self::Pointer(space) => write!(out, "ptr addrspace({space})"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.lanes {
            None => self.element.fmt(out),
            Some(lanes) if self.scalable => write!(out, "<vscale x {lanes} x {}>", self.element),
            Some(lanes) => write!(out, "<{lanes} x {}>", self.element),
        }
    }
}
