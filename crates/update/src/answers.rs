//! What each RUN line printed for each function of the file.

use std::collections::HashMap;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Function, printed_functions};

use crate::Error;
use crate::note::Filters;

/// The lines to check, or none if the function was not printed or is checked by hand.
pub(crate) type Body<'a> = Option<Vec<&'a [u8]>>;

/// For each function, a body for each call.
pub(crate) fn by_function<'a>(
    functions: &[Function],
    calls: &[CheckCall],
    outputs: &'a [Vec<u8>],
    filters: &Filters,
) -> Result<Vec<Vec<Body<'a>>>, Error> {
    // Functions that have a number instead of a name all print the same name.
    let mut indices: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (index, function) in functions.iter().enumerate() {
        indices.entry(&function.name).or_default().push(index);
    }
    let mut bodies = vec![vec![None; calls.len()]; functions.len()];
    for (run, (call, output)) in calls.iter().zip(outputs).enumerate() {
        let printed = printed_functions(output);
        if printed.is_empty() {
            return Err(Error::at(
                call.line,
                "this RUN line gives FileCheck no costs; is `2>&1` missing?",
            ));
        }
        let mut next = 0;
        for mut function in printed {
            let known = indices.get(function.name).map_or(&[][..], Vec::as_slice);
            let Some(&index) = known.get(known.partition_point(|&index| index < next)) else {
                let name = function.name.as_bstr();
                return Err(Error::at(
                    call.line,
                    format!(
                        "this RUN line prints the function '{name}', which the file does not define in that place"
                    ),
                ));
            };
            if !filters.is_empty() {
                function.lines.retain(|line| filters.keeps(line));
            }
            bodies[index][run] = Some(function.lines);
            next = index + 1;
        }
    }
    Ok(bodies)
}
