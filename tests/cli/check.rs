use bachi_audio::demo;
use itertools::Itertools;
use serde_json::Value;

use crate::Folder;

const CLEAN_BAR: &str = "10202110,";

fn tja(headers: &str, bars: &[&str]) -> String {
    format!(
        "TITLE:Test\nBPM:150\nOFFSET:-1\n{headers}\nCOURSE:Hard\nLEVEL:5\n#START\n{}\n#END\n",
        bars.join("\n")
    )
}

/// Each finding's check and bar.
fn places(report: &Value) -> Vec<(&str, u64)> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings
        .map(|finding| (finding["check"].as_str().unwrap(), finding["bar"].as_u64().unwrap()))
        .collect()
}

#[test]
fn a_clean_chart_passes_and_has_no_sync_without_audio() {
    let folder = Folder::default();
    folder.write("a.tja", tja("WAVE:gone.ogg", &[CLEAN_BAR; 24]));
    let report = folder.bachi(["check", "a.tja", "--json"]).succeeds().json();
    assert_eq!(report, serde_json::json!({ "findings": [], "sync": null }));
    assert!(folder.bachi(["check", "a.tja"]).stdout.contains("0 errors, 0 warnings, 0 hints"));
}

#[test]
fn each_planted_fault_is_found_at_its_bar() {
    let tight = format!("11{},", "0".repeat(62));
    let stray = format!("1{}1{},", "0".repeat(48), "0".repeat(46));
    let restless = "11221122,".repeat(26);
    let faults = [
        ("micro-span", "5800000000000000,"),
        ("broken-span", "5018,"),
        ("long-span", "5,0,0,0,0,8,"),
        ("span-recovery", "5000000810000000,"),
        ("balloon-count", "7080,"),
        ("tight-gap", &tight),
        ("burst", "11111111111111110000000000000000,"),
        ("long-stream", "1111111111111000,"),
        ("no-rest", &restless),
        ("big-in-stream", "1131000000000000,"),
        ("colour-complexity", "1212120000000000,"),
        ("fine-denominator", &stray),
        ("degenerate-bar", "#MEASURE 1/64\n1,\n#MEASURE 4/4"),
        ("scroll-jump", "1000\n#SCROLL 4\n1000,"),
        ("unknown-command", "#GOGSTART\n1,"),
    ];
    let folder = Folder::default();
    for (check, fault) in faults {
        folder.write(
            &format!("{check}.tja"),
            tja("", &[&CLEAN_BAR.repeat(4), fault, &CLEAN_BAR.repeat(4)]),
        );
    }
    let reports = folder.bachi(["check", ".", "--json"]).json();
    assert_eq!(reports.as_array().unwrap().len(), faults.len());
    for report in reports.as_array().unwrap() {
        let check = std::path::Path::new(report["file"].as_str().unwrap()).file_stem().unwrap();
        assert!(places(report).contains(&(check.to_str().unwrap(), 5)), "{report}");
    }
}

#[test]
fn only_an_error_fails_the_check() {
    let folder = Folder::default();
    folder
        .write("warning.tja", tja("", &["5800000000000000,"]))
        .write("error.tja", tja("", &["1080,"]));
    assert_eq!(
        ["warning.tja", "error.tja"].map(|name| folder.bachi(["check", name]).status),
        [0, 1]
    );
    folder.bachi(["check", "none.tja"]).refuses(&["none.tja"]);
}

#[test]
fn export_lists_errors_but_goes_ahead() {
    let folder = Folder::default();
    folder.write("a.tja", tja("", &["1,1080,"]));
    let ran = folder.bachi(["export", "a.tja", "-o", "b.tja"]).succeeds();
    assert!(ran.stderr.contains("Hard, bar 2: This 8 ends nothing"), "{}", ran.stderr);
    assert_eq!(folder.read("a.tja"), folder.read("b.tja"));
}

#[test]
fn fix_changes_only_the_faulty_bars() {
    let chart = |bars: [&str; 2]| {
        tja("// A comment", &["1 0 2 0 , // spaced", bars[0], "#SCROLL 1.00", "10002000,", bars[1]])
    };
    let folder = Folder::default();
    folder.write("a.tja", chart(["5800000000000000, // short", "1080,"]));
    let report =
        folder.bachi(["check", "a.tja", "--json", "--fix", "-o", "b.tja"]).succeeds().json();
    assert_eq!((places(&report), report["fixed"].as_array().unwrap().len()), (vec![], 2));
    assert_eq!(folder.text("b.tja"), chart(["5008000000000000, // short", "1000,"]));
    folder.bachi(["check", "a.tja", "--fix", "-o", "b.tja"]).refuses(&["b.tja", "--force"]);
    folder.bachi(["check", "a.tja", "--fix"]).refuses(&["--output"]);
}

#[test]
fn one_bad_file_does_not_stop_a_folder() {
    let folder = Folder::default();
    folder.write("songs/a/a.tja", tja("", &["1080,"])).write("songs/b.tja", [0_u8, 1, 2]);
    folder.write("songs/c.tja", tja("", &[CLEAN_BAR])).write("songs/notes.txt", "");
    let ran = folder.bachi(["check", "songs"]);
    assert!(
        ran.stdout.contains("broken-span") && ran.stdout.contains("Checked 2 of 3 files"),
        "{}",
        ran.stdout
    );
    ran.refuses(&["b.tja"]);
}

#[test]
fn audio_brings_sync_and_the_end_of_the_song() {
    let folder = Folder::default();
    let song = demo::render(&demo::Bars::starting_at(0.96).add(12, 4, 150.0), 1);
    song.write_wav(&folder.path("song.wav")).unwrap();
    folder.write("a.tja", tja("WAVE:song.wav", &[&CLEAN_BAR.repeat(12), "0,0,0,1,"]));
    let report = folder.bachi(["check", "a.tja", "--json"]).succeeds().json();
    assert_eq!(places(&report).into_iter().exactly_one().unwrap(), ("outside-audio", 16));
    assert_eq!(report["sync"]["in_sync"], false);
    assert!((report["sync"]["shift_ms"].as_f64().unwrap() - 40.0).abs() < 4.0, "{report}");
}

#[test]
fn unreadable_audio_is_a_warning_unless_it_was_asked_for() {
    let folder = Folder::default();
    folder.write("a.tja", tja("WAVE:song.ogg", &[CLEAN_BAR])).write("song.ogg", "not audio");
    let ran = folder.bachi(["check", "a.tja", "--json"]).succeeds();
    assert!(ran.json()["sync"].is_null() && ran.stderr.contains("song.ogg"));
    folder.bachi(["check", "a.tja", "--audio", "song.ogg"]).refuses(&["song.ogg"]);
}

#[test]
fn inspect_gives_statistics() {
    let folder = Folder::default();
    folder.write("a.tja", tja("BALLOON:8", &[&CLEAN_BAR.repeat(8), "7080,"]));
    let statistics =
        &folder.bachi(["inspect", "a.tja", "--json"]).json()["courses"][0]["statistics"];
    assert_eq!((&statistics["combo"], &statistics["ka"]), (&40.into(), &16.into()));
    assert!(folder.bachi(["inspect", "a.tja"]).stdout.contains("8 in 0.80 s, 10.0 a second"));
}
