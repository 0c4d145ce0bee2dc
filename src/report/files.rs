//! Names the files that several kinds of report have.

/// The document of a run or a solution.
pub const RUN: &str = "run.json";
/// The pictures on one page.
pub const PAGE: &str = "report.html";
