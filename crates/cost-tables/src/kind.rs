//! The four things that a cost can measure.

use strum::{Display, EnumString};

/// What a cost measures. The names are those of opt's `-cost-kind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum CostKind {
    Throughput,
    CodeSize,
    Latency,
    SizeLatency,
}

impl CostKind {
    /// In the order of a row's columns, which is also that of `-cost-kind=all`.
    pub const ALL: [Self; 4] = [
        Self::Throughput,
        Self::CodeSize,
        Self::Latency,
        Self::SizeLatency,
    ];
}
