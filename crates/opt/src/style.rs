//! The text of a report, which differs by release and by pass manager.

use costlit_cost_model::{AllCosts, Price};
use costlit_release::{Behaviour, Release};

/// There is a `-cost-model -analyze`.
pub(crate) const LEGACY_PRINTER: Behaviour = Behaviour::until(Release::Llvm14);
/// There is a `print<cost-model>`.
const PRINTER_PASS: Behaviour = Behaviour::since(Release::Llvm14);
/// That pass has a header of its own, and skips `optnone` functions.
const EARLY_PRINTER_PASS: Behaviour = Behaviour::only(Release::Llvm14);
const UNKNOWN_IS_MINUS_ONE: Behaviour = Behaviour::since(Release::Llvm14);

/// How the report was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Printer {
    /// `-cost-model -analyze`, which prints on standard output.
    Legacy,
    /// `-passes='print<cost-model>'`, which prints on standard error.
    Pass,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) printer: Printer,
    /// What stands before and after a function's name.
    header: [&'static str; 2],
    skips_optnone: bool,
    /// The number that is printed for an unknown cost, if it is not a word.
    unknown: Option<i64>,
}

impl Printer {
    pub(crate) fn default_release(self) -> Release {
        match self {
            Self::Legacy => Release::Llvm14,
            Self::Pass => Release::default(),
        }
    }
}

impl Style {
    /// None if the release has no such printer.
    pub(crate) fn of(release: Release, printer: Printer) -> Option<Self> {
        let header = [
            "Printing analysis 'Cost Model Analysis' for function '",
            "':\n",
        ];
        let usual = Self {
            printer,
            header,
            skips_optnone: false,
            unknown: release.has(UNKNOWN_IS_MINUS_ONE).then_some(-1),
        };
        match printer {
            Printer::Legacy => release.has(LEGACY_PRINTER).then_some(usual),
            Printer::Pass if release.has(EARLY_PRINTER_PASS) => Some(Self {
                header: ["Cost Model for function '", "'\n"],
                skips_optnone: true,
                ..usual
            }),
            Printer::Pass => release.has(PRINTER_PASS).then_some(usual),
        }
    }

    pub(crate) fn shows(&self, function: costlit_ir::Function) -> bool {
        !(self.skips_optnone && function.has_attr("optnone"))
    }

    pub(crate) fn header(&self, function: &str, out: &mut Vec<u8>) {
        for part in [self.header[0], function, self.header[1]] {
            out.extend_from_slice(part.as_bytes());
        }
    }

    /// What stands before an instruction when one kind is asked for.
    #[inline(always)]
    pub(crate) fn one_cost(&self, price: Price, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Cost Model: ");
        if price == Price::Invalid || (price == Price::Unknown && self.unknown.is_none()) {
            self.price(price, out);
            out.extend_from_slice(b" cost");
        } else {
            out.extend_from_slice(b"Found an estimated cost of ");
            self.price(price, out);
        }
        out.extend_from_slice(b" for instruction: ");
    }

    /// What stands before an instruction under `-cost-kind=all`.
    pub(crate) fn all_costs(&self, costs: AllCosts, out: &mut Vec<u8>) {
        let prices = costs.prices;
        out.extend_from_slice(b"Cost Model: Found costs of ");
        if costs.are_equal {
            self.price(prices[0], out);
        } else {
            self.labelled(b"RThru:", prices[0], out);
            self.labelled(b" CodeSize:", prices[1], out);
            self.labelled(b" Lat:", prices[2], out);
            self.labelled(b" SizeLat:", prices[3], out);
        }
        out.extend_from_slice(b" for: ");
    }

    #[inline(always)]
    fn labelled(&self, label: &[u8], price: Price, out: &mut Vec<u8>) {
        out.extend_from_slice(label);
        self.price(price, out);
    }

    #[inline(always)]
    fn price(&self, price: Price, out: &mut Vec<u8>) {
        match (price, self.unknown) {
            (Price::Valid(digit @ 0..=9), _) => out.push(b'0' + digit as u8),
            (Price::Valid(cost), _) | (Price::Unknown, Some(cost)) => {
                out.extend_from_slice(itoa::Buffer::new().format(cost).as_bytes());
            }
            (Price::Unknown, None) => out.extend_from_slice(b"Unknown"),
            (Price::Invalid, _) => out.extend_from_slice(b"Invalid"),
        }
    }
}
