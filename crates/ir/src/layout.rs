//! Sizes and alignments of types, by a data layout string.

use std::fmt;

use crate::dialect::{BOOLEANS_HAVE_OWN_ALIGNMENT, VECTORS_ALIGN_AS_ARRAYS};
use crate::{Module, Type, TypeId};

/// A parsed `target datalayout`. Sizes and alignments are in bytes unless their name says bits. A
/// scalable type has the size that it has when `vscale` is 1, and a type with no size has size 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DataLayout {
    big_endian: bool,
    pointers: Vec<PointerSpec>,
    /// These three are sorted by width.
    integers: Vec<AlignSpec>,
    floats: Vec<AlignSpec>,
    vectors: Vec<AlignSpec>,
    aggregate: Alignments,
    native_integers: Vec<u32>,
    non_integral_spaces: Vec<u32>,
    alloca_space: u32,
    program_space: u32,
    globals_space: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Alignments {
    abi: u64,
    preferred: u64,
}

impl Alignments {
    fn both(bytes: u64) -> Self {
        Alignments {
            abi: bytes,
            preferred: bytes,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AlignSpec {
    bits: u32,
    align: Alignments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PointerSpec {
    address_space: u32,
    bits: u32,
    index_bits: u32,
    align: Alignments,
}

/// The part of a data layout string that is malformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutError(String);

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "malformed specification '{}' in the data layout", self.0)
    }
}

impl std::error::Error for LayoutError {}

/// The layout of the empty string, as the language reference gives it.
impl Default for DataLayout {
    fn default() -> Self {
        let natural = |bits: u32| AlignSpec {
            bits,
            align: Alignments::both(u64::from(bits.div_ceil(8))),
        };
        let i64 = AlignSpec {
            bits: 64,
            align: Alignments {
                abi: 4,
                preferred: 8,
            },
        };
        DataLayout {
            big_endian: false,
            pointers: vec![PointerSpec {
                address_space: 0,
                bits: 64,
                index_bits: 64,
                align: Alignments::both(8),
            }],
            integers: vec![natural(8), natural(16), natural(32), i64],
            floats: [16, 32, 64, 128].map(natural).into(),
            vectors: [64, 128].map(natural).into(),
            aggregate: Alignments {
                abi: 1,
                preferred: 8,
            },
            native_integers: Vec::new(),
            non_integral_spaces: Vec::new(),
            alloca_space: 0,
            program_space: 0,
            globals_space: 0,
        }
    }
}

impl DataLayout {
    pub fn parse(text: &str) -> Result<DataLayout, LayoutError> {
        let mut layout = DataLayout::default();
        for specification in text.split_terminator('-') {
            layout
                .apply(specification)
                .ok_or_else(|| LayoutError(specification.to_owned()))?;
        }
        Ok(layout)
    }

