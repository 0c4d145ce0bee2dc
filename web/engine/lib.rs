//! Answers what the page asks of the library. A request and its reply are JSON, with the shapes in
//! src/engine/protocol.ts. Nothing is kept between requests, so the page can stop one at any time
//! by ending its worker.

mod boards;
mod edits;
mod figures;
mod requests;
mod saving;
mod studies;
mod wording;

use requests::{Progress, Subject};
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
    Figures(Subject),
    Simulate(figures::Simulate),
    Impact(Subject),
    Squares(Subject),
    Race(studies::Race),
    Compare(studies::Compare),
    Design(studies::Design),
    Verify(studies::Verify),
    Play(studies::Watch),
    Sheet(saving::Print),
    Files(saving::Files),
}

/// Answers one request with `{"reply": …}` or `{"refusal": …}`. `file` is the contents of a file to
/// be opened.
#[wasm_bindgen]
pub fn ask(request: &str, file: &[u8], progress: &js_sys::Function) -> String {
    let progress = |value: Value| {
        // If the page fails to show progress, the work can still go on.
        let _ = progress.call1(&JsValue::NULL, &value.to_string().into());
    };
    let reply = match serde_json::from_str(request) {
        Ok(request) => answer(request, file, &progress),
        Err(error) => Err(Error::refused(
            format!("the request is not understood: {error}"),
            "reload the page",
        )),
    };
    match reply {
        Ok(reply) => json!({ "reply": reply }),
        Err(error) => json!({ "refusal": wording::refusal(&error) }),
    }
    .to_string()
}

fn answer(request: Request, file: &[u8], progress: Progress) -> Result<Value> {
    match request {
        Request::Catalogue => boards::catalogue(),
        Request::Open(request) => boards::open(&request, file),
        Request::Edit(request) => edits::apply(request),
        Request::Figures(subject) => figures::figures(&subject),
        Request::Simulate(request) => figures::simulate(&request, progress),
        Request::Impact(subject) => studies::impact(&subject),
        Request::Squares(subject) => studies::squares(&subject),
        Request::Race(request) => studies::race(&request),
        Request::Compare(request) => studies::compare(&request),
        Request::Design(request) => studies::design(&request, progress),
        Request::Verify(request) => studies::verify(&request),
        Request::Play(request) => studies::play(&request),
        Request::Sheet(request) => saving::sheet(request),
        Request::Files(request) => saving::files(&request),
    }
}
