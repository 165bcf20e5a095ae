//! Exact odds against the icepool peer. Each time is a fresh process's own `seconds`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::{Outcome, compare, fights, report, run, workload};

const RUNS: usize = 21;

pub fn measure() -> Outcome {
    let (python, scratch) = (peer_python()?, tempfile::tempdir()?);
    let ours = |args: &[&dyn AsRef<OsStr>]| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_destrier"));
        seconds(program.args(args).arg("--json").env("DESTRIER_DATA", scratch.path()))
    };
    let against = |name: &str, args: &[&dyn AsRef<OsStr>]| {
        let peer = || seconds(Command::new(&python).arg("-B").arg(workload("peer.py")).arg(name));
        compare(RUNS, peer, || ours(args))
    };

    for (name, pool) in ["pool-8", "pool-20", "pool-60"]
        .into_iter()
        .zip(fs::read_to_string(workload("pools.txt"))?.lines())
    {
        report(
            &format!("{name}: the peer over us"),
            against(name, &[&"odds", &"--pool", &pool])?,
            "at least 20",
        );
    }
    for (name, target) in
        [("charge", "at least 12"), ("lance", "at least 12"), ("duel", "at least 3")]
    {
        let (fight, script) =
            (workload(&format!("{name}.toml")), workload(&format!("{name}.script")));
        let args: &[&dyn AsRef<OsStr>] = &[&"odds", &fight, &"--script", &script, &"--repeat"];
        report(
            &format!("{name}: the peer over us"),
            against(name, &args[..if name == "duel" { 5 } else { 4 }])?,
            target,
        );
    }

    let written = |name: &str, text: &str| {
        let path = scratch.path().join(name);
        fs::write(&path, text).map(|()| path)
    };
    let script = written("spend.script", "Marta charge Spearman")?;
    let [peer, injured] =
        against("charge", &[&"odds", &workload("charge.toml"), &"--script", &script])?;
    report("charge with Critical Injuries, over the peer's charge", [injured, peer], "at most 20");
    for ruleset in ["stable", "dark-ages"] {
        let battle = written("battle.txt", &fights::battle(ruleset, 20))?;
        let [peer, advice] = against("charge", &[&"advise", &battle, &"Rider 0"])?;
        report(
            &format!("advise, 20 fighters ({ruleset}), over the same"),
            [advice, peer],
            "no target",
        );
        // Two fighters bring one horse.
        let large = written("large.txt", &fights::battle(ruleset, 666))?;
        let small = written("small.txt", &fights::battle(ruleset, 134))?;
        let advise = |battle| ours(&[&"advise", battle, &"Rider 0"]);
        let times = compare(5, || advise(&large), || advise(&small))?;
        report(&format!("advise, 999 creatures over 201 ({ruleset})"), times, "at most 7");
    }
    Ok(())
}

fn seconds(command: &mut Command) -> Outcome<f64> {
    let answer: Value = serde_json::from_slice(&command.output()?.stdout)?;
    answer["seconds"]
        .as_f64()
        .filter(|_| answer["exact"] != false)
        .ok_or_else(|| format!("no exact answer: {answer}").into())
}

/// A Python that has icepool, set up under `target` the first time.
fn peer_python() -> Outcome<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peer");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        run(Command::new(if cfg!(windows) { "python" } else { "python3" })
            .args(["-m", "venv"])
            .arg(&folder))?;
    }
    run(Command::new(&python)
        .args(["-m", "pip", "install", "-q", "--disable-pip-version-check", "-r"])
        .arg(workload("requirements.txt")))?;
    Ok(python)
}
