//! How the types of an intrinsic follow from those that its name gives.

use super::llvm::{Llvm, Type};

pub(crate) const MOST_OVERLOADS: u32 = 10;

pub(crate) struct Signature {
    pub(crate) results: Vec<Part>,
    pub(crate) parameters: Vec<Part>,
    pub(crate) is_variadic: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Fixed(Type),
    /// From the overloaded type with this index.
    Derived(Relation, usize),
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Same,
    Element,
    /// As many lanes of this type.
    Shape(Type),
    Wider,
    Narrower,
    Bits,
    /// One in this many lanes.
    Part(u32),
    /// Each lane split into this many.
    Split(u32),
}

impl Relation {
    pub(crate) fn name(self, llvm: &Llvm) -> String {
        match self {
            Relation::Same => String::new(),
            Relation::Element => "element".to_owned(),
            Relation::Shape(lane) => llvm.suffix(lane),
            Relation::Wider => "wider".to_owned(),
            Relation::Narrower => "narrower".to_owned(),
            Relation::Bits => "bits".to_owned(),
            Relation::Part(count) => format!("part{count}"),
            Relation::Split(count) => format!("split{count}"),
        }
    }

    fn apply(self, llvm: &Llvm, ty: Type) -> Option<Type> {
        let (lane, lanes) = llvm.lanes(ty);
        let shaped = |lane| lanes.map_or(lane, |lanes| llvm.vector(lane, lanes));
        let narrowed = |divisor| match llvm.int_width(lane) {
            Some(width) => Some(llvm.int(width / divisor)),
            None => (lane == llvm.float(64)).then(|| llvm.float(64 / divisor)),
        };
        Some(match self {
            Relation::Same => ty,
            Relation::Element => lanes.map(|_| lane)?,
            Relation::Shape(lane) => shaped(lane),
            Relation::Wider => shaped(llvm.int(2 * llvm.int_width(lane)?)),
            Relation::Narrower => shaped(narrowed(2)?),
            Relation::Bits => llvm.vector(llvm.int(llvm.int_width(lane).unwrap_or(64)), lanes?),
            Relation::Part(count) => llvm.vector(lane, lanes? / count),
            Relation::Split(count) => llvm.vector(narrowed(count)?, lanes? * count),
        })
    }
}

impl Signature {
    /// Instantiates the intrinsic with two sets of telltale types, and sees what comes out.
    pub(crate) fn of(llvm: &Llvm, id: u32) -> Self {
        let telltales = |lane: &dyn Fn(u32) -> Type, lanes: u32| {
            let slots = 0..MOST_OVERLOADS;
            Vec::from_iter(slots.map(|slot| llvm.vector(lane(slot), lanes * (2 * slot + 11))))
        };
        let integers = telltales(&|slot| llvm.int(8 * (2 * slot + 11)), 840);
        let floats = telltales(&|_| llvm.float(64), 1680);
        let [first, second] = [&integers, &floats].map(|types| llvm.intrinsic_type(id, types));
        let part = |(first, second): (Type, Type)| {
            if first == second {
                return Part::Fixed(first);
            }
            let plain = [
                Relation::Same,
                Relation::Bits,
                Relation::Element,
                Relation::Narrower,
            ];
            let relations = (plain.into_iter())
                .chain((2..=8).map(Relation::Part))
                .chain([2, 4].map(Relation::Split))
                .chain([Relation::Shape(llvm.lanes(first).0), Relation::Wider]);
            let mut candidates = relations
                .flat_map(|relation| (0..integers.len()).map(move |slot| (relation, slot)));
            let found = candidates.find(|&(relation, slot)| {
                relation.apply(llvm, integers[slot]) == Some(first)
                    && relation
                        .apply(llvm, floats[slot])
                        .is_none_or(|ty| ty == second)
            });
            found.map_or(Part::Unknown, |(relation, slot)| {
                Part::Derived(relation, slot)
            })
        };
        let parts = |list: fn(&Llvm, Type) -> Vec<Type>| {
            list(llvm, first)
                .into_iter()
                .zip(list(llvm, second))
                .map(part)
                .collect()
        };
        Signature {
            results: parts(Llvm::results),
            parameters: parts(Llvm::parameters),
            is_variadic: llvm.is_variadic(first),
        }
    }

    pub(crate) fn overloads(&self) -> usize {
        let slots = self
            .results
            .iter()
            .chain(&self.parameters)
            .map(|part| match part {
                Part::Derived(_, slot) => slot + 1,
                _ => 0,
            });
        slots.max().unwrap_or(0)
    }

    /// The function's type for these overloaded types, if it has one.
    pub(crate) fn instance(&self, llvm: &Llvm, overloads: &[Type]) -> Option<Type> {
        let types = |parts: &[Part]| {
            let ty = |part: &Part| match *part {
                Part::Fixed(ty) => Some(ty),
                Part::Derived(relation, slot) => relation.apply(llvm, overloads[slot]),
                Part::Unknown => None,
            };
            parts.iter().map(ty).collect::<Option<Vec<_>>>()
        };
        Some(llvm.function_type(
            &types(&self.results)?,
            &types(&self.parameters)?,
            self.is_variadic,
        ))
    }
}