    pub fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).bits
    }

    /// The width of the offsets that a `getelementptr` computes with.
    pub fn index_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).index_bits
    }

    /// The widths in the `n` specification.
    pub fn native_integer_bits(&self) -> &[u32] {
        &self.native_integers
    }

    pub fn is_non_integral(&self, address_space: u32) -> bool {
        self.non_integral_spaces.contains(&address_space)
    }

    pub fn alloca_address_space(&self) -> u32 {
        self.alloca_space
    }

    pub(crate) fn program_address_space(&self) -> u32 {
        self.program_space
    }

    pub(crate) fn globals_address_space(&self) -> u32 {
        self.globals_space
    }

    pub fn size_in_bits(&self, module: &Module, ty: TypeId) -> u64 {
        self.measure(module, ty).bits
    }

    /// The bytes that a store may overwrite.
    pub fn store_size(&self, module: &Module, ty: TypeId) -> u64 {
        self.size_in_bits(module, ty).div_ceil(8)
    }

    /// The distance between elements of an array.
    pub fn alloc_size(&self, module: &Module, ty: TypeId) -> u64 {
        self.measure(module, ty).alloc_size()
    }

    pub fn abi_align(&self, module: &Module, ty: TypeId) -> u64 {
        self.measure(module, ty).align.abi
    }

    pub fn preferred_align(&self, module: &Module, ty: TypeId) -> u64 {
        self.measure(module, ty).align.preferred
    }

    /// Where a field starts. `None` if `ty` is no struct or has no such field.
    pub fn field_offset(&self, module: &Module, ty: TypeId, field: usize) -> Option<u64> {
        let Type::Struct { fields, packed, .. } = module.ty(ty) else {
            return None;
        };
        let align = if *packed {
            1
        } else {
            self.abi_align(module, *fields.get(field)?)
        };
        let (end, _) = self.place_fields(
            module,
            &fields.get(..=field)?[..field],
            *packed,
            &mut Measured::default(),
        );
        Some(round_up(end, align))
    }

    fn measure(&self, module: &Module, ty: TypeId) -> Measure {
        self.measure_remembering(module, ty, &mut Measured::default())
    }

    fn measure_remembering(&self, module: &Module, ty: TypeId, structs: &mut Measured) -> Measure {
        let scalar = |bits: u32, align| Measure {
            bits: bits.into(),
            align,
        };
        match *module.ty(ty) {
            Type::Int(1)
                if module.dialect.has(BOOLEANS_HAVE_OWN_ALIGNMENT)
                    && self.integers[0].bits != 1 =>
            {
                scalar(1, Alignments::both(1))
            }
            Type::Int(bits) => scalar(bits, self.integer_align(bits)),
            Type::Float(kind) => exact_or_natural(&self.floats, kind.bits().into()),
            Type::Ptr { address_space, .. } => scalar(
                self.pointer_bits(address_space),
                self.pointer(address_space).align,
            ),
            Type::Label => scalar(self.pointer_bits(0), self.pointer(0).align),
            Type::X86Mmx => exact_or_natural(&self.vectors, 64),
            Type::X86Amx => scalar(8192, Alignments::both(64)),
            Type::Vector { element, lanes, .. } => {
                self.measure_vector(module, element, lanes.into())
            }
            Type::Array { element, length } => {
                let element = self.measure_remembering(module, element, structs);
                Measure {
                    bits: element
                        .alloc_size()
                        .saturating_mul(length)
                        .saturating_mul(8),
                    align: element.align,
                }
            }
            Type::Struct {
                ref fields, packed, ..
            } => self.measure_struct(module, ty, fields, packed, structs),
            Type::Target {
                ref name,
                ref types,
                ref integers,
            } => self.measure_target_type(module, name, types, integers),
            Type::Void | Type::Metadata | Type::Token | Type::Function { .. } => {
                scalar(0, Alignments::both(1))
            }
        }
    }

    /// Each is laid out as some ordinary type.
    fn measure_target_type(
        &self,
        module: &Module,
        name: &str,
        types: &[TypeId],
        integers: &[u32],
    ) -> Measure {
        let bytes = |count: u32, align| Measure {
            bits: 8 * u64::from(count),
            align,
        };
        match (name, types, integers) {
            ("aarch64.svcount", ..) => exact_or_natural(&self.vectors, 16),
            ("amdgcn.named.barrier", ..) => exact_or_natural(&self.vectors, 128),
            ("riscv.vector.tuple", &[field], &[fields]) => {
                // A field takes at least a whole register.
                let (lanes, _) = module.ty(field).shape().unwrap_or_default();
                exact_or_natural(
                    &self.vectors,
                    8 * u64::from(lanes.max(8)) * u64::from(fields.max(1)),
                )
            }
            ("spirv.Padding", _, &[size]) => bytes(size, Alignments::both(1)),
            ("spirv.Type", _, &[_, size, align]) if size != 0 && align != 0 => {
                bytes(size, self.integer_align(align))
            }
            ("spirv.Type", ..) => bytes(4, self.integer_align(32)),
            _ => Measure {
                bits: self.pointer_bits(0).into(),
                align: self.pointer(0).align,
            },
        }
    }

    fn integer_align(&self, bits: u32) -> Alignments {
        let wide_enough = self.integers.iter().find(|spec| spec.bits >= bits);
        wide_enough
            .unwrap_or(&self.integers[self.integers.len() - 1])
            .align
    }

    fn measure_vector(&self, module: &Module, element: TypeId, lanes: u64) -> Measure {
        let element = self.measure(module, element);
        let bits = element.bits * lanes;

        let bytes = if module.dialect.has(VECTORS_ALIGN_AS_ARRAYS) {
            element.alloc_size() * lanes
        } else {
            bits.div_ceil(8)
        };
        exact_or_aligned(&self.vectors, bits, bytes)
    }

    fn measure_struct(
        &self,
        module: &Module,
        ty: TypeId,
        fields: &[TypeId],
        packed: bool,
        structs: &mut Measured,
    ) -> Measure {
        if let Some(&known) = structs.get(&ty) {
            return known;
        }
        let (end, widest) = self.place_fields(module, fields, packed, structs);
        let abi = if packed {
            1
        } else {
            widest.max(self.aggregate.abi)
        };
        let align = Alignments {
            abi,
            preferred: widest.max(self.aggregate.preferred),
        };
        let measure = Measure {
            bits: round_up(end, widest).saturating_mul(8),
            align,
        };
        structs.insert(ty, measure);
        measure
    }

    /// The end of the last field, and the greatest alignment of any.
    fn place_fields(
        &self,
        module: &Module,
        fields: &[TypeId],
        packed: bool,
        structs: &mut Measured,
    ) -> (u64, u64) {
        fields.iter().fold((0, 1), |(end, widest), &field| {
            let field = self.measure_remembering(module, field, structs);
            let align = if packed { 1 } else { field.align.abi };
            (
                round_up(end, align).saturating_add(field.alloc_size()),
                widest.max(align),
            )
        })
    }

    fn pointer(&self, address_space: u32) -> &PointerSpec {
        self.pointers
            .iter()
            .find(|spec| spec.address_space == address_space)
            .unwrap_or(&self.pointers[0])
    }

    fn apply(&mut self, specification: &str) -> Option<()> {
        if let Some(spaces) = specification.strip_prefix("ni:") {
            self.non_integral_spaces = numbers(spaces)?;
            return Some(());
        }
        match specification.split_at_checked(1)? {
            ("e", "") => self.big_endian = false,
            ("E", "") => self.big_endian = true,
            ("p", rest) => self.set_pointer(rest)?,
            ("i", rest) => set_alignment(&mut self.integers, rest)?,
            ("f", rest) => set_alignment(&mut self.floats, rest)?,
            ("v", rest) => set_alignment(&mut self.vectors, rest)?,
            ("a", rest) => self.aggregate = alignments(&numbers(rest.split_once(':')?.1)?)?,
            ("n", rest) => self.native_integers = numbers(rest)?,
            ("A", rest) => self.alloca_space = rest.parse().ok()?,
            ("P", rest) => self.program_space = rest.parse().ok()?,
            ("G", rest) => self.globals_space = rest.parse().ok()?,
            // Stack and function alignment and name mangling change no type.
            ("S" | "s" | "F" | "m", _) => {}
            _ => return None,
        }
        Some(())
    }

    fn set_pointer(&mut self, text: &str) -> Option<()> {
        let (head, rest) = text.split_once(':')?;
        let space = head
            .trim_start_matches(char::is_alphabetic)
            .split('(')
            .next()?;
        let address_space = if space.is_empty() {
            0
        } else {
            space.parse().ok()?
        };
        let numbers = numbers(rest)?;
        let bits = Some(numbers[0]).filter(|&bits| bits > 0)?;
        let index_bits = numbers.get(3).copied().unwrap_or(bits);
        let spec = PointerSpec {
            address_space,
            bits,
            index_bits,
            align: alignments(&numbers[1..])?,
        };
        match self
            .pointers
            .iter_mut()
            .find(|old| old.address_space == address_space)
        {
            Some(old) => *old = spec,
            None => self.pointers.push(spec),
        }
        Some(())
    }
}

