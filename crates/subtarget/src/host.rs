//! The processor that the program runs on, for `-mcpu=native`.

use crate::{Catalog, Target};

const X86_HOSTS: &str = include_str!("../data/x86-hosts.txt");

/// What an X86 processor says of itself.
struct Identity {
    vendor: String,
    family: u32,
    model: u32,
    /// LLVM's name for each feature that can be asked about, and whether it is there.
    features: Vec<(&'static str, bool)>,
}

impl Catalog {
    /// The host as values of `-mcpu` and `-mattr`. `None` unless it is one of this catalog's CPUs.
    pub fn host(&self) -> Option<(&'static str, String)> {
        let identity = Identity::of_host().filter(|_| self.target() == Target::X86)?;
        let cpu = identity.cpu().filter(|cpu| self.cpu(cpu).is_some())?;
        let known = (identity.features.iter()).filter(|(name, _)| self.feature(name).is_some());
        let switches: Vec<String> = known
            .map(|&(name, present)| format!("{}{name}", if present { '+' } else { '-' }))
            .collect();
        Some((cpu, switches.join(",")))
    }
}

impl Identity {
    fn cpu(&self) -> Option<&'static str> {
        X86_HOSTS.lines().find_map(|line| {
            let words: Vec<&str> = line.split(' ').collect();
            let [cpu, vendor, family, ref rest @ ..] = words[..] else {
                return None;
            };
            let mut needed = rest.iter().filter_map(|word| word.strip_prefix('+'));
            let fits = vendor == self.vendor
                && is_in_range(self.family, family)
                && rest.iter().any(|models| is_in_range(self.model, models))
                && needed.all(|name| self.features.contains(&(name, true)));
            fits.then_some(cpu)
        })
    }

    #[cfg(target_arch = "x86_64")]
    fn of_host() -> Option<Self> {
        use std::arch::x86_64::__cpuid;

        macro_rules! detected {
            ($($name:tt)*) => {
                vec![("bmi", is_x86_feature_detected!("bmi1")), $(($name, is_x86_feature_detected!($name))),*]
            };
        }
        let (name, signature) = (__cpuid(0), __cpuid(1).eax);
        let vendor = [name.ebx, name.edx, name.ecx].map(u32::to_le_bytes);
        let nibble = |shift: u32| signature >> shift & 0xf;
        Some(Self {
            vendor: String::from_utf8_lossy(vendor.as_flattened()).into_owned(),
            family: nibble(8) + (signature >> 20 & 0xff),
            model: nibble(16) << 4 | nibble(4),
            features: detected!(
                "sse3" "ssse3" "sse4.1" "sse4.2" "sse4a" "popcnt" "lzcnt" "bmi2" "movbe" "avx" "avx2" "fma"
                "f16c" "gfni" "avxneconvert" "avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl"
                "avx512vbmi" "avx512vbmi2" "avx512vnni" "avx512bitalg" "avx512vpopcntdq" "avx512bf16"
                "avx512fp16"
            ),
        })
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn of_host() -> Option<Self> {
        None
    }
}

/// `range` is one hexadecimal number, or two with a dash between them.
fn is_in_range(number: u32, range: &str) -> bool {
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let bound = |digits| u32::from_str_radix(digits, 16).ok();
    (bound(first).zip(bound(last))).is_some_and(|(first, last)| (first..=last).contains(&number))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cpu(vendor: &str, family: u32, model: u32, feature: &'static str) -> Option<&'static str> {
        let (vendor, features) = (vendor.to_owned(), vec![(feature, true)]);
        Identity {
            vendor,
            family,
            model,
            features,
        }
        .cpu()
    }

    #[test]
    fn a_host_is_named_by_its_model_and_features() {
        assert_eq!(cpu("GenuineIntel", 6, 0x55, "avx"), Some("skylake-avx512"));
        assert_eq!(
            cpu("GenuineIntel", 6, 0x55, "avx512vnni"),
            Some("cascadelake")
        );
        assert_eq!(cpu("AuthenticAMD", 0x19, 0x61, "avx"), Some("znver4"));
        assert_eq!(cpu("AuthenticAMD", 6, 0x55, "avx"), None);
    }
}
