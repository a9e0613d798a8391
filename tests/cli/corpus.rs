//! Real music, from the folder that `BACHI_CORPUS` names.

use std::path::PathBuf;

use itertools::Itertools;

use crate::Folder;

fn corpus(part: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("BACHI_CORPUS").expect("BACHI_CORPUS is not set"));
    folder.join(part).to_str().unwrap().into()
}

#[test]
#[ignore = "needs BACHI_CORPUS"]
fn default_drafts_get_no_error_and_at_most_one_warning_a_course() {
    let folder = Folder::default();
    let drafted = folder
        .bachi(["draft", &corpus("taiko-valid"), &corpus("recordings"), "-o", "."])
        .succeeds();
    let charts = drafted
        .stdout
        .lines()
        .map(|line| line.split_once(".tja: ").unwrap().0.to_owned() + ".tja")
        .collect_vec();
    assert_eq!(charts.len(), 30);
    for chart in charts {
        let report = folder.bachi(["check", &chart, "--json"]).succeeds().json();
        let warnings = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|finding| finding["severity"] == "warning");
        assert!(
            warnings.map(|finding| finding["course"].as_str()).all_unique(),
            "{chart}: {report:#}"
        );
    }
}

#[test]
#[ignore = "needs BACHI_CORPUS"]
fn the_recipe_beats_the_deaf_baseline_on_songs_left_out() {
    let [charts, train, valid] = ["charts", "taiko-train", "taiko-valid"].map(corpus);
    let ran = Folder::default()
        .bachi(["train", &charts, &train, "--test", &valid, "--from-scratch", "-o", "model"])
        .succeeds();
    println!("{}", ran.stdout);
    assert!(crate::train::onset_f1(&ran, "trained") > crate::train::onset_f1(&ran, "deaf") + 0.02);
}
