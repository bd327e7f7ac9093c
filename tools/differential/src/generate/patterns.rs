//! The families of cases. Each is a file of patterns, in the language that `docs/opt.md` describes.

use costlit_oracle::early::MASKED_ALIGN_ARGUMENT;
use costlit_release::Release;
use costlit_subtarget::Target;

macro_rules! family {
    ($weight:literal, $name:literal) => {
        (
            $weight,
            $name,
            include_str!(concat!("../../patterns/", $name, ".txt")),
        )
    };
}

/// Each family's share of the instructions, its name and its patterns.
type Source = (u32, &'static str, &'static str);

const FAMILIES: [Source; 19] = [
    family!(14, "int"),
    family!(6, "float"),
    family!(13, "cast"),
    family!(5, "compare"),
    family!(4, "select"),
    family!(6, "memory"),
    family!(3, "masked"),
    family!(3, "gather"),
    family!(4, "gep"),
    family!(4, "lane"),
    family!(9, "shuffle"),
    family!(5, "reduce"),
    family!(7, "int-intrinsic"),
    family!(5, "float-intrinsic"),
    family!(3, "other-intrinsic"),
    family!(2, "control"),
    family!(7, "context"),
    family!(2, "opaque"),
    family!(5, "tree"),
];

/// The share of the family `own`, which is the target's file under `patterns/targets/`.
const OWN_FAMILY_WEIGHT: u32 = 7;

pub(crate) struct Family {
    pub(crate) name: &'static str,
    pub(crate) weight: u32,
    pub(crate) patterns: Vec<Pattern>,
}

pub(crate) struct Pattern {
    pub(crate) weight: u32,
    pub(crate) lines: Vec<&'static str>,
}

/// The release and the target that cases are made for.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub(crate) release: Release,
    pub(crate) target: Option<Target>,
}

impl Subject {
    pub(crate) fn target_name(self) -> &'static str {
        self.target.map_or("none", Target::folder)
    }

    /// The text of the target's file under `machines/`.
    pub(crate) fn machines(self) -> &'static str {
        self.file_in("machines")
    }

    /// The target's own file in a folder of this tool. It is empty if there is none.
    fn file_in(self, folder: &str) -> &'static str {
        let path = format!(
            "{}/{folder}/{}.txt",
            env!("CARGO_MANIFEST_DIR"),
            self.target_name()
        );
        std::fs::read_to_string(path).unwrap_or_default().leak()
    }

    /// Tests a word such as `arm`, `14`, `arm-14`, `18..20` or `arm-..21`.
    pub(crate) fn is(self, word: &str) -> bool {
        let has_release = |part: &str| match part.split_once("..") {
            Some((first, last)) => (first.parse().unwrap_or(0)..=last.parse().unwrap_or(u32::MAX))
                .contains(&self.release.number()),
            None => part.parse() == Ok(self.release.number()),
        };
        (word.split('-')).all(|part| part == self.target_name() || has_release(part))
    }

    pub(crate) fn families(self) -> Vec<Family> {
        let own = (OWN_FAMILY_WEIGHT, "own", self.file_in("patterns/targets"));
        let families = FAMILIES
            .iter()
            .chain([&own])
            .map(|&(weight, name, text)| Family {
                name,
                weight,
                patterns: self.patterns(text),
            });
        families
            .filter(|family| !family.patterns.is_empty())
            .collect()
    }

    pub(crate) fn patterns(self, text: &'static str) -> Vec<Pattern> {
        text.split("\n\n")
            .filter_map(|paragraph| self.pattern(paragraph))
            .collect()
    }

    fn pattern(self, paragraph: &'static str) -> Option<Pattern> {
        let mut pattern = Pattern {
            weight: 1,
            lines: Vec::new(),
        };
        for line in paragraph.lines() {
            match line.split_once(' ') {
                Some(("#", _)) => {}
                Some(("weight", weight)) => {
                    pattern.weight = weight.parse().expect("a weight is a number")
                }
                Some(("only", words)) if words.split(' ').any(|word| self.is(word)) => {}
                Some(("only", _)) => return None,
                _ if self.release.has(MASKED_ALIGN_ARGUMENT)
                    && let Some(line) = with_align_argument(line) =>
                {
                    pattern.lines.push(line.leak())
                }
                _ => pattern.lines.push(line),
            }
        }
        (!pattern.lines.is_empty()).then_some(pattern)
    }
}

/// Moves the `align` of a masked access behind its pointer.
fn with_align_argument(line: &str) -> Option<String> {
    let (before, rest) = line
        .contains("@llvm.masked.")
        .then_some(line)?
        .split_once(" align ")?;
    let (align_and_pointer, after) = rest.split_once(", ")?;
    let (align, pointer) = align_and_pointer.rsplit_once(' ')?;
    Some(format!("{before} {pointer}, i32 {align}, {after}"))
}
