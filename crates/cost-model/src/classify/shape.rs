//! The shapes that shuffles are priced by.

use costlit_cost_tables::Ty;

use super::Mask;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShuffleShape {
    /// One lane, in every lane.
    Broadcast,
    Reverse,
    /// Each lane stays where it is, and comes from either source.
    Blend,
    Transpose,
    /// The end of one source and then the start of the other. A negative index counts from the end.
    Splice {
        index: i64,
    },
    Extract {
        index: u32,
        part: Ty,
    },
    Insert {
        index: u32,
        part: Ty,
    },
    /// Any other order of one source's lanes.
    OneSource,
    /// Any other choice among two sources' lanes.
    TwoSources,
}

impl ShuffleShape {
    /// The shape of a mask that keeps its length and is not the identity.
    pub(crate) fn of(mask: Mask, ty: Ty) -> Self {
        if mask.is_reverse() {
            Self::Reverse
        } else if mask.is_transpose() {
            Self::Transpose
        } else if mask.is_broadcast() {
            Self::Broadcast
        } else if mask.reads_one_source() {
            Self::OneSource
        } else if let Some(insertion) = Self::insertion(mask, ty) {
            insertion
        } else {
            Self::of_two_sources(mask)
        }
    }

    pub(crate) fn insertion(mask: Mask, ty: Ty) -> Option<Self> {
        let (index, lanes) = mask.inserted_run()?;
        Some(Self::Insert {
            index,
            part: ty.with_lanes(lanes),
        })
    }

    fn of_two_sources(mask: Mask) -> Self {
        if mask.is_blend() {
            Self::Blend
        } else if mask.is_transpose() {
            Self::Transpose
        } else {
            mask.splice_start()
                .map_or(Self::TwoSources, |index| Self::Splice {
                    index: index.into(),
                })
        }
    }

    /// Looks at the mask of a general shuffle again, for a more specific shape.
    pub(crate) fn refined(self, lanes: &[i32], source: Ty) -> Self {
        let mask = Mask {
            lanes,
            width: source.lanes(),
        };
        match self {
            _ if lanes.is_empty() => self,
            Self::TwoSources if !mask.reads_second() => Self::OneSource.refined(lanes, source),
            Self::TwoSources => Self::of_general_pair(lanes, source),
            Self::OneSource if mask.splat_lane().is_some() => Self::Broadcast,
            Self::OneSource => Self::of_one_source(lanes, source),
            _ => self,
        }
    }

    /// The most specific shape of one source that a mask fits. Only lane zero is broadcast.
    pub(crate) fn of_one_source(lanes: &[i32], source: Ty) -> Self {
        let mask = Mask {
            lanes,
            width: source.lanes(),
        };
        match mask.extract_start() {
            _ if mask.is_reverse() => Self::Reverse,
            _ if mask.is_broadcast() => Self::Broadcast,
            Some(index) => Self::Extract {
                index,
                part: source.with_lanes(mask.len()),
            },
            None => Self::OneSource,
        }
    }

    /// The most specific shape of two sources that a general shuffle's mask fits.
    pub(crate) fn of_general_pair(lanes: &[i32], source: Ty) -> Self {
        let mask = Mask {
            lanes,
            width: source.lanes(),
        };
        if lanes.is_empty() {
            return Self::TwoSources;
        }
        match Self::insertion(mask, source).filter(|_| lanes.len() > 2) {
            Some(Self::Insert { index, part }) if index + part.lanes() > mask.width => {
                Self::TwoSources
            }
            Some(insertion) => insertion,
            None => Self::of_two_sources(mask),
        }
    }

    /// The subvector that is extracted or inserted.
    pub(crate) fn part(self) -> Option<Ty> {
        match self {
            Self::Extract { part, .. } | Self::Insert { part, .. } => Some(part),
            _ => None,
        }
    }

    /// The shape's class in rows.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Broadcast => "broadcast",
            Self::Reverse => "reverse",
            Self::Blend => "blend",
            Self::Transpose => "transpose",
            Self::Splice { .. } => "splice",
            Self::Extract { .. } => "extract",
            Self::Insert { .. } => "insert",
            Self::OneSource => "one-source",
            Self::TwoSources => "two-sources",
        }
    }
}
