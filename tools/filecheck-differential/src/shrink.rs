//! Makes a case smaller while it still shows a difference.

use anyhow::Result;
use costlit_filecheck_differential::Case;

pub(crate) fn shrink(
    mut case: Case,
    mut differs: impl FnMut(&Case) -> Result<bool>,
) -> Result<Case> {
    for index in (0..case.flags.len()).rev() {
        let mut smaller = case.clone();
        smaller.flags.remove(index);
        if differs(&smaller)? {
            case = smaller;
        }
    }
    let parts: [fn(&mut Case) -> &mut Vec<u8>; 2] =
        [|case| &mut case.check, |case| &mut case.input];
    for length in [32, 12, 5, 3, 2, 1] {
        for part in parts {
            let mut start = 0;
            while start + length <= part(&mut case).len() {
                let mut smaller = case.clone();
                part(&mut smaller).drain(start..start + length);
                if differs(&smaller)? {
                    case = smaller;
                } else {
                    start += length.div_ceil(4);
                }
            }
        }
    }
    Ok(case)
}
