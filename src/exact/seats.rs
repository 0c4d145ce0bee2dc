//! Combines the chances of single tokens into those of a game of several players. Tokens that never
//! meet are independent, so their chances multiply.

use super::chain::Chain;

/// The chances for one token after some turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// The chance that it finished in that very turn.
    pub finishing: f64,
    pub finished: f64,
    pub trapped: f64,
    pub playing: f64,
}

impl Moment {
    pub fn unfinished(self) -> f64 {
        self.trapped + self.playing
    }

    /// The logarithm of [`Moment::unfinished`], from whichever of it and its complement is the
    /// more precise.
    fn log_unfinished(self) -> f64 {
        if self.finished < 0.5 {
            (-self.finished).ln_1p()
        } else {
            self.unfinished().max(f64::MIN_POSITIVE).ln()
        }
    }
}

/// The seats, in groups that begin on the same square and so have the same chances.
///
/// In what follows, `now`, `before` and `after` have a moment for each group, and the last two are
/// one turn apart. When a seat plays, those ahead of it have had that turn and those behind it have
/// not.
pub struct Seats {
    /// Each seat's group.
    pub groups: Vec<usize>,
    /// Each group's first node.
    pub starts: Vec<usize>,
    sizes: Vec<f64>,
    /// Play goes on after the first finish.
    play_on: bool,
}

impl Seats {
    pub fn of(chain: &Chain) -> Self {
        let mut starts = chain.starts.clone();
        starts.sort_unstable();
        starts.dedup();
        let groups: Vec<_> = chain
            .starts
            .iter()
            .map(|own| starts.partition_point(|start| start < own))
            .collect();
        let mut sizes = vec![0.0; starts.len()];
        for &group in groups.iter() {
            sizes[group] += 1.0;
        }
        Self {
            groups,
            starts,
            sizes,
            play_on: chain.game.finishers_needed() > 1,
        }
    }

    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// The chance that someone has won when only the first `played` seats have had the turn.
    pub fn won_within(&self, before: &[Moment], after: &[Moment], played: usize) -> f64 {
        let mut ahead = vec![0.0; self.sizes.len()];
        for &group in self.groups[..played].iter() {
            ahead[group] += 1.0;
        }
        let mut log_no_winner = 0.0;
        for (group, ahead) in ahead.into_iter().enumerate() {
            let behind = self.sizes[group] - ahead;
            log_no_winner +=
                ahead * after[group].log_unfinished() + behind * before[group].log_unfinished();
        }
        // Negating would give -0 where nobody can have won.
        0.0 - f64::exp_m1(log_no_winner)
    }

    pub fn won_by(&self, now: &[Moment]) -> f64 {
        -self.sum(now, Moment::log_unfinished).exp_m1()
    }

    /// Each seat's chance of winning in this turn.
    pub fn winning(&self, before: &[Moment], after: &[Moment]) -> Vec<f64> {
        let mut chances = self.others(before, after, Moment::unfinished);
        for (chance, &group) in chances.iter_mut().zip(&self.groups) {
            *chance *= after[group].finishing;
        }
        chances
    }

    /// Summed over the seats of each group, the chance that the others have not ended the game when
    /// it comes to that seat.
    pub fn rolling(&self, before: &[Moment], after: &[Moment]) -> Vec<f64> {
        let mut by_group = vec![0.0; self.sizes.len()];
        let mut add = |chance: fn(Moment) -> f64, sign: f64| {
            let by_seat = self
                .others(before, after, chance)
                .into_iter()
                .zip(&self.groups);
            for (chance, &group) in by_seat {
                by_group[group] += sign * chance;
            }
        };
        if self.play_on {
            add(|token| token.finished + token.unfinished(), 1.0);
            add(|token| token.finished, -1.0);
        } else {
            add(Moment::unfinished, 1.0);
        }
        by_group
    }

