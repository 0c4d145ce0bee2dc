//! The floors: the least ratios that `cargo bench -- check` accepts.
//!
//! A floor guards the speed that we have. Each is about a tenth under the lowest ratio measured on
//! any machine, and is raised when the code gets faster. floors.csv has those of the games.

use serde::Deserialize;
use snakesim::Kernel;

#[derive(Deserialize)]
struct Row {
    game: String,
    scalar: f64,
    avx2: Option<f64>,
    avx512: Option<f64>,
}

/// The floor of a game on a kernel. One that has not been measured must match the scalar kernel.
pub fn of_game(game: &str, kernel: Kernel) -> f64 {
    let mut reader = csv::Reader::from_reader(&include_bytes!("floors.csv")[..]);
    let mut rows = reader
        .deserialize::<Row>()
        .map(|row| row.expect("floors.csv is well formed"));
    let row = rows
        .find(|row| row.game == game)
        .expect("floors.csv has a row for each game");
    let own_floor = match kernel {
        Kernel::Avx2 => row.avx2,
        Kernel::Avx512 => row.avx512,
        _ => None,
    };
    own_floor.unwrap_or(row.scalar)
}

/// Collects the ratios that are under their floors.
pub struct Floors {
    are_checked: bool,
    misses: Vec<String>,
}

impl Floors {
    pub fn checked() -> Self {
        Self {
            are_checked: true,
            misses: Vec::new(),
        }
    }

    pub fn ignored() -> Self {
        Self {
            are_checked: false,
            misses: Vec::new(),
        }
    }

    /// The ratio as a cell of a table, with a ! if it fails the check.
    pub fn judge(&mut self, name: &str, ratio: f64, floor: f64) -> String {
        let mut mark = ' ';
        if self.are_checked && ratio < floor {
            mark = '!';
            self.misses
                .push(format!("  {name}: {ratio:.2}, and its floor is {floor:.2}"));
        }
        format!("{ratio:>7.2}×{mark}")
    }

    pub fn verdict(self) -> Result<(), String> {
        if !self.misses.is_empty() {
            return Err(format!(
                "these ratios are under their floors\n{}",
                self.misses.join("\n")
            ));
        }
        if self.are_checked {
            println!("\nEvery ratio is above its floor.");
        }
        Ok(())
    }
}
