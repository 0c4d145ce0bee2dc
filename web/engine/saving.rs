//! Makes what a person takes away: the sheet, the CSV files and the report.

use crate::figures::Measured;
use crate::requests::{Subject, draft_of, named};
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::{self, Report};
use snakesim::{Extras, Monitor, Result, Run, Sheet, Study, draw_sheet};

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
    Ok(draw_sheet(&game, &sheet).into())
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
    let study = Study::new();
    let (game, measured) = match &request.run {
        Some(text) => {
            let run = Run::from_json(text)?;
            (run.game().clone(), Measured::Played(Box::new(run)))
        }
        None => {
            let game = request.subject.game()?;
            let measured = Measured::new(&game)?;
            (game, measured)
        }
    };
    let (mut report, command) = match &measured {
        Measured::Solved(_) => (measured.report(&game), "sim exact board.toml".to_owned()),
        Measured::Played(run) => {
            let part = &run.parts()[0];
            let command = format!(
                "sim run board.toml --games {} --seed {}",
                part.games, part.seed
            );
            (
                Report::played(
                    run,
                    study.figures_of(run),
                    front_end::solution_beside(run, &Extras::default(), &Monitor::new()),
                ),
                command,
            )
        }
    };
    report.visits = front_end::quick_visits(&game);
    let files = report::game::files(&report, &command)
        .into_iter()
        .filter(|file| !file.name.ends_with(".svg"));
    Ok(files
        .map(|file| json!({ "name": file.name.clone(), "text": file.into_text() }))
        .collect())
}
