//! What is the same in every report, by which its files are later known. See store/listing.rs.

/// The document of a run or a solution.
pub const RUN: &str = "run.json";
/// The name that marks a report's pictures.
pub const CHART_MARK: &str = "data-sim-report";
/// The first cell of the matrix as a grid.
pub const GRID_CORNER: &str = "from_to";
/// The most boards that a comparison draws.
pub const MOST_BOARDS: usize = 6;
