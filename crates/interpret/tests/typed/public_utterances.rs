//! Sentences from CLINC150, HWU64 and the Home Assistant intents, which are not part of this project.

use std::path::Path;
use std::time::Instant;

use threshold_interpret::{Reading, interpret};

use crate::homes;

#[test]
#[ignore = "needs the public utterances"]
fn no_unrelated_sentence_completes_a_task() {
    let shared = std::env::var("THRESHOLD_SHARED").expect("THRESHOLD_SHARED names the folder that holds utterances/");
    let file = std::fs::read_to_string(Path::new(&shared).join("utterances/must_not_act.jsonl")).unwrap();
    let lines: Vec<serde_json::Value> = file.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!lines.is_empty());

    for home in homes::all() {
        let (started, mut changes) = (Instant::now(), 0);
        for text in lines.iter().map(|line| line["text"].as_str().unwrap()) {
            let reading = interpret(text, &home);
            assert!(!matches!(reading, Reading::Call { tool: "complete_task", .. }), "{text}");
            changes += usize::from(crate::changes_something(&reading));
        }
        let each = started.elapsed().div_f64(lines.len() as f64);
        println!("{} lines, {} tasks: {changes} other changes, {each:?} a line", lines.len(), home.tasks.len());
    }
}