    /// The chance that every token is on a trap.
    pub fn stuck(&self, now: &[Moment]) -> f64 {
        self.product(now, |token| token.trapped)
    }

    /// The chance that nobody has finished and someone is still in play.
    pub fn undecided(&self, now: &[Moment]) -> f64 {
        let log_trapped =
            |token: Moment| (-token.playing / token.unfinished().max(f64::MIN_POSITIVE)).ln_1p();
        self.product(now, Moment::unfinished) * -self.sum(now, log_trapped).exp_m1()
    }

    /// The chance that the game goes on.
    pub fn going_on(&self, now: &[Moment]) -> f64 {
        if !self.play_on {
            return self.undecided(now);
        }
        let others_finished = self
            .others(now, now, |token| token.finished)
            .into_iter()
            .zip(&self.groups);
        let one_left: f64 = others_finished
            .map(|(chance, &group)| chance * now[group].playing)
            .sum();
        1.0 - self.product(now, |token| 1.0 - token.playing) - one_left
    }

    /// How many times faster than one token's chances those of its whole group can be changing.
    pub fn steepness(&self, group: usize, now: Moment) -> f64 {
        1.0 + self.sizes[group] * now.playing / if self.play_on { 1.0 } else { now.unfinished() }
    }

    /// Calls `each` with every seat and, for each number of other tokens, the chance that exactly
    /// that number finish before it.
    pub fn ahead(&self, before: &[Moment], after: &[Moment], mut each: impl FnMut(usize, &[f64])) {
        // The chances are the coefficients of a product of (unfinished + finished·x), one factor
        // for each other seat. The seats of a range share the factors from outside it, so halving
        // the range saves most of the work.
        let mut pending = vec![(0..self.count(), vec![1.0])];
        while let Some((seats, outside)) = pending.pop() {
            if seats.len() == 1 {
                each(seats.start, &outside);
                continue;
            }
            let middle = seats.start.midpoint(seats.end);
            let first = seats.start..middle;
            let second = middle..seats.end;
            for (half, others, moments) in [
                (first.clone(), second.clone(), before),
                (second, first, after),
            ] {
                let mut product = outside.clone();
                for &group in self.groups[others].iter() {
                    multiply(&mut product, moments[group]);
                }
                pending.push((half, product));
            }
        }
    }

    /// For each seat, the product of this chance over the other seats.
    pub fn others(
        &self,
        before: &[Moment],
        after: &[Moment],
        chance: fn(Moment) -> f64,
    ) -> Vec<f64> {
        let mut products = vec![1.0; self.count()];
        let mut ahead = 1.0;
        let mut behind = 1.0;
        for (first, last) in (0..self.count()).zip((0..self.count()).rev()) {
            products[first] *= ahead;
            products[last] *= behind;
            ahead = flushed(ahead * chance(after[self.groups[first]]));
            behind = flushed(behind * chance(before[self.groups[last]]));
        }
        products
    }

    fn sum(&self, now: &[Moment], term: impl Fn(Moment) -> f64) -> f64 {
        now.iter()
            .zip(&self.sizes)
            .map(|(&token, size)| size * term(token))
            .sum()
    }

    fn product(&self, now: &[Moment], factor: impl Fn(Moment) -> f64) -> f64 {
        now.iter()
            .zip(&self.sizes)
            .map(|(&token, &size)| factor(token).powi(size as i32))
            .product()
    }
}

/// Multiplies a polynomial by the token's (unfinished + finished·x).
fn multiply(coefficients: &mut Vec<f64>, token: Moment) {
    let mut lower = 0.0;
    coefficients.push(0.0);
    for coefficient in coefficients {
        let own = *coefficient;
        *coefficient = flushed(own * token.unfinished() + lower * token.finished);
        lower = own;
    }
}

/// Keeps products clear of the slow numbers at the bottom of a float's range.
fn flushed(chance: f64) -> f64 {
    if chance < 1e-150 { 0.0 } else { chance }
}
