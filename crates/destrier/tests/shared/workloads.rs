//! Our odds against ones that were worked out separately.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{destrier, shared};

/// A chance that either side leaves out is 0.
fn assert_close(path: &str, ours: &Value, theirs: &Value) {
    match theirs {
        Value::Object(theirs) => theirs
            .iter()
            .for_each(|(key, theirs)| assert_close(&format!("{path}.{key}"), &ours[key], theirs)),
        Value::Number(theirs) => {
            let gap = ours.as_f64().unwrap_or(0.0) - theirs.as_f64().unwrap();
            assert!(gap.abs() < 1e-9, "{path} is {ours}, not {theirs}");
        }
        theirs => assert_eq!(ours, theirs, "{path}"),
    }
}

fn assert_workloads(folder: &Path) {
    let expected: Value =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let check = |name: &str, args: &[&str]| {
        let (status, odds) = destrier(&[&["odds", "--json"], args].concat());
        assert!(status == 0 && expected[name].is_object(), "{name}: {odds}");
        assert_close(name, &odds, &expected[name]);
    };
    let pools = fs::read_to_string(folder.join("pools.txt")).unwrap();
    for (name, pool) in ["pool-8", "pool-20", "pool-60"].into_iter().zip(pools.lines()) {
        check(name, &["--pool", pool]);
    }
    for (name, flags) in [("charge", &[][..]), ("lance", &[]), ("duel", &["--repeat"])] {
        let [fight, script] = ["toml", "script"]
            .map(|extension| folder.join(format!("{name}.{extension}")).display().to_string());
        check(name, &[&[fight.as_str(), "--script", &script], flags].concat());
    }
}

#[test]
fn the_benchmarks_workloads_match_the_peer() {
    assert_workloads(&Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_workloads_match_the_peer() {
    assert_workloads(&shared().join("workloads"));
}
