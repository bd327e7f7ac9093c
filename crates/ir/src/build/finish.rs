//! The checks and numberings that need the whole module.

use rayon::ThreadPool;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builder, Result, fail};
use crate::{Constant, Global, GlobalId, GlobalKind, Module, Type, TypeId, Value, limits};

impl Builder {
    /// Every name that was used must have been defined.
    pub(crate) fn finish(mut self, pool: Option<&ThreadPool>) -> Module {
        if self.module.globals.iter().any(is_unnamed) {
            number_globals(&mut self.module);
        }
        if self.module.types.iter().any(is_numbered) {
            renumber_types(&mut self.module);
        }
        self.upgrade_module(pool);
        self.module
    }

    /// Holds named structs, each with its offset, to the limit of nesting. Call it once all have
    /// their fields.
    pub(crate) fn check_structs(
        &self,
        named: impl IntoIterator<Item = (TypeId, usize)>,
    ) -> Result<()> {
        let mut depths = FxHashMap::default();
        for (ty, offset) in named {
            if depth(&self.module, ty, limits::NESTING, &mut depths).is_none() {
                return fail(
                    offset,
                    format!(
                        "the type '{}' contains itself, or is nested more than {} deep",
                        self.module.type_name(ty),
                        limits::NESTING
                    ),
                );
            }
        }
        Ok(())
    }
}

fn is_unnamed(global: &Global) -> bool {
    global.name.is_empty()
}

fn number_globals(module: &mut Module) {
    let order = module.global_order().iter().copied();
    let unnamed = Vec::from_iter(order.filter(|&id| is_unnamed(module.global(id))));
    for (id, number) in unnamed.into_iter().zip(0..) {
        module.globals[id.index()].number = number;
    }
}

/// How deeply a type holds others by value. `None` if that is more than `allowed`.
fn depth(
    module: &Module,
    id: TypeId,
    allowed: u32,
    known: &mut FxHashMap<TypeId, u32>,
) -> Option<u32> {
    if let Some(&depth) = known.get(&id) {
        return (depth <= allowed).then_some(depth);
    }
    let mut deepest = 0;
    if module.ty(id).is_aggregate() {
        for part in module.ty(id).parts() {
            deepest = deepest.max(depth(module, part, allowed.checked_sub(1)?, known)? + 1);
        }
        known.insert(id, deepest);
    }
    Some(deepest)
}

fn is_numbered(ty: &Type) -> bool {
    matches!(ty, Type::Struct { name: Some(name), .. } if name.starts_with(|first: char| first.is_ascii_digit()))
}

/// LLVM numbers the structs that have no name in the order it meets them, whatever the source says.
fn renumber_types(module: &mut Module) {
    let mut finder = TypeFinder {
        module,
        seen_types: FxHashSet::default(),
        seen_values: FxHashSet::default(),
        found: Vec::new(),
    };
    (module.global_order().iter()).for_each(|&id| finder.global(id, module.global(id)));
    let found = finder.found;
    let mut numbers = 0..;
    for id in found {
        if is_numbered(module.ty(id))
            && let Type::Struct {
                name: Some(name), ..
            } = &mut module.types[id.index()]
        {
            *name = numbers.next().unwrap_or(0u32).to_string().into();
        }
    }
}

struct TypeFinder<'m> {
    module: &'m Module,
    seen_types: FxHashSet<TypeId>,
    seen_values: FxHashSet<Value>,
    found: Vec<TypeId>,
}

impl TypeFinder<'_> {
    fn global(&mut self, id: GlobalId, global: &Global) {
        self.ty(global.value_type);
        global
            .initializer
            .into_iter()
            .for_each(|value| self.value(value));
        let Some(function) = self
            .module
            .function(id)
            .filter(|_| global.kind == GlobalKind::Function)
        else {
            return;
        };
        function
            .arguments()
            .for_each(|argument| self.attributes(self.module.argument_attributes(argument)));
        for inst in function.instructions() {
            self.ty(inst.ty());
            inst.operands()
                .iter()
                .for_each(|&operand| self.value(operand));
            inst.source_type().into_iter().for_each(|ty| self.ty(ty));
            if let Some(call) = inst.as_call() {
                (0..call.arguments().len())
                    .for_each(|index| self.attributes(call.argument_attributes(index)));
            }
        }
    }

    fn attributes(&mut self, attributes: &crate::Attributes) {
        for attribute in attributes.iter() {
            if let crate::AttributeValue::Type(ty) = attribute.value {
                self.ty(ty);
            }
        }
    }

    fn value(&mut self, value: Value) {
        let Some(constant) = self
            .module
            .as_constant(value)
            .filter(|_| self.seen_values.insert(value))
        else {
            return;
        };
        self.ty(constant.ty());
        let operands = match constant.kind() {
            Constant::Aggregate(members) => members,
            Constant::Expr(expression) => {
                expression
                    .source_type
                    .into_iter()
                    .for_each(|ty| self.ty(ty));
                &expression.operands
            }
            _ => return,
        };
        operands
            .iter()
            .for_each(|&operand| self.value(Value::Const(operand)));
    }

    fn ty(&mut self, root: TypeId) {
        let mut pending = Vec::from_iter(self.seen_types.insert(root).then_some(root));
        while let Some(id) = pending.pop() {
            self.found.push(id);
            pending.extend(
                self.module
                    .ty(id)
                    .parts()
                    .rev()
                    .filter(|&part| self.seen_types.insert(part)),
            );
        }
    }
}
