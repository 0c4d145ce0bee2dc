//! Answers what the page asks of the library. A request and its reply are JSON, with the shapes in
//! src/engine/protocol.ts. Nothing is kept between requests, so the page can stop one at any time
//! by ending its worker.

mod answer;
mod boards;
mod commentary;
mod design;
mod edits;
mod effects;
mod figures;
mod play;
mod question_list;
mod requests;
mod saving;
mod studies;
mod watch;
mod wording;

use requests::Subject;
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::{Error, Result};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Catalogue,
    Open(boards::Open),
    Edit(edits::Request),
    ReadQuestions { list: String },
    Answer(Subject),
    CostliestSnake(Subject),
    Simulate(figures::Simulate),
    Impact(Subject),
    Squares(Subject),
    Race(Subject),
    Compare(studies::Compare),
    Design(design::Request),
    Verify(studies::Verify),
    Play(play::Request),
    Sheet(saving::Print),
    Files(saving::Files),
}

/// Answers one request with `{"reply": …}` or `{"refusal": …}`. `file` is the contents of a file to
/// be opened.
#[wasm_bindgen]
pub fn ask(request: &str, file: &[u8], progress: &js_sys::Function) -> String {
    watch::begin(progress);
    let answer = match serde_json::from_str(request) {
        Ok(request) => answer(request, file),
        Err(error) => Err(Error::refused(
            format!("the request is not understood: {error}"),
            "reload the page",
        )),
    };
    answer
        .unwrap_or_else(|error| json!({ "refusal": wording::refusal(&error) }))
        .to_string()
}

fn answer(request: Request, file: &[u8]) -> Result<Value> {
    let reply = match request {
        // These two word their own refusals.
        Request::Open(request) => return Ok(boards::open(&request, file)),
        Request::Edit(request) => return edits::answer(&request),
        Request::Catalogue => boards::catalogue(),
        Request::ReadQuestions { list } => json!(question_list::read(&list)),
        Request::Answer(subject) => answer::answer(&subject)?,
        Request::CostliestSnake(subject) => studies::costliest_snake(&subject)?,
        Request::Simulate(request) => figures::simulate(&request)?,
        Request::Impact(subject) => studies::impact(&subject)?,
        Request::Squares(subject) => studies::squares(&subject)?,
        Request::Race(subject) => studies::race(&subject)?,
        Request::Compare(request) => studies::compare(&request)?,
        Request::Design(request) => design::design(&request)?,
        Request::Verify(request) => studies::verify(&request)?,
        Request::Play(request) => play::replay(&request)?,
        Request::Sheet(request) => saving::sheet(request)?,
        Request::Files(request) => saving::files(&request)?,
    };
    Ok(json!({ "reply": reply }))
}