#[derive(Clone, Copy)]
struct Measure {
    bits: u64,
    align: Alignments,
}

/// Structs already measured, without which shared fields would take exponential time.
type Measured = rustc_hash::FxHashMap<TypeId, Measure>;

impl Measure {
    fn alloc_size(self) -> u64 {
        round_up(self.bits.div_ceil(8), self.align.abi)
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

fn exact_or_natural(specs: &[AlignSpec], bits: u64) -> Measure {
    exact_or_aligned(specs, bits, bits.div_ceil(8))
}

/// By the specification for exactly this size, or else aligned to `bytes` rounded up.
fn exact_or_aligned(specs: &[AlignSpec], bits: u64, bytes: u64) -> Measure {
    let exact = specs
        .iter()
        .find(|spec| u64::from(spec.bits) == bits)
        .map(|spec| spec.align);
    Measure {
        bits,
        align: exact.unwrap_or_else(|| Alignments::both(bytes.next_power_of_two())),
    }
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split(':')
        .map(|number| number.parse().ok().filter(|&number| number < 1 << 24))
        .collect()
}

fn alignments(bits: &[u32]) -> Option<Alignments> {
    let bytes = |bits: u32| {
        (bits == 0 || bits >= 8 && bits.is_power_of_two()).then(|| u64::from(bits / 8).max(1))
    };
    let abi = bytes(*bits.first()?)?;
    let preferred = bits.get(1).map_or(Some(abi), |&bits| bytes(bits))?;
    (preferred >= abi).then_some(Alignments { abi, preferred })
}

fn set_alignment(specs: &mut Vec<AlignSpec>, text: &str) -> Option<()> {
    let numbers = numbers(text)?;
    let spec = AlignSpec {
        bits: numbers[0],
        align: alignments(&numbers[1..])?,
    };
    match specs.binary_search_by_key(&spec.bits, |old| old.bits) {
        Ok(index) => specs[index] = spec,
        Err(index) => specs.insert(index, spec),
    }
    Some(())
}
