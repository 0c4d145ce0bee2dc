//! `sim compare`

use super::console::Console;
use super::options::{Simulating, Timing, flag};
use super::output::{self, Output};
use super::{board, progress, warnings};
use crate::error::{Error, Problem, Result};
use crate::game::Game;
use crate::input::{self, Change, Draft, MAX_ROWS};
use crate::numbers;
use crate::report::files::Kind;
use crate::report::{bundle, json, terminal, words};
use crate::simulate::Stream;
use crate::study::Sampling;
use crate::study::compare::{Compared, Variant, compare};
use crate::text::{join, shorten};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

/// Set boards, or variations of their rules, side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim compare classic four-and-four
  sim compare classic --vary sides=2..20 --exact
  sim compare classic --vary players=2..4 --vary overshoot=stay,bounce,win
  sim compare classic --games 10 --vary seed=1..30
  sim compare classic --vary at.2=0..20 --exact
  sim compare classic --vary again_on=none,6,6+ladder")]
pub struct Args {
    /// Board files or built-in boards, with a row for each board in a file of several; differences
    /// are from the first
    #[arg(required = true, value_name = "BOARD")]
    boards: Vec<PathBuf>,
    /// A row for each value of a rule, of any flag that changes the board, of sides, count,
    /// combine, seed or games, or of one seat's square such as at.2; repeat it for every
    /// combination
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Solve the games instead of playing them
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let clock = args.timing.clock()?;
    let combinations = combinations(args)?;
    args.simulating.threads.start()?;
    let (variants, mut names) = variants(args, &combinations, console)?;
    let boards = variants
        .iter()
        .filter(|_| !args.exact)
        .filter_map(|variant| variant.game.as_ref().ok());
    let with_two_streams = boards
        .filter_map(|board| Game::new(board.clone()).ok())
        .find(Stream::differ_for);
    let sampling =
        Some(args.simulating.sampling(with_two_streams.is_some())?).filter(|_| !args.exact);

    let keys = join(
        combinations[0]
            .iter()
            .map(|change| format!("-by-{}", change.key.replace('_', "-"))),
        "",
    );
    names.truncate(4);
    let name = format!(
        "compare-{}{keys}{}",
        names.join("-vs-"),
        if args.exact { "-exact" } else { "" }
    );
    let destination = args.output.open_afresh(
        &name,
        Kind::Compare {
            boards: variants.len(),
        },
        console,
    )?;
    let began = Instant::now();
    let bar = progress::bar(console);
    let rows = compare(variants, sampling, clock.within, &console.monitor)?;
    drop(bar);
    if let (Err(reason), true) = (
        &rows[0].figures,
        rows.iter().all(|row| row.figures.is_err()),
    ) {
        return Err(Error::refused(
            format!("no row can be played; for the first, {reason}"),
            "mend that, or try with or without --exact",
        ));
    }

    console.print(&if args.output.json {
        json::comparison(&rows, sampling, clock)
    } else {
        terminal::studies::comparison(&rows, sampling, clock)
    });
    destination.publish(bundle::of_comparison(
        &rows,
        sampling,
        clock,
        &command(args, sampling),
    ))?;
    warn_of(&rows, console);
    args.simulating
        .offer_stream_2(&with_two_streams, began.elapsed(), console);
    console.status(&format!(
        "Compared in {}.",
        progress::duration(began.elapsed())
    ));
    Ok(())
}

fn too_many() -> Error {
    Error::refused(
        "the comparison would have more than 100,000 rows",
        "vary fewer values, or split it",
    )
}

/// A variant for each board and combination, and a name for each file.
fn variants(
    args: &Args,
    combinations: &[Vec<Change>],
    console: &Console,
) -> Result<(Vec<Variant>, Vec<String>)> {
    let mut drafts = Vec::new();
    let mut names = Vec::new();
    for path in &args.boards {
        let mut of_file = input::open(path, args.flags.shape)?;
        if args.flags.number.is_some() && (of_file.len() > 1 || args.boards.len() == 1) {
            of_file = vec![input::pick(of_file, args.flags.number)?];
        }
        let own_names: Vec<String> = of_file
            .iter_mut()
            .map(|draft| args.flags.apply(draft))
            .collect::<Result<_, _>>()?;
        names.push(if of_file.len() > 1 {
            path.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        } else {
            own_names.concat()
        });
        warnings::show_reading(&of_file, console);
        let check = |draft| match Draft::game(draft) {
            Ok(game) => Ok((draft, warnings::of_game(draft, &game))),
            // One of many keeps its row. A varied size or die may mend a lone board, but not one
            // that cannot be read.
            Err(error) if of_file.len() == 1 && (args.vary.is_empty() || !draft.is_read()) => {
                Err(error)
            }
            Err(_) => Ok((draft, Vec::new())),
        };
        warnings::show(
            &of_file.par_iter().map(check).collect::<Result<Vec<_>>>()?,
            console,
        );
        drafts.extend(of_file);
    }
    if drafts.len() * combinations.len() > MAX_ROWS {
        return Err(too_many());
    }
    let labels = labels(&drafts);
    let several = drafts.len() > 1;
    let boards = drafts.par_iter().zip(&labels);
    let variants = boards.flat_map(|(draft, label)| {
        combinations
            .par_iter()
            .map(move |changes| variant(draft, label, several, changes))
    });
    Ok((variants.collect::<Result<_>>()?, names))
}

