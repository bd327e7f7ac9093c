//! One generated function, in a form that can be cut down.

use std::fmt;

const PRELUDE: &str = include_str!("../../patterns/prelude.ll");

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub(crate) attributes: Vec<String>,
    /// Names and types.
    pub(crate) parameters: Vec<(String, String)>,
    pub(crate) body: Vec<Statement>,
}

/// An instruction or a label.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    /// Its name and type.
    pub(crate) result: Option<(String, String)>,
    pub(crate) text: String,
}

impl Statement {
    pub(crate) fn is_label(&self) -> bool {
        self.text.ends_with(':')
    }

    fn opcode(&self) -> &str {
        self.text.split(' ').next().unwrap_or_default()
    }

    /// Whether the function's blocks depend on it.
    pub(crate) fn is_structure(&self) -> bool {
        let opcodes = [
            "ret",
            "br",
            "switch",
            "indirectbr",
            "invoke",
            "landingpad",
            "resume",
            "unreachable",
        ];
        self.is_label() || opcodes.contains(&self.opcode())
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.result {
            Some((name, _)) => write!(out, "{name} = {}", self.text),
            None => out.write_str(&self.text),
        }
    }
}

impl Case {
    pub(crate) fn new(attributes: Vec<String>) -> Self {
        Self {
            attributes,
            parameters: Vec::new(),
            body: Vec::new(),
        }
    }

    /// An unfinished body gets a `ret void`, which is not compared.
    pub(crate) fn is_finished(&self) -> bool {
        self.body
            .last()
            .is_some_and(|last| last.is_structure() && !last.is_label())
    }

    pub(crate) fn instruction_count(&self) -> usize {
        self.body
            .iter()
            .filter(|statement| !statement.is_label())
            .count()
    }

    pub(crate) fn spell(&self, name: &str) -> String {
        let mut body = String::new();
        for statement in &self.body {
            let indent = if statement.is_label() { "" } else { "  " };
            body += &format!("{indent}{statement}\n");
        }
        if !self.is_finished() {
            body += "  ret void\n";
        }
        let used = self
            .parameters
            .iter()
            .filter(|(name, _)| mentions(&body, name));
        let parameters: Vec<String> = used.map(|(name, ty)| format!("{ty} {name}")).collect();
        let mut suffix: String = self
            .attributes
            .iter()
            .flat_map(|each| [" ", each])
            .collect();
        if body.contains("landingpad") {
            suffix += " personality i32 (...)* @personality";
        }
        let (result, parameters) = (self.return_type(), parameters.join(", "));
        format!("define {result} @{name}({parameters}){suffix} {{\n{body}}}\n")
    }

    fn return_type(&self) -> &str {
        let returned = self
            .body
            .iter()
            .find_map(|each| each.text.strip_prefix("ret ")?.rsplit_once(' '));
        returned.map_or("void", |(ty, _)| ty)
    }
}

/// The globals, declarations and metadata that some functions need.
pub(crate) fn prelude(functions: &str) -> String {
    let is_needed = |line: &&str| {
        let name = line
            .find(['@', '!'])
            .and_then(|start| line[start..].split([' ', '(']).next());
        name.is_some_and(|name| mentions(functions, name))
    };
    PRELUDE
        .lines()
        .filter(is_needed)
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn mentions(text: &str, name: &str) -> bool {
    let ends_there = |rest: &str| !rest.starts_with(|next: char| next.is_alphanumeric());
    text.split(name).skip(1).any(ends_there)
}
