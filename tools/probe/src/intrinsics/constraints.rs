//! Which types LLVM lets an intrinsic be overloaded on.

use super::llvm::{Llvm, Type};
use super::signature::Signature;

/// An integer, a float, a pointer, a vector of each, and anything else.
const LETTERS: &str = "ifpIFPo";
const CLASSES: usize = LETTERS.len();
const LANES: u32 = 840;
/// The verifier is asked about every mix of classes.
const MOST_VERIFIED: usize = 3;

#[derive(Clone)]
pub(crate) struct Constraint {
    classes: Vec<usize>,
    /// Whether it must have as many lanes as the others that are tied.
    is_tied: bool,
}

impl Constraint {
    pub(crate) fn text(&self) -> String {
        let letters = self.classes.iter().map(|&class| &LETTERS[class..=class]);
        let letters: String = letters.filter(|_| self.classes.len() < CLASSES).collect();
        letters + if self.is_tied { "=" } else { "" }
    }
}

pub(crate) struct Prober<'p> {
    pub(crate) llvm: &'p Llvm,
    /// With `llvm.`, and without suffixes.
    pub(crate) name: &'p str,
    pub(crate) id: u32,
    pub(crate) signature: &'p Signature,
}

impl Prober<'_> {
    /// One for each overloaded type, by the intrinsic's signature alone.
    pub(crate) fn declared(&self) -> Vec<Constraint> {
        let fits = |mix: &[usize]| {
            let ty = self.signature.instance(self.llvm, &self.types(mix));
            ty.is_some_and(|ty| self.llvm.has_attributes(self.name, ty))
        };
        let likely = vec![vec![3, 4, 2, 5]; self.signature.overloads()];
        let valid = mixes(&likely).find(|mix| fits(mix));
        let constraint = |slot: usize| {
            let allows = |&class: &usize| {
                valid.clone().is_none_or(|mut mix| {
                    mix[slot] = class;
                    fits(&mix)
                })
            };
            Constraint {
                classes: (0..CLASSES).filter(allows).collect(),
                is_tied: false,
            }
        };
        (0..likely.len()).map(constraint).collect()
    }

    /// What is left of `declared` once the verifier has seen calls. `None` if it takes none of them,
    /// as for an intrinsic that needs particular arguments.
    pub(crate) fn verified(&self, declared: &[Constraint]) -> Option<Vec<Constraint>> {
        let choices = Vec::from_iter(declared.iter().map(|constraint| constraint.classes.clone()));
        let mixes = (choices.len() <= MOST_VERIFIED).then(|| mixes(&choices))?;
        let valid = Vec::from_iter(mixes.filter(|mix| self.verifies(&self.types(mix))));
        let is_vector = |class: usize| (3..6).contains(&class);
        let widest = valid
            .iter()
            .max_by_key(|mix| mix.iter().filter(|&&class| is_vector(class)).count())?;
        let constraint = |slot: usize| {
            let refuses = |lanes| {
                let mut types = self.types(widest);
                types[slot] = self.sample(widest[slot], lanes);
                !self.verifies(&types)
            };
            Constraint {
                classes: (0..CLASSES)
                    .filter(|&class| valid.iter().any(|mix| mix[slot] == class))
                    .collect(),
                is_tied: refuses(LANES * 2) && refuses(LANES / 2),
            }
        };
        Some((0..declared.len()).map(constraint).collect())
    }

    /// Types that the intrinsic can have.
    pub(crate) fn example(&self, constraints: &[Constraint]) -> Vec<Type> {
        let class = |constraint: &Constraint| {
            let mut classes = constraint.classes.iter().copied();
            classes
                .clone()
                .find(|&class| class >= 3)
                .or(classes.next())
                .unwrap_or(3)
        };
        self.types(&Vec::from_iter(constraints.iter().map(class)))
    }

    fn verifies(&self, types: &[Type]) -> bool {
        let ty = self.signature.instance(self.llvm, types);
        ty.is_some_and(|ty| {
            self.llvm
                .verifies_call(&self.llvm.intrinsic_name(self.id, types), ty)
        })
    }

    fn types(&self, mix: &[usize]) -> Vec<Type> {
        mix.iter().map(|&class| self.sample(class, LANES)).collect()
    }

    fn sample(&self, class: usize, lanes: u32) -> Type {
        let llvm = self.llvm;
        let scalar = [llvm.int(64), llvm.float(64), llvm.pointer()][class % 3];
        match class {
            0..3 => scalar,
            3..6 => llvm.vector(scalar, lanes),
            _ => llvm.structure(&[scalar; 2]),
        }
    }
}

/// Every way to take one of each list.
fn mixes(choices: &[Vec<usize>]) -> impl Iterator<Item = Vec<usize>> {
    (0..choices.iter().map(Vec::len).product()).map(move |mut number: usize| {
        let pick = |list: &Vec<usize>| {
            let class = list[number % list.len()];
            number /= list.len();
            class
        };
        choices.iter().map(pick).collect()
    })
}
