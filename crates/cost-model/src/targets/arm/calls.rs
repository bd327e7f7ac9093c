//! The intrinsics that early releases take to become calls of a library.

use costlit_cost_tables::Ty;

use super::Arm;
use crate::classify::Node;

impl Arm {
    pub(super) fn is_library_call(&self, call: Node) -> bool {
        match call.intrinsic().unwrap_or_default() {
            "powi" | "sin" | "cos" | "pow" | "exp" | "exp2" | "log" | "log2" | "log10" => true,
            "sqrt" | "fabs" | "copysign" | "canonicalize" | "floor" | "ceil" | "trunc" | "rint"
            | "nearbyint" | "round" | "lround" | "llround" | "lrint" | "llrint" => {
                // Only a scalar result tells which float unit is needed.
                let scalar = call.ty().filter(|&ty| ty == Ty::F16 || ty == Ty::F64);
                !self.vfp || scalar.is_some_and(|ty| !self.computes(ty))
            }
            "masked.load" | "masked.store" | "masked.gather" | "masked.scatter" => !self.mve,
            _ => false,
        }
    }
}
