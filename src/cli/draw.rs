//! Runs `sim draw`, which draws a board to print.

use super::console::Console;
use super::options::named;
use super::{board, output};
use snakesim::store::{Contents, SingleFile};
use snakesim::{Error, Paper, Result, Sheet, draw_sheet};
use std::path::PathBuf;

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
    /// name and .svg]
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
    if path.as_os_str() == "-" {
        console.print(&draw_sheet(&game, &sheet));
        return Ok(());
    }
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
    let file = SingleFile::check(&path, Contents::Drawing, &args.board, args.force)?;
    if format == "pdf" {
        sheet.paper.get_or_insert(Paper::A4);
    }
    let svg = draw_sheet(&game, &sheet);
    #[cfg(feature = "pdf")]
    if format != "svg" {
        let drawing = snakesim::report::Drawing::new(&svg)?;
        if let Some(missing) = snakesim::text::first_few(&drawing.missing) {
            console.warn(&format!(
                "no font on this machine has {missing} as a plain outline, so \
                 those show as boxes; install one that does, or print an .svg file from a \
                 browser"
            ));
        }
        let bytes = if format == "pdf" {
            drawing.to_pdf()?
        } else {
            drawing.to_png()?
        };
        return output::write(file, &bytes, console);
    }
    output::write(file, svg.as_bytes(), console)
}
