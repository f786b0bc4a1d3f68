//! The moves from one square, among blocked squares and for pieces that slide.
//!
//! They are listed lazily, so no board has to store them: a queen on 1000×1000 has 3·10⁹.

use super::walk::Walk;
use crate::domain::{Leap, Square};

impl Walk {
    /// The squares that a leap or a slide reaches from `square`, each once. A blocked square has no move.
    #[inline]
    pub fn moves_from(&self, square: Square) -> impl Iterator<Item = Square> {
        let slide = move |&step: &Leap| self.ray(square, step).take_while(|&next| !self.is_blocked(next));
        let slides = if self.is_blocked(square) { &[][..] } else { &self.slides };
        self.leaps_from(square).chain(slides.iter().flat_map(slide))
    }

    /// The squares that a leap reaches from `square`, and no slide does.
    #[inline]
    pub fn leaps_from(&self, square: Square) -> impl Iterator<Item = Square> {
        let is_plain = self.is_plain();
        let leaps = if self.is_blocked(square) { &[][..] } else { &self.leaps };
        leaps.iter().filter_map(move |&leap| {
            let next = self.board.land(square, leap)?;
            (is_plain || !self.is_blocked(next) && !self.slides_too(square, leap)).then_some(next)
        })
    }

    /// Whether a slide makes the same move as `leap` does from `square`.
    fn slides_too(&self, square: Square, leap: Leap) -> bool {
        let length = leap.down.unsigned_abs().max(leap.right.unsigned_abs()) as usize;
        self.slide_along(leap)
            .is_some_and(|step| self.ray(square, step).take(length).all(|next| !self.is_blocked(next)))
    }

    /// The first step of the slide that would make `leap` on an empty board, if there is one.
    pub fn slide_along(&self, leap: Leap) -> Option<Leap> {
        let step = Leap { down: leap.down.signum(), right: leap.right.signum() };
        let is_straight = leap.down == 0 || leap.right == 0 || leap.down.abs() == leap.right.abs();
        (is_straight && self.slides.contains(&step)).then_some(step)
    }

    /// The squares from the one after `square` to the edge, by repeats of `step`.
    fn ray(&self, square: Square, step: Leap) -> impl Iterator<Item = Square> {
        let board = self.board;
        std::iter::successors(board.land(square, step), move |&last| board.land(last, step))
    }

    /// How many squares a slide by `step` reaches from `square`. It looks at the squares on the way, or
    /// at the blocked ones if those are fewer.
    pub fn slide_length(&self, square: Square, step: Leap) -> u32 {
        let room = |at: u32, side: u32, step: i32| match step {
            0 => u32::MAX,
            1.. => side - 1 - at,
            _ => at,
        };
        let to_edge = room(square.row, self.board.height(), step.down).min(room(
            square.column,
            self.board.width(),
            step.right,
        ));
        if to_edge as usize <= self.blocked.len() {
            return self.ray(square, step).take_while(|&next| !self.is_blocked(next)).map(|_| 1).sum();
        }
        let steps_to = |other: Square| {
            let steps = square.row.abs_diff(other.row).max(square.column.abs_diff(other.column));
            let leap =
                Leap { down: step.down * steps.cast_signed(), right: step.right * steps.cast_signed() };
            (steps > 0 && self.board.land(square, leap) == Some(other)).then_some(steps)
        };
        self.blocked.iter().filter_map(steps_to).min().map_or(to_edge, |steps| steps - 1)
    }

    /// How many moves from `square` stay on the board.
    #[inline]
    pub fn degree(&self, square: Square) -> u32 {
        if self.is_blocked(square) {
            return 0;
        }
        let slides = self.slides.iter().map(|&step| self.slide_length(square, step));
        self.leaps_from(square).map(|_| 1).chain(slides).sum()
    }

    /// An upper bound on the degree of a square.
    pub fn most_moves(&self) -> u32 {
        // The board's rows are its long way, and a slide shares its line with its reverse.
        let line = |step: &Leap| if step.down == 0 { self.board.width() } else { self.board.height() };
        let forward = self.slides.iter().filter(|&&step| step > Leap::STAY);
        forward.map(|step| line(step) - 1).chain(self.leaps.iter().map(|_| 1)).sum()
    }

    /// Whether any move from `square` stays on the board.
    pub fn can_move_from(&self, square: Square) -> bool {
        self.moves_from(square).next().is_some()
    }
}