fn warn_of(rows: &[Compared], console: &Console) {
    let labels = |test: fn(&Compared) -> bool| {
        warnings::list(
            rows.iter()
                .filter(|row| test(row))
                .map(|row| shorten(row.label(), 40)),
        )
    };
    if let Some(labels) = labels(|row| row.measured().is_some_and(|figures| figures.too_few_games))
    {
        console.warn(&format!(
            "{labels}: {}; play more, or use --exact",
            words::TOO_FEW_GAMES
        ));
    }
    if let Some(labels) = labels(Compared::is_unlisted) {
        console.note(&format!(
            "distributions.csv leaves out what is too long to list among so many rows: {labels}"
        ));
    }
}

/// Every combination of the varied values, with the last key changing fastest.
fn combinations(args: &Args) -> Result<Vec<Vec<Change>>> {
    let mut all: Vec<Vec<Change>> = vec![Vec::new()];
    for text in &args.vary {
        let values = Change::varied(text).map_err(|problem| problem.within("--vary"))?;
        if args.exact && values[0].is_of_sampling() {
            return Err(Error::refused(
                format!("an exact solution has no {} to vary", values[0].key),
                "leave out --exact",
            ));
        }
        if all[0].iter().any(|change| change.key == values[0].key) {
            return Err(Error::refused(
                format!("{} is varied twice", values[0].key),
                "give all of its values in one --vary",
            ));
        } else if all.len() * values.len() > MAX_ROWS {
            return Err(too_many());
        }
        all = all
            .iter()
            .flat_map(|earlier| {
                values
                    .iter()
                    .map(|value| [&earlier[..], std::slice::from_ref(value)].concat())
            })
            .collect();
    }
    Ok(all)
}

/// The boards' names; their files where names are shared; and a number where those are too.
fn labels(drafts: &[Draft]) -> Vec<String> {
    let file = |draft: &Draft| output::portable(draft.source.as_ref());
    let mut uses: HashMap<_, usize> = HashMap::new();
    for draft in drafts {
        for file in [None, Some(file(draft))] {
            *uses.entry((&draft.board.name, file)).or_default() += 1;
        }
    }
    let label = |(index, draft): (usize, &Draft)| match [None, Some(file(draft))]
        .map(|file| uses[&(&draft.board.name, file)])
    {
        [1, _] => draft.board.name.clone(),
        [_, 1] if draft.number.is_none() => file(draft),
        _ => format!("{} ({})", draft.board.name, index + 1),
    };
    drafts.iter().enumerate().map(label).collect()
}

fn variant(
    draft: &Draft,
    board: &str,
    several_boards: bool,
    changes: &[Change],
) -> Result<Variant> {
    let mut draft = draft.clone();
    // Whole dice and players first, so that a varied count, number of sides or head start applies
    // to them.
    let mut of_board = Vec::from_iter(changes.iter().filter(|change| !change.is_of_sampling()));
    of_board.sort_by_key(|change| !["dice", "players"].contains(&change.key.as_str()));
    let game = match of_board.into_iter().try_for_each(|change| {
        draft
            .change(change)
            .map_err(|it| it.within(&board::flag(change)))
    }) {
        // A value out of range makes a variant that cannot be played; one that means nothing is a
        // slip.
        Err(problem) if problem.subject.is_none() => return Err(problem.into()),
        changed => changed.map_err(Error::from).and_then(|()| draft.game()),
    };
    let number = |key: &str, read: fn(&str) -> Result<u64, Problem>| {
        let value = changes
            .iter()
            .find(|change| change.key == key)
            .map(|change| read(&change.value));
        value
            .transpose()
            .map_err(|problem| problem.within("--vary"))
    };
    let seed = number("seed", |text| numbers::whole(text, "a seed"))?;
    let games = number("games", numbers::games)?;
    let value = |change: &Change| {
        games
            .filter(|_| change.key == "games")
            .map_or(change.value.clone(), |it| it.to_string())
    };
    let varied = Vec::from_iter(
        changes
            .iter()
            .map(|change| (change.key.clone(), value(change))),
    );
    let name = (several_boards || changes.is_empty()).then(|| board.to_owned());
    let label = join(
        name.into_iter()
            .chain(varied.iter().map(|(key, value)| format!("{key}={value}"))),
        " ",
    );
    Ok(Variant {
        label,
        varied,
        seed,
        games,
        ..Variant::new(board, game)
    })
}

fn command(args: &Args, sampling: Option<Sampling>) -> String {
    let boards = args
        .boards
        .iter()
        .map(|path| output::portable(path))
        .collect();
    let varied = args
        .vary
        .iter()
        .flat_map(|text| flag("--vary", Some(text)))
        .collect();
    let method = sampling.map_or(vec!["--exact".into()], super::options::sampling_words);
    output::command(
        [
            vec!["compare".into()],
            boards,
            varied,
            args.flags.words(),
            method,
            args.timing.words(),
        ]
        .concat(),
    )
}
