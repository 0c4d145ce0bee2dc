//! Reads a board as a grid: rows from the top, numbered in zig-zag from the bottom left. Each cell
//! holds the square that its jump leads to, or -1.

use super::findings::Findings;
use crate::error::Problem;
use crate::input::tree::Node;
use crate::input::values::number;

pub fn is_grid(rows: &[Node]) -> bool {
    if rows.len() < 2 || rows.iter().any(|row| row.as_list().is_none()) {
        return false;
    }
    let cells: Vec<&Node> = rows.iter().flat_map(Node::children).collect();
    let plain = cells.iter().filter(|cell| is_plain(cell)).count();
    if rows[0].children().count() > 2 {
        plain > 0
    } else {
        // Rows of two cells are more likely pairs of squares than a grid, unless most of the cells
        // are -1.
        2 * plain > cells.len()
    }
}

fn is_plain(cell: &Node) -> bool {
    matches!(cell.as_text().map(str::trim), Some("-1" | "-1.0"))
}

pub fn read(rows: &[Node], findings: &mut Findings) -> Result<(), Problem> {
    let columns = rows[0].children().count();
    let mut square = 0;
    for (from_bottom, row) in rows.iter().rev().enumerate() {
        let mut cells: Vec<&Node> = row.children().collect();
        if cells.len() != columns {
            let cause = format!(
                "this row of the grid has {} squares, and the top one has {columns}",
                cells.len()
            );
            return Err(Problem::new(cause, "make every row the same length").at(row.line));
        }
        if from_bottom % 2 == 1 {
            cells.reverse();
        }
        for cell in cells {
            square += 1;
            if !is_plain(cell) {
                let to = number(cell, "a square of the grid").map_err(|it| it.at(row.line))?;
                findings.add_jump((square, to), None, Vec::new(), row.line);
            }
        }
    }
    findings.notes.add(format!(
        "read as a {} × {columns} grid, numbered in zig-zag from the bottom left",
        rows.len()
    ));
    findings.grid_shape = Some((rows.len() as u32, columns as u32));
    Ok(())
}
