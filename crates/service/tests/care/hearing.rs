use threshold_household::care::{Answer, heard};

#[track_caller]
fn all(sentences: &str, expected: Option<Answer>) {
    let wrong: Vec<_> = sentences.split('|').filter(|sentence| heard(sentence.trim()) != expected).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_plain_word_that_all_is_well_counts() {
    all(
        "I'm OK | I’m okay | ok | O.K. | OK 👍 | fine thanks | I am all right | All is well | Very well, thank you xx \
        | No, I'm fine | no I'm fine | Don't worry, I'm fine | don't worry I'm fine | Good morning! I'm fine \
        | I'm OK, I do not need any help | Well, I'm fine | Fine, no problems | I'm fine, I just fell asleep",
        Some(Answer::Ok),
    );
}

#[test]
fn any_sign_of_trouble_is_a_call_for_help() {
    all(
        "I'm not OK | not ok | NOT OKAY | I need help | help | I've fallen | I can't get up | I cannot breathe \
        | I don't feel very well | I do not feel at all well | no I'm not fine | No, I'm not OK | no good \
        | I'm OK but I fell | I'm fine, my chest hurts | I don't think that I am OK | call 999 | I haven't been well",
        Some(Answer::Help),
    );
}

#[test]
fn anything_else_is_asked_again() {
    all(
        " | yes | no | OK? | am I OK | you ok | well | Well, I | good morning | good night | ok 👎 | I'm OK... not \
        | Walter is fine | he's OK | I was fine | I'm OK I think | OK Google | not bad | I don't need help | I'm not \
        | Liked “Please say \"I'm OK\" or \"I need help\"” | I'm driving with Do Not Disturb on",
        None,
    );
}

#[test]
#[ignore = "needs the public utterances"]
fn no_unrelated_sentence_counts_as_ok() {
    let shared = std::env::var("THRESHOLD_SHARED").expect("THRESHOLD_SHARED names the folder that holds utterances/");
    let file = std::fs::read_to_string(std::path::Path::new(&shared).join("utterances/must_not_act.jsonl")).unwrap();
    let lines: Vec<serde_json::Value> = file.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let taken_for = |answer| -> Vec<_> {
        lines.iter().map(|line| line["text"].as_str().unwrap()).filter(|text| heard(text) == Some(answer)).collect()
    };
    println!("{} lines, {} taken for a call for help", lines.len(), taken_for(Answer::Help).len());
    assert!(!lines.is_empty());
    assert_eq!(taken_for(Answer::Ok), [""; 0]);
}
