//! The text of a report, which differs by release and by pass manager.

use costlit_cost_model::{AllCosts, Price, Release};

use crate::flags::Era;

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
    pub(crate) skips_optnone: bool,
    /// The number that is printed for an unknown cost, if it is not a word.
    unknown: Option<i64>,
}

pub(crate) fn era(release: Release) -> Era {
    match release {
        Release::Llvm4 | Release::Llvm12 | Release::Llvm14 => Era::Old,
        _ => Era::New,
    }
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
            unknown: None,
        };
        match (release, printer, era(release)) {
            (Release::Llvm14, Printer::Legacy, _) => Some(Self {
                unknown: Some(-1),
                ..usual
            }),
            (Release::Llvm14, Printer::Pass, _) => Some(Self {
                header: ["Cost Model for function '", "'\n"],
                skips_optnone: true,
                unknown: Some(-1),
                ..usual
            }),
            (_, Printer::Legacy, Era::Old) | (_, Printer::Pass, Era::New) => Some(usual),
            _ => None,
        }
    }

    pub(crate) fn header(&self, function: &str, out: &mut Vec<u8>) {
        for part in [self.header[0], function, self.header[1]] {
            out.extend_from_slice(part.as_bytes());
        }
    }

    /// What stands before an instruction when one kind is asked for.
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
            for (label, price) in ["RThru:", " CodeSize:", " Lat:", " SizeLat:"]
                .iter()
                .zip(prices)
            {
                out.extend_from_slice(label.as_bytes());
                self.price(price, out);
            }
        }
        out.extend_from_slice(b" for: ");
    }

    fn price(&self, price: Price, out: &mut Vec<u8>) {
        match (price, self.unknown) {
            (Price::Valid(cost), _) | (Price::Unknown, Some(cost)) => {
                out.extend_from_slice(itoa::Buffer::new().format(cost).as_bytes());
            }
            (Price::Unknown, None) => out.extend_from_slice(b"Unknown"),
            (Price::Invalid, _) => out.extend_from_slice(b"Invalid"),
        }
    }
}
