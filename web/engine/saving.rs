//! Makes what a person takes away: the sheet, the CSV files and the report.

use crate::figures::{solution, stand_in};
use crate::requests::{Subject, draft_of, named};
use crate::watch::{self, LONGEST_SOLUTION};
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::{self, Report};
use snakesim::{Extras, Result, Run, Sheet, Study, draw_pages};

#[derive(Deserialize)]
pub struct Print {
    toml: String,
    paper: String,
    title: String,
    arrows: bool,
    black_and_white: bool,
}

pub fn sheet(request: Print) -> Result<Value> {
    let game = draft_of(&request.toml)?.game_to_show()?;
    let mut sheet = Sheet::new(Some(named(&request.paper)?));
    if !request.title.trim().is_empty() {
        sheet.title = Some(request.title);
    }
    sheet.arrows = request.arrows;
    sheet.black_and_white = request.black_and_white;
    sheet.check(&game)?;
    Ok(draw_pages(&game, &sheet).into())
}

#[derive(Deserialize)]
pub struct Files {
    #[serde(flatten)]
    subject: Subject,
    /// The run.json of a simulation, to be reported in place of the board's own figures.
    run: Option<String>,
}

/// The files that the command writes, less the pictures, which are in report.html.
pub fn files(request: &Files) -> Result<Value> {
    if let Some(text) = &request.run {
        return Ok(files_of_run(&Run::from_json(text)?));
    }
    let game = request.subject.game()?;
    if solution(&game, LONGEST_SOLUTION)?.is_none() {
        return Ok(files_of_run(&stand_in(&game)?));
    }
    // This also simulates any minutes that cannot be solved, as the command does.
    let figures = Study::new().monitor(&watch::monitor()).solve(&game)?;
    Ok(listed(
        Report::solved(&game, figures),
        "sim exact board.toml",
    ))
}

fn files_of_run(run: &Run) -> Value {
    let monitor = watch::monitor();
    let figures = Study::new().monitor(&monitor).figures_of(run);
    let exact = front_end::solution_beside(run, &Extras::default(), &monitor);
    let part = &run.parts()[0];
    let command = format!(
        "sim run board.toml --games {} --seed {}",
        part.games, part.seed
    );
    listed(Report::played(run, figures, exact), &command)
}

fn listed(mut report: Report, command: &str) -> Value {
    report.visits = front_end::quick_visits(report.game);
    let mut files = Vec::new();
    for file in report::game::files(&report, command) {
        let name = file.name.clone();
        if name.ends_with(".csv") {
            // Without the mark, Excel takes UTF-8 for another encoding.
            files.push(json!({ "name": name, "text": file.with_bom().into_text() }));
        } else if !name.ends_with(".svg") {
            files.push(json!({ "name": name, "text": file.into_text() }));
        }
    }
    files.into()
}
