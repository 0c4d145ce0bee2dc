//! `sim draw`

use super::board;
use super::console::Console;
use super::options::named;
use super::output;
use crate::error::Result;
use crate::report::pictures::sheet::{Paper, draw};
use crate::store::{Contents, SingleFile};
use std::path::PathBuf;

/// Draw a board as an SVG picture
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim draw classic --out classic.svg\n  sim draw lesson --paper a4 --out lesson.svg"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// The file to write, or - for standard output [default: the board's name and .svg]
    #[arg(long, short, value_name = "F.svg")]
    out: Option<PathBuf>,
    /// Fit the picture to a sheet, so that it prints to size
    #[arg(long, ignore_case = true, default_value = "none", value_parser = named::<Paper>(&["none"]))]
    paper: std::option::Option<Paper>,
    /// Replace a file that draw did not write, or that was edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, false, console)?;
    let (path, picture) = (args.out.clone().unwrap_or_else(|| format!("{name}.svg").into()), draw(&game, args.paper));
    if path.as_os_str() == "-" {
        console.print(&picture);
        return Ok(());
    }
    output::write(&SingleFile::check(&path, Contents::Svg, args.force)?, &picture, console)
}
