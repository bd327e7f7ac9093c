//! Builds the IR that a family's rows are measured with.

use std::fmt::{self, Write as _};
use std::ops::Range;

use costlit_cost_tables::{Scalar, Shape, Ty};
use costlit_ir::Dialect;
use costlit_oracle::early::{EARLY_SYNTAX, TypedPointers, without_splats};
use costlit_release::{Behaviour, Release};

const ROUNDS_VECTORS_TO_LONGS: Behaviour = Behaviour::since(Release::Llvm20);
/// `lrint` and `llrint` take vectors too.
const CONVERTS_VECTORS_TO_LONGS: Behaviour = Behaviour::since(Release::Llvm18);

/// A crash of opt loses one function, and many functions make opt slow.
const QUESTIONS_PER_FUNCTION: usize = 50;

/// Shows a type as the IR spells it.
#[derive(Clone, Copy)]
pub(crate) struct Ir(pub(crate) Ty);

impl fmt::Display for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = Ir(self.0.element());
        match (self.0.shape(), self.0.scalar()) {
            (Shape::Fixed(lanes), _) => write!(f, "<{lanes} x {element}>"),
            (Shape::Scalable(lanes), _) => write!(f, "<vscale x {lanes} x {element}>"),
            (_, Scalar::Int(bits)) => write!(f, "i{bits}"),
            (_, Scalar::Ptr(_)) => f.write_str("ptr"),
            (_, Scalar::F16) => f.write_str("half"),
            (_, Scalar::BF16) => f.write_str("bfloat"),
            (_, Scalar::F32) => f.write_str("float"),
            (_, Scalar::F64) => f.write_str("double"),
            (_, Scalar::F80) => f.write_str("x86_fp80"),
            (_, Scalar::F128) => f.write_str("fp128"),
            (_, Scalar::PpcF128) => f.write_str("ppc_fp128"),
        }
    }
}

/// One instruction whose cost is measured.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) function: usize,
    /// Its place among its function's instructions.
    pub(crate) line: usize,
    /// Its arguments, and its instructions with their neighbours.
    extent: [Range<usize>; 2],
    pub(crate) stage: usize,
    /// Whether a wrong answer may be mended with an exact row.
    pub(crate) may_be_exception: bool,
}

#[derive(Default)]
struct Function {
    parameters: Vec<String>,
    lines: Vec<String>,
    questions: usize,
}

impl Function {
    /// Types the pointers and writes out the splats, from this parameter and this line on.
    fn respell_from(&mut self, [parameter, line]: [usize; 2]) {
        let parameters = &mut self.parameters[parameter..];
        let named = parameters.iter().filter_map(|it| it.rsplit_once(' '));
        let mut pointers = TypedPointers::new(named.map(|(ty, name)| (name, ty)));
        for line in &mut self.lines[line..] {
            let start = line.find(" = ").map_or(0, |equals| equals + " = ".len());
            let (casts, text) = pointers.respell(None, &without_splats(&line[start..]));
            assert!(casts.is_empty(), "each pointer of a question has one use");
            line.replace_range(start.., &text);
        }
        for parameter in parameters {
            if let Some((ty, name)) = parameter.rsplit_once(' ') {
                *parameter = format!("{} {name}", pointers.type_of(name, ty));
            }
        }
    }
}

/// The questions of one family, in the order in which their rows are fitted.
///
/// Ask first about what other answers build on: scalars before vectors, `sdiv` before `srem`.
#[derive(Default)]
pub(crate) struct Questions {
    release: Release,
    functions: Vec<Function>,
    pub(crate) list: Vec<Question>,
    stage: usize,
}

/// Writes one question's arguments and neighbours.
pub(crate) struct Writer<'a> {
    function: &'a mut Function,
    users: Vec<String>,
}

impl Writer<'_> {
    /// A new argument of the function.
    pub(crate) fn arg(&mut self, ty: impl fmt::Display) -> String {
        let name = format!("%a{}", self.function.parameters.len());
        self.function.parameters.push(format!("{ty} {name}"));
        name
    }

    /// A new argument, after its type: `i32 %a0`.
    pub(crate) fn typed(&mut self, ty: impl fmt::Display) -> String {
        format!("{ty} {}", self.arg(&ty))
    }

    /// Adds an instruction before the one that is asked about, and gives its name.
    pub(crate) fn before(&mut self, text: impl AsRef<str>) -> String {
        let (text, name) = (text.as_ref(), format!("%v{}", self.function.lines.len()));
        let is_void = text.starts_with("store ") || text.starts_with("call void ");
        self.function.lines.push(if is_void {
            text.to_owned()
        } else {
            format!("{name} = {text}")
        });
        name
    }

    /// Adds an instruction after it, in which `%it` stands for its result.
    pub(crate) fn after(&mut self, text: String) {
        self.users.push(text);
    }
}

