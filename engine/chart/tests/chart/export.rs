use bachi_chart::tja::{self, ExportError, Target};

use crate::parse;

fn export(text: &str, target: Target) -> (String, Vec<String>) {
    let exported = tja::export(&parse(&text.replace('|', "\n")), Some(target), None).unwrap();
    let text = String::from_utf8(exported.bytes).unwrap().replace("\r\n", "|");
    (
        text.trim_start_matches('\u{feff}').to_owned(),
        exported.caveats.iter().map(ToString::to_string).collect(),
    )
}

#[test]
fn an_untidy_chart_comes_out_plain() {
    let text = "// mine|course:ura|title:x // why|wave:a.ogg|level:7|bpm:120,0|offset:-1.0004|#start| #delay0.5|1000 2000,,|5558|#end";
    let expected = "// mine|// why|TITLE:x|WAVE:a.ogg|BPM:120|OFFSET:-1.5||COURSE:Edit|LEVEL:7|BALLOON:|#START|12,|0,|5008,|#END|";
    assert_eq!(export(text, Target::OpenTaiko), (expected.to_owned(), vec![]));
}

#[test]
fn branches_are_whole_closed_and_counted_per_route() {
    let text = "TITLE:x|WAVE:a.ogg|BPM:120|LEVEL:5|BALLOON:3,4|#START|#BRANCHSTART p,1,2|#M|#MEASURE 3/4|78,|#N|#MEASURE 3/4|78,|#BRANCHEND|1,|#END";
    let (text, caveats) = export(text, Target::TjaPlayer3);
    let expected = "BALLOONNOR:4|BALLOONEXP:|BALLOONMAS:3|BALLOON:4,3|#START|#BRANCHSTART p,1,2|#N|#MEASURE 3/4|78,|#E|#MEASURE 3/4|0,|#M|#MEASURE 3/4|78,|#BRANCHEND|#MEASURE 3/4|1,|#END|";
    assert!(text.ends_with(expected), "{text}");
    assert_eq!(
        caveats,
        ["Oni: versions of TJAPlayer3 disagree about balloon counts in a branched course"]
    );
}

#[test]
fn what_a_target_lacks_is_replaced_and_listed() {
    let text = "TITLE:x|BPM:120|LEVEL:5|#START|#SCROLL 1+1i|#SUDDEN 1 1|CD08,|9098,|#END|#START|1,|#END|COURSE:Dan|#START|#END";
    let (text, caveats) = export(text, Target::Tja2Fumen);
    assert!(text.ends_with("BALLOON:5,5|#START|#SCROLL 1|#SUDDEN 1 1|0708,|9008,|#END|"), "{text}");
    for part in [
        "not play C",
        "not play D",
        "vertical",
        "#SUDDEN",
        "without a count",
        "bonus",
        "first course",
        "Dan: left out",
    ] {
        assert!(caveats.iter().any(|caveat| caveat.contains(part)), "no {part} in {caveats:?}");
    }
    let dan = parse("COURSE:Dan\n#START\n1,\n#END");
    assert!(matches!(
        tja::export(&dan, Some(Target::TaikoWeb), None),
        Err(ExportError::NothingLeft(_))
    ));
}

#[test]
fn two_players_follow_their_single_player_course() {
    let text = "TITLE:x|WAVE:a.ogg|BPM:120|COURSE:Hard|LEVEL:5|#START 2P|2,|#END|#START P1|1,|#END|#START|3,|#END";
    let expected = "COURSE:Hard|LEVEL:5|BALLOON:|#START|3,|#END|LEVEL:5|STYLE:Double|BALLOON:|#START P1|1,|#END|LEVEL:5|BALLOON:|#START P2|2,|#END|";
    let (text, _) = export(text, Target::OpenTaiko);
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_meter_inside_a_bar_becomes_a_tempo() {
    let (text, _) = export("BPM:120|#START|11|#MEASURE 2/4|11,|1,|#END", Target::TaikoWeb);
    assert!(
        text.ends_with("|11|#BPMCHANGE 240|11,|#MEASURE 2/4|#BPMCHANGE 120|1,|#END|"),
        "{text}"
    );
}

#[test]
fn tja2fumen_gets_as_many_commands_inside_each_route() {
    let (text, _) = export(
        "BPM:120|#START|#SCROLL 2|#BRANCHSTART p,1,2|#N|1,|#E|1,|#M|1|#GOGOSTART|1,|#END",
        Target::Tja2Fumen,
    );
    assert!(text.contains("#N|1|#SCROLL 2|0,|#E|1|#SCROLL 2|0,|#M|"), "{text}");
}
