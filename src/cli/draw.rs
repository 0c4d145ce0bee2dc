//! Runs `sim draw`, which draws a board to print.

use super::console::Console;
use super::options::named;
use super::{board, output};
use snakesim::store::{Contents, SingleFile, is_standard_output};
use snakesim::{Error, Game, Paper, Result, Sheet, draw_answers, draw_pages, draw_sheet};
use std::path::{Path, PathBuf};

const FORMATS: &[&str] = if cfg!(feature = "pdf") {
    &["svg", "pdf", "png"]
} else {
    &["svg"]
};

/// Draw a board to print and play on, as SVG, PDF or PNG
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim draw classic --out classic.svg\n  sim draw lesson --paper \
     letter --out lesson.pdf"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// The .svg, .pdf or .png file to write, or - for SVG on standard output [default: the board's
    /// name and .svg]. A PDF has every page; otherwise further pages and the answers go in files
    /// beside it
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Fit the picture to a sheet, so that it prints to size; a PDF is a4 unless this says
    /// otherwise
    #[arg(long, ignore_case = true)]
    #[arg(default_value = "none", value_parser = named::<Paper>(&["none"]))]
    paper: std::option::Option<Paper>,
    /// The words above the board [default: its name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Show the way from each square to the next
    #[arg(long)]
    arrows: bool,
    /// Use no colour, for a photocopier
    #[arg(long)]
    black_and_white: bool,
    /// Replace a file that draw did not write, or that was edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game_to_show(&args.board, console)?;
    let path = args
        .out
        .clone()
        .unwrap_or_else(|| format!("{name}.svg").into());
    let mut sheet = Sheet::new(args.paper);
    sheet.title = args.title.clone();
    sheet.arrows = args.arrows;
    sheet.black_and_white = args.black_and_white;
    let format = format_of(&path)?;
    if format == "pdf" && sheet.paper.is_none() {
        sheet.paper = paper_for_pdf(&game, &sheet, console);
    }
    sheet.check(&game)?;

    let answers = draw_answers(&game, &sheet);
    // Standard output, a pipe or a device takes one file, and has no folder for others.
    let is_stream = is_standard_output(&path) || (path.exists() && !path.is_file());
    let is_one_picture = is_stream && format != "pdf";
    let mut pages = if is_one_picture || sheet.paper.is_none() {
        [vec![draw_sheet(&game, &sheet)], answers.clone()].concat()
    } else {
        draw_pages(&game, &sheet)
    };
    let for_players = pages.len() - answers.len();
    if is_one_picture && !answers.is_empty() {
        pages.truncate(1);
        console.note("the answers are left out; draw to a file to get their page too");
    }
    if path.as_os_str() == "-" {
        console.print(&pages[0]);
        return Ok(());
    }

    // Every file is checked before any is written.
    let count = if format == "pdf" { 1 } else { pages.len() };
    let mut files = Vec::new();
    for page in 0..count {
        let path = path_of_page(&path, page, for_players);
        files.push(SingleFile::check(
            &path,
            Contents::Drawing,
            &args.board,
            args.force,
        )?);
    }
    for (file, bytes) in files.into_iter().zip(convert(pages, &format, console)?) {
        output::write(file, &bytes, console)?;
    }
    if format == "pdf" && !answers.is_empty() {
        let first = for_players + 1;
        console.say(&format!("The answers begin on page {first}."));
    }
    Ok(())
}

fn format_of(path: &Path) -> Result<String> {
    // A name with no extension, such as a device's, gets SVG.
    let format = path.extension().map_or("svg".into(), |extension| {
        extension.to_string_lossy().to_lowercase()
    });
    if !FORMATS.contains(&format.as_str()) {
        let remedy = format!("end the file's name with .{}", FORMATS.join(" or ."));
        return Err(Error::refused(
            format!("this sim cannot draw a .{format} file"),
            remedy,
        ));
    }
    Ok(format)
}

/// A4, or the least paper above that on which the board can be read, if there is any.
fn paper_for_pdf(game: &Game, sheet: &Sheet, console: &Console) -> Option<Paper> {
    let mut trial = sheet.clone();
    for paper in [Paper::A4, Paper::A3, Paper::A2, Paper::A1] {
        trial.paper = Some(paper);
        if trial.check(game).is_err() {
            continue;
        }
        if paper != Paper::A4 {
            let paper = paper.to_string().to_uppercase();
            console.note(&format!(
                "this board would be too small to read on A4, so it is on {paper}"
            ));
        }
        return Some(paper);
    }
    console.note("this board would be too small to read even on A1, so its page is larger still");
    None
}

/// The pages of quiz.svg are quiz.svg, quiz-page-2.svg and so on, and then quiz-answers.svg,
/// quiz-answers-2.svg and so on. `page` counts from 0.
fn path_of_page(path: &Path, page: usize, for_players: usize) -> PathBuf {
    if page == 0 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(match page.checked_sub(for_players) {
        None => format!("-page-{}", page + 1),
        Some(0) => "-answers".into(),
        Some(earlier) => format!("-answers-{}", earlier + 1),
    });
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// The bytes of each file: one for a PDF, and otherwise one for each page.
#[cfg_attr(not(feature = "pdf"), expect(unused_variables))]
fn convert(pages: Vec<String>, format: &str, console: &Console) -> Result<Vec<Vec<u8>>> {
    #[cfg(feature = "pdf")]
    if format != "svg" {
        use snakesim::report::Drawing;
        let drawings = pages.iter().map(|svg| Drawing::new(svg));
        let drawings: Vec<_> = drawings.collect::<Result<_>>()?;
        let missing = drawings.iter().flat_map(|page| &page.missing);
        let missing = std::collections::BTreeSet::from_iter(missing);
        if let Some(missing) = snakesim::text::first_few(&missing) {
            console.warn(&format!(
                "no font on this machine has {missing} as a plain outline, so \
                 those show as boxes; install one that does, or print an .svg file from a \
                 browser"
            ));
        }
        if format == "pdf" {
            return Ok(vec![Drawing::pdf_of(&drawings)?]);
        }
        return drawings.iter().map(Drawing::to_png).collect();
    }
    Ok(pages.into_iter().map(String::into_bytes).collect())
}
