//! Grids after very many moves, by the Lanczos method.
//!
//! A normalised grid keeps its shape for ever, so it can turn on a difference between two rates of
//! decay that a double cannot hold. This is where such a grid is found out, and withheld.

use super::{Field, Survey};
use crate::{
    domain::Square,
    solver::{
        Halt, Job,
        probability::{
            Scaled, Walk,
            grid::Grid,
            lanczos::{self, SHARP_POWERS},
            space::{Fold, Reach},
        },
        simd::Isa,
    },
};

/// The error that is allowed in a normalised cell, with room to spare.
const SHAPE_ERROR: f64 = 3e-7;
/// The error of one part's rate of decay, for each move.
const DECAY_ERROR: f64 = 2e-15;
/// The most parts that get a run each.
const MOST_PARTS: usize = 8;
/// A camel's two colours differ in their decay by about 400/n⁶. Up to this side, one run tells them apart.
const WIDEST_RESOLVED: u32 = 100;

impl Survey {
    pub(super) fn project(&self, isa: Isa, job: &Job) -> Result<Option<Field>, Halt> {
        let walk = &self.walk;
        if walk.target.is_some() {
            return self.distribution(isa, job);
        }
        // One run over all the parts keeps those that decay exactly alike in balance.
        let together = self.field(walk, |square| walk.can_move_from(square), |_| true, isa, job)?;
        match together {
            Some(field) if !self.has_rival_parts(&field, job)? => Ok(Some(field)),
            _ if walk.is_one_part() => Ok(None),
            _ => self.map_by_parts(isa, job),
        }
    }

    fn field(
        &self,
        walk: &Walk,
        included: impl Fn(Square) -> bool + Copy,
        possible: impl Fn(Square) -> bool,
        isa: Isa,
        job: &Job,
    ) -> Result<Option<Field>, Halt> {
        let grid = Grid::new(walk, isa);
        let found = lanczos::field(walk, &grid, included, self.moves, self.normalized, job)?;
        Ok(found.map(|(cells, unit)| {
            let value = |square| if possible(square) { cells[grid.index(square)] } else { 0.0 };
            Field::unfolded(self.board, value, unit)
        }))
    }

    /// Whether so many moves could make a tie within rounding decide the shape.
    fn magnifies_ties(&self) -> bool {
        self.normalized && self.moves as f64 >= SHARP_POWERS
    }

    fn distribution(&self, isa: Isa, job: &Job) -> Result<Option<Field>, Halt> {
        let reach = Reach::from(self.walk.start, &self.walk, job)?;
        let possible = |square| reach.after(self.moves, square);
        let found = self.field(&self.walk, |square| reach.ever(square), possible, isa, job)?;
        let Some(field) = found else { return Ok(None) };
        if !self.magnifies_ties() || self.walk.is_roomy() {
            return Ok(Some(field));
        }
        // A maze may have twin rooms with a leak between them that no double shows. Unless it has,
        // the piece has forgotten its start by now, and ends as it would from anywhere.
        let anywhere = Walk { target: None, ..self.walk.clone() };
        let part = Reach::from(anywhere.start, &anywhere, job)?;
        let settled = self.field(&anywhere, |square| part.ever(square), possible, isa, job)?;
        let agrees = |settled: Field| {
            let mut cells = field.over(field.total()).zip(settled.over(settled.total()));
            cells.all(|(ours, theirs)| (ours - theirs).abs() <= SHAPE_ERROR)
        };
        Ok(settled.is_some_and(agrees).then_some(field))
    }

    /// Whether parts of a large board that are not mirror images both still count, although their
    /// rates of decay may only seem the same.
    fn has_rival_parts(&self, field: &Field, job: &Job) -> Result<bool, Halt> {
        let walk = &self.walk;
        // With four leaps the two axes separate, and two parts either tie exactly or differ clearly.
        if !self.magnifies_ties()
            || walk.board.width() <= WIDEST_RESOLVED
            || walk.is_one_part()
            || walk.choices == 4
        {
            return Ok(false);
        }
        let squares = self.board.squares().map(|square| Walk::place(self.board, square));
        let mut leading = squares.zip(field.over(field.largest())).filter(|&(_, share)| share > SHAPE_ERROR);
        let Some((first, _)) = leading.next() else { return Ok(false) };
        let part = Reach::from(first, walk, job)?;
        Ok(leading.any(|(square, _)| !part.ever(square)))
    }

    /// The map from one run for each part, for parts whose rates of decay are too close for one.
    fn map_by_parts(&self, isa: Isa, job: &Job) -> Result<Option<Field>, Halt> {
        let walk = &self.walk;
        let mut left: Vec<Square> =
            Fold::of(walk).squares().filter(|&square| walk.can_move_from(square)).collect();
        let (mut map, mut peaks) = (None::<Field>, Vec::<Scaled>::new());
        while let Some(&origin) = left.first() {
            let part = Reach::from(origin, walk, job)?;
            left.retain(|&square| !part.ever(square));
            let field = self.field(walk, |square| part.ever(square), |_| true, isa, job)?;
            let Some(field) = field.filter(|_| peaks.len() < MOST_PARTS) else { return Ok(None) };
            peaks.push(field.largest());
            map = Some(match map {
                Some(map) => map.joined(field),
                None => field,
            });
        }
        // Each peak is uncertain by a factor that grows with k. Only the highest can bear that.
        let mut peaks: Vec<f64> = peaks.into_iter().filter_map(Scaled::log10).collect();
        peaks.sort_by(|a, b| b.total_cmp(a));
        let drift = 2.0 * DECAY_ERROR * self.moves as f64;
        let doubt =
            |pair: &[f64]| ((pair[1] - pair[0]) * std::f64::consts::LN_10 + drift).exp() * drift.min(1.0);
        Ok(map.filter(|_| !self.normalized || peaks.get(..2).is_none_or(|pair| doubt(pair) <= SHAPE_ERROR)))
    }
}
