//! The board shaded with characters, so that it reads without colour.

use crate::game::Board;
use crate::report::heat::{Heat, shade};
use crate::report::table::Tone;
use crate::report::terminal::{BOLD, FAINT, styled};
use crate::text::join;

const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];

pub fn render(board: &Board, heat: &Heat) -> String {
    let edges = heat.edges(SHADES.len());
    let mark = |value: Option<f64>| value.map_or("x", |value| SHADES[shade(&edges, value)]);
    let columns = board.columns().min(board.size);
    let rows = board.size.div_ceil(board.columns());
    let (lines, reading) = if columns <= 12 && rows <= 20 {
        let shown = |square: u32| {
            heat.values[square as usize].map_or("trap".into(), |value| heat.short(value))
        };
        let digits = board.size.to_string().len();
        let width = (1..=board.size)
            .map(|it| shown(it).len())
            .max()
            .unwrap_or(0);
        let cell = |square: Option<u32>| {
            let Some(square) = square else {
                return " ".repeat(digits + 1 + width);
            };
            let mark = styled(Tone::Bars.style(), mark(heat.values[square as usize]));
            format!(
                "{}{mark}{:<width$}",
                styled(FAINT, &format!("{square:>digits$}")),
                shown(square)
            )
        };
        let line = |row| {
            join(
                (0..columns).map(|column| cell(board.square_at(column, row))),
                " ",
            )
        };
        (Vec::from_iter((0..rows).rev().map(line)), String::new())
    } else {
        // A block of squares to a pair of characters.
        let across = columns.div_ceil(40);
        let up = rows.div_ceil(25);
        let block = |column: u32, row: u32| {
            let cells = (row..row + up).flat_map(|row| {
                (column..column + across).filter_map(move |it| board.square_at(it, row))
            });
            let values: Vec<_> = cells.map(|square| heat.values[square as usize]).collect();
            let known = values.iter().flatten().count();
            let mean = (known > 0).then(|| values.iter().flatten().sum::<f64>() / known as f64);
            if values.is_empty() {
                "  ".into()
            } else {
                mark(mean).repeat(2)
            }
        };
        let line = |row: u32| {
            let blocks: String = (0..columns)
                .step_by(across as usize)
                .map(|column| block(column, row))
                .collect();
            format!(
                "{} {}",
                styled(FAINT, &format!("{:>5}", row * columns + 1)),
                styled(Tone::Bars.style(), &blocks)
            )
        };
        let reading = if across * up > 1 {
            format!("; each mark is the mean of {across} × {up} squares")
        } else {
            String::new()
        };
        (
            Vec::from_iter((0..rows).step_by(up as usize).rev().map(line)),
            reading,
        )
    };
    let key = edges
        .iter()
        .zip(&SHADES[1..])
        .map(|(&edge, shade)| format!("  {shade} from {}", heat.edge(edge)));
    let lines: String = lines
        .iter()
        .map(|line| format!("  {}\n", line.trim_end()))
        .collect();
    format!(
        "\n{}\n{lines}  · least{}{reading}\n",
        styled(BOLD, &heat.title),
        key.collect::<String>()
    )
}
