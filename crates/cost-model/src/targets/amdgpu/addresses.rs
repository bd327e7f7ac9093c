//! Addressing modes. Each address space has its own instructions, and each generation its own limits.

use costlit_release::{Behaviour, Release};

use crate::context::Context;
use crate::lowering::Features;
use crate::query::Address;

pub(super) const FLAT: u32 = 0;
pub(super) const GLOBAL: u32 = 1;
pub(super) const REGION: u32 = 2;
pub(super) const LOCAL: u32 = 3;
pub(super) const CONSTANT: u32 = 4;
pub(super) const PRIVATE: u32 = 5;
pub(super) const CONSTANT_32_BIT: u32 = 6;
pub(super) const FIRST_BUFFER: u32 = 7;

/// Every GPU has region memory, and private memory is always addressed as a buffer.
const FIXED_SEGMENTS: Behaviour = Behaviour::until(Release::Llvm14);

/// Spaces after the last of the buffers are more names for global memory.
pub(super) fn is_buffer(cx: &Context, space: u32) -> bool {
    space >= FIRST_BUFFER && Some(space.into()) <= cx.quantity("last-buffer-space")
}

/// A family of memory instructions.
#[derive(Clone, Copy)]
struct Mode {
    /// The names of the facts that bound its constant offset.
    offsets: [&'static str; 2],
    /// Whether it can add a second register.
    adds_register: bool,
}

const FLAT_MODE: Mode = Mode {
    offsets: ["least-flat-offset", "most-flat-offset"],
    adds_register: false,
};
const GLOBAL_MODE: Mode = Mode {
    offsets: ["least-global-offset", "most-global-offset"],
    adds_register: false,
};
const BUFFER_MODE: Mode = Mode {
    offsets: ["no-offset", "most-buffer-offset"],
    adds_register: true,
};
const LOCAL_MODE: Mode = Mode {
    offsets: ["no-offset", "most-local-offset"],
    adds_register: true,
};
const CONSTANT_MODE: Mode = Mode {
    offsets: ["least-constant-offset", "most-scalar-offset"],
    adds_register: true,
};
const SCALAR_MODE: Mode = Mode {
    offsets: ["least-scalar-offset", "most-scalar-offset"],
    adds_register: true,
};

/// The instructions that a subtarget uses for each address space.
pub(super) struct Modes {
    global: Mode,
    private: Mode,
    region: Mode,
    has_short_scalar_loads: bool,
}

impl Modes {
    pub(super) fn new(features: &Features) -> Self {
        let has = |name| features.has(name);
        let global = if has("flat-global-insts") {
            GLOBAL_MODE
        } else if has("third-generation") || has("flat-for-global") {
            FLAT_MODE
        } else {
            BUFFER_MODE
        };
        let flat_scratch = has("architected-flat-scratch")
            || has("enable-flat-scratch") && has("flat-scratch-insts");
        Self {
            global,
            private: if flat_scratch {
                GLOBAL_MODE
            } else {
                BUFFER_MODE
            },
            region: if has("gds") { LOCAL_MODE } else { global },
            has_short_scalar_loads: has("gfx12-insts"),
        }
    }

    pub(super) fn fold(&self, cx: &Context, address: &Address) -> bool {
        let mode = self.of(cx, address);
        let [least, most] = mode.offsets.map(|name| cx.quantity(name).unwrap_or(0));
        address.global.is_none()
            && (least..=most).contains(&address.offset)
            && (address.scale == 0 || address.scale == 1 && mode.adds_register)
    }

    fn of(&self, cx: &Context, address: &Address) -> Mode {
        match address.address_space {
            FLAT => FLAT_MODE,
            LOCAL => LOCAL_MODE,
            REGION if cx.has(FIXED_SEGMENTS) => LOCAL_MODE,
            PRIVATE if cx.has(FIXED_SEGMENTS) => BUFFER_MODE,
            REGION => self.region,
            PRIVATE => self.private,
            CONSTANT | CONSTANT_32_BIT => self.scalar(address, CONSTANT_MODE),
            space if is_buffer(cx, space) => self.scalar(address, SCALAR_MODE),
            _ => self.global,
        }
    }

    /// Scalar loads read whole, aligned words.
    fn scalar(&self, address: &Address, mode: Mode) -> Mode {
        let is_short = (1..=24).contains(&address.access_bits);
        if address.offset % 4 != 0 {
            BUFFER_MODE
        } else if is_short && !self.has_short_scalar_loads {
            self.global
        } else {
            mode
        }
    }
}
