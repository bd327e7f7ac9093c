//! The attributes that flags give to every function. They show in the numbers of attribute groups.

use costlit_cost_model::Settings;
use costlit_subtarget::flag_switches;

const COPIED: [(&str, &str); 5] = [
    ("frame-pointer", "frame-pointer"),
    ("enable-no-infs-fp-math", "no-infs-fp-math"),
    ("enable-no-nans-fp-math", "no-nans-fp-math"),
    ("enable-no-signed-zeros-fp-math", "no-signed-zeros-fp-math"),
    ("enable-unsafe-fp-math", "unsafe-fp-math"),
];
const DENORMAL_MODES: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];

/// With no target, `-mcpu` and `-mattr` give nothing.
pub(crate) fn from_flags(settings: &Settings, has_target: bool) -> Vec<(&'static str, String)> {
    let mut attributes = Vec::new();
    if has_target {
        let features = settings.features.as_deref().unwrap_or("");
        let features = flag_switches(features).collect::<Vec<_>>().join(",");
        attributes.extend(settings.cpu.clone().map(|cpu| ("target-cpu", cpu)));
        attributes.extend((!features.is_empty()).then_some(("target-features", features)));
    }
    for (flag, name) in COPIED {
        attributes.extend(
            settings
                .flags
                .get(flag)
                .map(|value| (name, value.to_owned())),
        );
    }
    for name in DENORMAL_MODES {
        attributes.extend(
            settings
                .flags
                .get(name)
                .map(|mode| (name, format!("{mode},{mode}"))),
        );
    }
    attributes
}
