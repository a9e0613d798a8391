use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;

pub const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/tja-cases");

#[test]
fn files_that_other_programs_misread_give_the_right_notes() {
    let expected = std::fs::read(Path::new(CASES).join("expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for (name, case) in expected.as_object().unwrap() {
        let found =
            Folder::default().bachi(["inspect", "--json", &format!("{CASES}/{name}")]).json();
        assert_eq!(found["title"], case["title"], "{name}");
        let solo = found["courses"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|course| course.get("player").is_none());
        let entry = |course: &Value| {
            let values = json!({"notes": course["notes"], "balloons": course["balloons"]});
            (course["course"].as_str().unwrap().to_owned(), values)
        };
        assert_eq!(Value::from_iter(solo.map(entry)), case["courses"], "{name}");
    }
}

#[test]
fn two_player_courses_name_their_player() {
    let found = Folder::default()
        .bachi(["inspect", "--json", &format!("{CASES}/09-double-style-2p-typo.tja")])
        .json();
    let players: Vec<_> = found["courses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|course| course["player"].clone())
        .collect();
    assert_eq!(players, [json!(null), json!("P1"), json!("P2")]);
    assert_eq!(found["courses"][0]["level"], json!(5));
}

#[test]
fn a_doubtful_chart_loads_with_a_warning_that_gives_the_line() {
    let folder = Folder::default();
    let ran = folder
        .write("a.tja", "BPM:120\n#START\n#GOGSTART\n5010,\n#END")
        .bachi(["inspect", "a.tja", "--json"])
        .succeeds();
    assert!(
        ran.stderr.contains("a.tja, line 3: no simulator knows the command #GOGSTART"),
        "{}",
        ran.stderr
    );
    assert_eq!(ran.json()["courses"][0]["notes"], json!([[0.0, "5"], [1.0, "8"], [1.0, "1"]]));
}

#[test]
fn what_is_not_a_chart_is_refused_by_name() {
    let folder = Folder::default();
    folder.write("noise.tja", [0xff, 0, 0x80, 7]).write("huge.tja", vec![b'1'; 17 << 20]);
    folder.bachi(["inspect", "noise.tja"]).refuses(&["noise.tja", "not a TJA chart"]);
    folder.bachi(["inspect", "huge.tja"]).refuses(&["huge.tja", "16 MB"]);
    folder.bachi(["inspect", "absent.tja"]).refuses(&["absent.tja"]);
}
