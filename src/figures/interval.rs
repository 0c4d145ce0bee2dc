//! Works out 95% confidence intervals. A *margin of error* is half the width of one.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5th percentile of the normal distribution.
pub const Z: f64 = 1.959_963_984_540_054;

/// The margin of error of a mean, by Student's t. `freedom` is the degrees of freedom, which is one
/// less than the size of the sample.
pub fn margin(standard_error: f64, freedom: f64) -> f64 {
    let t = match StudentsT::new(0.0, 1.0, freedom) {
        Ok(distribution) if freedom < 1000.0 => distribution.inverse_cdf(0.975),
        // For large samples the first term of the expansion in 1/n is good to five digits, and
        // quicker.
        _ => Z + (Z.powi(3) + Z) / (4.0 * freedom),
    };
    standard_error * t
}

/// The margin of error of the difference of two independent means, from the margin of each.
pub fn difference_margin(first: f64, second: f64) -> f64 {
    first.hypot(second)
}

/// Wilson's score interval for a share of games. Unlike the normal approximation, it stays between
/// 0 and 1, and has a width even when the share is 0 or 1. docs/methods.md has the formula.
pub fn wilson(share: f64, games: u64) -> (f64, f64) {
    // The centre is the mean of the share and 1/2, with weights 1 and z²/n.
    let weight = Z * Z / games as f64;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let half = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    (
        (centre - half).clamp(0.0, share),
        (centre + half).clamp(share, 1.0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        for (freedom, t) in [
            (1.0, 12.7062),
            (9.0, 2.2622),
            (999.0, 1.9623),
            (1000.0, 1.9623),
            (1e15, 1.96),
        ] {
            assert!(
                (margin(1.0, freedom) - t).abs() < 1e-4,
                "{freedom}: {}",
                margin(1.0, freedom)
            );
        }
        let (low, high) = wilson(0.5, 100);
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
        assert_eq!(wilson(0.0, 10).0, 0.0);
    }
}