impl Questions {
    /// A question about an intrinsic that the release does not have is left out.
    pub(crate) fn new(release: Release) -> Self {
        Self {
            release,
            ..Self::default()
        }
    }

    /// Rows that the questions so far have reached are settled: later ones cannot change them.
    pub(crate) fn next_stage(&mut self) {
        self.stage += 1;
    }

    /// Asks about an instruction on `ty`. A type of odd length or width helps to choose
    /// among rows and shows faults in the rules, but never gets a row of its own.
    pub(crate) fn ask(&mut self, ty: Ty, write: impl FnOnce(&mut Writer) -> String) {
        let is_usual = ty.is_float() || ty.lane_bits().is_power_of_two();
        self.push(is_usual && ty.lanes().is_power_of_two(), write);
    }

    pub(crate) fn push(
        &mut self,
        may_be_exception: bool,
        write: impl FnOnce(&mut Writer) -> String,
    ) {
        if self
            .functions
            .last()
            .is_none_or(|last| last.questions == QUESTIONS_PER_FUNCTION)
        {
            self.functions.push(Function::default());
        }
        let index = self.functions.len() - 1;
        let mut writer = Writer {
            function: &mut self.functions[index],
            users: Vec::new(),
        };
        let starts = [
            writer.function.parameters.len(),
            writer.function.lines.len(),
        ];
        let Some(text) = in_release(write(&mut writer), self.release) else {
            writer.function.parameters.truncate(starts[0]);
            writer.function.lines.truncate(starts[1]);
            return;
        };
        let line = writer.function.lines.len();
        let name = writer.before(text);
        for user in std::mem::take(&mut writer.users) {
            writer.before(user.replace("%it", &name));
        }
        if self.release.has(EARLY_SYNTAX) {
            writer.function.respell_from(starts);
        }
        writer.function.questions += 1;
        self.list.push(Question {
            function: index,
            line,
            extent: [
                starts[0]..writer.function.parameters.len(),
                starts[1]..writer.function.lines.len(),
            ],
            stage: self.stage,
            may_be_exception,
        });
    }

    pub(crate) fn text_of(&self, question: &Question) -> &str {
        let line = &self.functions[question.function].lines[question.line];
        line.split_once(" = ").map_or(line, |(_, text)| text)
    }

    /// A function for one question, and the question's place among its instructions.
    pub(crate) fn alone(&self, question: &Question, attributes: &str) -> (String, usize) {
        let (function, [parameters, lines]) =
            (&self.functions[question.function], question.extent.clone());
        let index = question.line - lines.start;
        let (parameters, lines) = (
            function.parameters[parameters].join(", "),
            function.lines[lines].join("\n"),
        );
        (
            format!("define void @f({parameters}) {attributes} {{\n{lines}\n}}\n"),
            index,
        )
    }

    /// Each function's IR.
    pub(crate) fn functions(&self, attributes: &str) -> Vec<String> {
        let text = |(index, function): (usize, &Function)| {
            let parameters = function.parameters.join(", ");
            let mut text = format!("define void @f{index}({parameters}) {attributes} {{\n");
            for line in &function.lines {
                let _ = writeln!(text, "  {line}");
            }
            text + "  ret void\n}\n"
        };
        self.functions.iter().enumerate().map(text).collect()
    }
}

/// The instruction with the release's name for its intrinsic. None if it has no such intrinsic.
fn in_release(text: String, release: Release) -> Option<String> {
    let Some((before, call)) = text.split_once("@llvm.") else {
        return Some(text);
    };
    let (dialect, name) = (Dialect::from(release), call.split('(').next()?);
    let rounds_vector = name.starts_with("lround.") && !name.starts_with("lround.i");
    let converts_vector = name.contains("lrint.") && !name.contains("lrint.i");
    if rounds_vector && !release.has(ROUNDS_VECTORS_TO_LONGS)
        || converts_vector && !release.has(CONVERTS_VECTORS_TO_LONGS)
    {
        return None;
    }
    if dialect.has_intrinsic(name) {
        return Some(text);
    }
    (dialect.has_intrinsic(&format!("experimental.{name}")))
        .then(|| format!("{before}@llvm.experimental.{call}"))
}
