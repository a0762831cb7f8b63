//! Questions about the plan. They change nothing, so they are matched loosely.

use serde_json::json;

use super::fact;
use crate::Reading;
use crate::household::Household;
use crate::language::numbers::minutes;
use crate::language::pattern::{after, captures, has, is};
use crate::sentence::Sentence;

const ASKING: &str = "is|are|am|has|have|does|do|did|will|can|should|what|who|when|where|which|why|how|anything|\
    show|tell me|give me|list|read";
const ABOUT_THE_PLAN: &str = "on time|on track|on schedule|late|behind|next|left|remaining|status|plan|to do|i do|we do|\
    be doing|we doing|we ready|everyone ready|we leave|we leaving|to leave|we go|outside|route|way out|which way|\
    tasks|jobs|going on|happening|to spare|much time|make it|blocked|waiting|what changed|where are we";

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = sentence.request();
    let budgets = [
        &["we|i", "only|", "have|have got|got|have only|have only got", "*", "left|"][..],
        &["can|will", "we|i", "make it|finish|be ready|be done|do it|leave|be out|be outside", "in|within", "*"],
        &["is|are", "*", "enough|enough time"],
    ];
    if let Some(budget) = budgets.iter().flat_map(|shape| captures(words, shape)).find_map(|[length]| minutes(length)) {
        return Some(Reading::call("get_routine", json!({ "availableMinutes": budget })));
    }
    let is_question =
        sentence.has_question_mark() || after(words, ASKING).is_some() && after(words, "do not").is_none();
    let on_a_task = home.tasks.iter().any(|task| task.is_mentioned(words)) && !has(words, "we ready|everyone ready");
    if is(words, "progress|routine") || is_question && has(words, "how long|how much longer|progress|routine") {
        return Some(Reading::call("get_routine", json!({})));
    }
    let on_a_fact = !fact::mentioned(words, home).is_empty() && !has(words, "will|going to|tomorrow|later|yesterday");
    // A question about one task is answered by the clarification, which says whether it is ticked.
    let asks = is_question && !on_a_task && (on_a_fact || has(words, ABOUT_THE_PLAN));
    let names_it = is(words, "status|plan|the plan|next|what|overview|my tasks|on time");
    (asks || names_it).then(|| Reading::call("get_household", json!({})))
}
