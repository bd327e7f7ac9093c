//! The keywords that say what an instruction does.

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The keyword in IR.
            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $text,)* }
            }

            pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
                match name.as_ref() {
                    $(name if name == $text.as_bytes() => Some($name::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    Opcode {
        Ret "ret", Br "br", Switch "switch", IndirectBr "indirectbr", Invoke "invoke",
        Resume "resume", Unreachable "unreachable", CleanupRet "cleanupret", CatchRet "catchret",
        CatchSwitch "catchswitch", CallBr "callbr",
        FNeg "fneg",
        Add "add", FAdd "fadd", Sub "sub", FSub "fsub", Mul "mul", FMul "fmul", UDiv "udiv",
        SDiv "sdiv", FDiv "fdiv", URem "urem", SRem "srem", FRem "frem", Shl "shl", LShr "lshr",
        AShr "ashr", And "and", Or "or", Xor "xor",
        Alloca "alloca", Load "load", Store "store", GetElementPtr "getelementptr", Fence "fence",
        CmpXchg "cmpxchg", AtomicRmw "atomicrmw",
        Trunc "trunc", ZExt "zext", SExt "sext", FpToUi "fptoui", FpToSi "fptosi",
        UiToFp "uitofp", SiToFp "sitofp", FpTrunc "fptrunc", FpExt "fpext", PtrToInt "ptrtoint",
        PtrToAddr "ptrtoaddr", IntToPtr "inttoptr", BitCast "bitcast",
        AddrSpaceCast "addrspacecast",
        CleanupPad "cleanuppad", CatchPad "catchpad", ICmp "icmp", FCmp "fcmp", Phi "phi",
        Call "call", Select "select", VaArg "va_arg", ExtractElement "extractelement",
        InsertElement "insertelement", ShuffleVector "shufflevector",
        ExtractValue "extractvalue", InsertValue "insertvalue", LandingPad "landingpad",
        Freeze "freeze",
    }
}

impl Opcode {
    pub(crate) fn is_terminator(self) -> bool {
        self <= Opcode::CallBr
    }

    /// Arithmetic, shifts and logic on two operands.
    pub fn is_binary(self) -> bool {
        (Opcode::Add..=Opcode::Xor).contains(&self)
    }

    pub fn is_cast(self) -> bool {
        (Opcode::Trunc..=Opcode::AddrSpaceCast).contains(&self)
    }

    pub(crate) fn is_float_arithmetic(self) -> bool {
        use Opcode::*;
        matches!(self, FNeg | FAdd | FSub | FMul | FDiv | FRem)
    }
}

keywords! {
    /// The condition of an `icmp` or `fcmp`. The names of the float ones that an integer one
    /// shares start with `f`, which IR does not write: see [`Predicate::keyword`].
    Predicate {
        Eq "eq", Ne "ne", Ugt "ugt", Uge "uge", Ult "ult", Ule "ule", Sgt "sgt", Sge "sge",
        Slt "slt", Sle "sle",
        False "false", Oeq "oeq", Ogt "ogt", Oge "oge", Olt "olt", Ole "ole", One "one",
        Ord "ord", Uno "uno", Ueq "ueq", FUgt "fugt", FUge "fuge", FUlt "fult", FUle "fule",
        Une "une", True "true",
    }
}

impl Predicate {
    pub fn is_float(self) -> bool {
        self >= Predicate::False
    }

    /// The predicate that a word names after `fcmp`, or else after `icmp`.
    pub fn from_keyword(word: impl AsRef<[u8]>, is_float: bool) -> Option<Self> {
        let word = word.as_ref();
        match (is_float, Self::from_name(word)?) {
            (true, Self::Ugt) => Some(Self::FUgt),
            (true, Self::Uge) => Some(Self::FUge),
            (true, Self::Ult) => Some(Self::FUlt),
            (true, Self::Ule) => Some(Self::FUle),
            (_, named) => (named.is_float() == is_float && named.keyword().as_bytes() == word)
                .then_some(named),
        }
    }

    /// The word after `icmp` or `fcmp`.
    pub fn keyword(self) -> &'static str {
        match self {
            Predicate::FUgt | Predicate::FUge | Predicate::FUlt | Predicate::FUle => {
                &self.name()[1..]
            }
            _ => self.name(),
        }
    }
}

keywords! {
    AtomicOrdering {
        Unordered "unordered", Monotonic "monotonic", Acquire "acquire", Release "release",
        AcquireRelease "acq_rel", SequentiallyConsistent "seq_cst",
    }
}

keywords! {
    /// What an `atomicrmw` does.
    AtomicOperation {
        Xchg "xchg", Add "add", Sub "sub", And "and", Nand "nand", Or "or", Xor "xor", Max "max",
        Min "min", UMax "umax", UMin "umin", UIncWrap "uinc_wrap", UDecWrap "udec_wrap",
        USubCond "usub_cond", USubSat "usub_sat", FAdd "fadd", FSub "fsub", FMax "fmax",
        FMin "fmin", FMaximum "fmaximum", FMinimum "fminimum",
    }
}

bitflags::bitflags! {
    /// The one-word modifiers of an instruction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const NUW = 1 << 0;
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const INBOUNDS = 1 << 6;
        /// Also set by `inbounds`.
        const NUSW = 1 << 7;
        const REASSOC = 1 << 8;
        const NNAN = 1 << 9;
        const NINF = 1 << 10;
        const NSZ = 1 << 11;
        const ARCP = 1 << 12;
        const CONTRACT = 1 << 13;
        const AFN = 1 << 14;
        /// Every fast-math flag.
        const FAST = 0x7f << 8;
        const VOLATILE = 1 << 15;
        /// An atomic load or store.
        const ATOMIC = 1 << 16;
        const WEAK = 1 << 17;
        const TAIL = 1 << 18;
        const MUSTTAIL = 1 << 19;
        const NOTAIL = 1 << 20;
        const INALLOCA = 1 << 21;
        const SWIFTERROR = 1 << 22;
        const CLEANUP = 1 << 23;
        /// A `catchswitch` with no unwind destination among its operands.
        const UNWINDS_TO_CALLER = 1 << 24;
    }
}
