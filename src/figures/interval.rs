//! 95% intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5th percentile of the normal distribution.
pub const Z: f64 = 1.959_963_984_540_054;

/// Half the width of a 95% interval, by Student's t with so many degrees of freedom.
pub fn margin(standard_error: f64, freedom: f64) -> f64 {
    let t = match StudentsT::new(0.0, 1.0, freedom) {
        Ok(distribution) if freedom < 1000.0 => distribution.inverse_cdf(0.975),
        // For large samples the first term of the expansion in 1/n is good to five digits, and
        // quicker.
        _ => Z + (Z.powi(3) + Z) / (4.0 * freedom),
    };
    standard_error * t
}

/// Half the width of the interval for the difference of two independent means, from the margin of
/// each.
pub fn difference_margin(first: f64, second: f64) -> f64 {
    first.hypot(second)
}

/// Wilson's interval for a share, which stays within 0 and 1 and has a width even at those ends.
pub fn wilson(share: f64, games: u64) -> (f64, f64) {
    let pull = Z * Z / games as f64;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let half = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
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
