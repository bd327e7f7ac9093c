use costlit_subtarget::{Catalog, Error, Origin, Release, Request, Subtarget, Target, Triple};

/// Answers a question of `recorded/subtargets.txt`, in that file's format.
fn answer(question: &str) -> String {
    let fields: Vec<&str> = question.split('|').collect();
    let attribute = |prefix| {
        fields[4..]
            .iter()
            .find_map(|field| field.strip_prefix(prefix))
    };
    let triple = Triple::parse(fields[1]).unwrap();
    let catalog = Catalog::get(
        Release::from_number(fields[0].parse().unwrap()).unwrap(),
        triple.target().unwrap(),
    )
    .unwrap();
    let request = Request {
        cpu_flag: fields[2],
        features_flag: fields[3],
        function_cpu: attribute("target-cpu="),
        function_tune_cpu: attribute("tune-cpu="),
        function_features: attribute("target-features="),
        soft_float: attribute("use-soft-float=") == Some("true"),
        ..Request::new(&triple)
    };
    let (warnings, outcome) = match catalog.resolve(&request) {
        Ok(subtarget) => {
            let names = subtarget
                .features
                .iter()
                .filter_map(|feature| catalog.feature_name(feature));
            (
                subtarget.warnings,
                format!("[{}]", Vec::from_iter(names).join(" ")),
            )
        }
        Err(error) => (error.warnings().to_vec(), "refused".to_owned()),
    };
    let warnings = catalog.flag_warnings(&request).into_iter().chain(warnings);
    String::from_iter(warnings.map(|warning| format!("{warning}\n"))) + &outcome
}

#[test]
fn subtargets_are_those_of_llvm() {
    for case in include_str!("recorded/subtargets.txt")
        .split("\n\n")
        .skip(1)
    {
        let (question, expected) = case.trim_end().split_once('\n').unwrap();
        assert_eq!(answer(question), expected, "{question}");
    }
}

fn on_x86_64(cpu_flag: &str, function_tune_cpu: Option<&str>) -> Result<Subtarget, Error> {
    let triple = Triple::parse("x86_64").unwrap();
    Catalog::get(Release::Llvm22, Target::X86)
        .unwrap()
        .resolve(&Request {
            cpu_flag,
            function_tune_cpu,
            ..Request::new(&triple)
        })
}

#[test]
fn each_cpu_says_where_it_came_from() {
    let Subtarget { cpu, tune_cpu, .. } = on_x86_64("haswell", Some("skylake")).unwrap();
    assert_eq!((cpu.name.as_str(), cpu.origin), ("haswell", Origin::Flag));
    assert_eq!(
        (tune_cpu.name.as_str(), tune_cpu.origin),
        ("skylake", Origin::Attribute)
    );
    let cpu = on_x86_64("", None).unwrap().cpu;
    assert_eq!(
        (cpu.name.as_str(), cpu.origin),
        ("generic", Origin::TripleDefault)
    );
}

#[test]
fn only_a_near_miss_gets_a_suggestion() {
    assert_eq!(
        on_x86_64("haswel", None).unwrap_err().suggestion(),
        Some("haswell")
    );
    assert_eq!(on_x86_64("abacus", None).unwrap_err().suggestion(), None);
}

#[test]
fn native_is_the_host_or_an_error() {
    let host = Catalog::get(Release::Llvm22, Target::X86).unwrap().host();
    let resolved = on_x86_64("native", None).ok();
    assert_eq!(
        resolved.map(|it| it.cpu.name).as_deref(),
        host.map(|(cpu, _)| cpu)
    );
    assert!(matches!(
        on_x86_64("help", None),
        Err(Error::UnmodelledCpu { .. })
    ));
}
