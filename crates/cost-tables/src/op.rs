//! The operations that rows price, each with the family whose file holds its rows.

use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use crate::text::unknown;

/// A group of operations whose rows share a file, such as `casts.rows`.
///
/// A family's rules build only on the families before it, so the probe measures them in order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Family {
    Lanes,
    Shuffles,
    Arithmetic,
    Casts,
    Compares,
    Memory,
    IntegerIntrinsics,
    FloatIntrinsics,
    Reductions,
    Control,
}

impl Family {
    pub(crate) const COUNT: usize = Self::Control as usize + 1;

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }
}

macro_rules! operations {
    ($($family:ident { $($op:ident $name:literal)* })*) => {
        /// An instruction or an intrinsic, named as in the IR.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Op { $($($op,)*)* }

        impl Op {
            pub const ALL: &[Self] = &[$($(Self::$op,)*)*];

            pub const fn name(self) -> &'static str {
                match self { $($(Self::$op => $name,)*)* }
            }

            pub const fn family(self) -> Family {
                match self { $($(Self::$op)|* => Family::$family,)* }
            }

            pub fn named(name: &str) -> Option<Self> {
                match name { $($($name => Some(Self::$op),)*)* _ => None }
            }
        }
    };
}

operations! {
    Lanes { InsertElement "insertelement" ExtractElement "extractelement" }
    Shuffles { Shuffle "shufflevector" }
    Arithmetic {
        Add "add" Sub "sub" Mul "mul" UDiv "udiv" SDiv "sdiv" URem "urem" SRem "srem"
        Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
        FNeg "fneg" FAdd "fadd" FSub "fsub" FMul "fmul" FDiv "fdiv" FRem "frem"
    }
    Casts {
        Trunc "trunc" ZExt "zext" SExt "sext" FPTrunc "fptrunc" FPExt "fpext"
        FPToUI "fptoui" FPToSI "fptosi" UIToFP "uitofp" SIToFP "sitofp"
        PtrToInt "ptrtoint" PtrToAddr "ptrtoaddr" IntToPtr "inttoptr"
        BitCast "bitcast" AddrSpaceCast "addrspacecast"
    }
    Compares { ICmp "icmp" FCmp "fcmp" Select "select" }
    Memory {
        Load "load" Store "store" Gep "getelementptr"
        MaskedLoad "masked.load" MaskedStore "masked.store"
        Gather "masked.gather" Scatter "masked.scatter"
        ExpandLoad "masked.expandload" CompressStore "masked.compressstore"
    }
    IntegerIntrinsics {
        Abs "abs" SMax "smax" SMin "smin" UMax "umax" UMin "umin" SCmp "scmp" UCmp "ucmp"
        BSwap "bswap" BitReverse "bitreverse" CtPop "ctpop" Ctlz "ctlz" Cttz "cttz"
        FShl "fshl" FShr "fshr" PtrMask "ptrmask"
        SAddOverflow "sadd.with.overflow" UAddOverflow "uadd.with.overflow"
        SSubOverflow "ssub.with.overflow" USubOverflow "usub.with.overflow"
        SMulOverflow "smul.with.overflow" UMulOverflow "umul.with.overflow"
        SAddSat "sadd.sat" UAddSat "uadd.sat" SSubSat "ssub.sat" USubSat "usub.sat"
        SShlSat "sshl.sat" UShlSat "ushl.sat"
        SMulFix "smul.fix" UMulFix "umul.fix" SMulFixSat "smul.fix.sat" UMulFixSat "umul.fix.sat"
        SDivFix "sdiv.fix" UDivFix "udiv.fix" SDivFixSat "sdiv.fix.sat" UDivFixSat "udiv.fix.sat"
    }
    FloatIntrinsics {
        Sqrt "sqrt" FAbs "fabs" CopySign "copysign" Canonicalize "canonicalize"
        Fma "fma" FMulAdd "fmuladd" StrictFMulAdd "experimental.constrained.fmuladd"
        MinNum "minnum" MaxNum "maxnum" Minimum "minimum" Maximum "maximum"
        MinimumNum "minimumnum" MaximumNum "maximumnum"
        Floor "floor" Ceil "ceil" RoundToZero "trunc.float" Rint "rint" NearbyInt "nearbyint"
        Round "round" RoundEven "roundeven"
        LRound "lround" LLRound "llround" LRint "lrint" LLRint "llrint"
        Sin "sin" Cos "cos" Tan "tan" ASin "asin" ACos "acos" ATan "atan" ATan2 "atan2"
        Sinh "sinh" Cosh "cosh" Tanh "tanh" SinCos "sincos" SinCosPi "sincospi"
        Exp "exp" Exp2 "exp2" Exp10 "exp10" Log "log" Log2 "log2" Log10 "log10"
        Pow "pow" PowI "powi" Ldexp "ldexp" Frexp "frexp" Modf "modf" IsFPClass "is.fpclass"
        FPToSISat "fptosi.sat" FPToUISat "fptoui.sat"
    }
    Reductions {
        ReduceAdd "vector.reduce.add" ReduceMul "vector.reduce.mul"
        ReduceAnd "vector.reduce.and" ReduceOr "vector.reduce.or" ReduceXor "vector.reduce.xor"
        ReduceSMax "vector.reduce.smax" ReduceSMin "vector.reduce.smin"
        ReduceUMax "vector.reduce.umax" ReduceUMin "vector.reduce.umin"
        ReduceFAdd "vector.reduce.fadd" ReduceFMul "vector.reduce.fmul"
        ReduceFMax "vector.reduce.fmax" ReduceFMin "vector.reduce.fmin"
        ReduceFMaximum "vector.reduce.fmaximum" ReduceFMinimum "vector.reduce.fminimum"
    }
    Control { Ret "ret" Br "br" Switch "switch" Phi "phi" }
}

impl Op {
    pub(crate) fn parse(name: &str) -> Result<Self, String> {
        Self::named(name)
            .ok_or_else(|| unknown("operation", name, Self::ALL.iter().map(|op| op.name())))
    }

    /// The operations of a family, or the one operation, that has this name.
    pub(crate) fn group(name: &str) -> Result<Vec<Self>, String> {
        match name.parse::<Family>() {
            Ok(family) => Ok((Self::ALL.iter().copied())
                .filter(|op| op.family() == family)
                .collect()),
            Err(_) => Ok(vec![Self::parse(name)?]),
        }
    }
}

impl std::fmt::Display for Op {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
