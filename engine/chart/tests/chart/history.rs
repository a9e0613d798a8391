use bachi_chart::{Document, Edit, Gesture, Hit, Note, Selection, Transform};

use crate::{at, body, course};

fn ka(slot: u32) -> Edit {
    Edit::Place { lane: 0.into(), notes: vec![Note::hit(at(slot), Hit::Ka)] }
}

fn names(document: &Document) -> Vec<&str> {
    document.history().map(|step| step.name.as_str()).collect()
}

#[test]
fn undoing_back_to_the_save_is_clean() {
    let mut document = Document::new(course("1000,"));
    document.apply(ka(4)).unwrap();
    document.mark_saved();
    document.apply(ka(8)).unwrap();
    assert!(document.is_dirty());
    assert_eq!(document.next_undo().unwrap().name, "Place note");
    document.jump_to(1);
    assert!(!document.is_dirty());
    document.apply(ka(12)).unwrap();
    assert!(document.next_redo().is_none());
    assert_eq!(body(document.chart()), "1202,");
}

#[test]
fn a_drag_is_one_step_and_spares_what_it_passes_over() {
    let mut document = Document::new(course("1200,"));
    let gesture = Gesture::begin();
    let drag = |to| Edit::Transform {
        lane: 0.into(),
        selection: Selection::of([at(0)]),
        how: Transform::Move { from: at(0), to: at(to) },
    };
    document.apply_in(gesture, drag(4)).unwrap();
    let outcome = document.apply_in(gesture, drag(8)).unwrap();
    assert_eq!(
        (body(document.chart()).as_str(), names(&document)),
        ("0210,", vec!["Open", "Move"])
    );
    assert_eq!(outcome.selection, Selection::of([at(8)]));

    document.apply_in(gesture, drag(0)).unwrap();
    assert!(!document.is_dirty());
    document.apply_in(gesture, drag(12)).unwrap();
    document.cancel(gesture);
    assert_eq!(names(&document), ["Open"]);
}

#[test]
fn an_edit_that_fails_or_changes_nothing_makes_no_step() {
    let mut document = Document::new(course("2,"));
    document.apply(ka(0)).unwrap();
    document.apply(Edit::Batch(vec![ka(8), Edit::SetBpm(0.0)])).unwrap_err();
    assert_eq!((body(document.chart()).as_str(), names(&document)), ("2,", vec!["Open"]));
}
