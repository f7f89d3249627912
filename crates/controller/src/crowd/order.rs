//! The order in which a crowd is stepped. It changes the cost of a tick, and never its result.
//!
//! Along a Morton curve, characters that follow each other mostly share their triangles and their
//! neighbours, so those are still in the processor's caches.

use crate::glam::DVec3;

/// Metres. The side of a cell of the curve, which holds a few characters at most.
const CELL: f64 = 2.0;
/// Ticks for which an order is kept. A runner crosses about one cell in them.
const LIFETIME: u32 = 24;

#[derive(Debug, Default)]
pub struct Order {
    /// Each member's turn.
    turns: Vec<usize>,
    /// A buffer for each member's place on the curve.
    keys: Vec<(u64, usize)>,
    age: u32,
}

impl Order {
    /// Puts each of `members` at its turn in `queue`. If they are fewer than before, that leaves gaps.
    pub fn line_up<T>(&self, members: impl Iterator<Item = T>, queue: &mut Vec<Option<T>>) {
        queue.resize_with(self.turns.len(), || None);
        members.enumerate().for_each(|(index, member)| match self.turns.get(index) {
            Some(&turn) => queue[turn] = Some(member),
            None => queue.push(Some(member)),
        });
    }

    /// Counts a tick, and sorts again if that is due. `places` has the index and the position of each
    /// of `count` members.
    pub fn update(&mut self, count: usize, places: impl Iterator<Item = (usize, DVec3)>) {
        self.age += 1;
        // A few who have come or gone aren't worth a sort.
        if self.age < LIFETIME && count.abs_diff(self.turns.len()) <= count / 8 {
            return;
        }
        self.keys.clear();
        self.keys.extend(places.map(|(index, position)| (morton_code(position), index)));
        self.keys.sort_unstable();
        self.turns.resize(count, 0);
        for (turn, &(_, index)) in self.keys.iter().enumerate() {
            self.turns[index] = turn;
        }
        self.age = 0;
    }
}

/// Interleaves the low 21 bits of each coordinate of the cell that holds `position`.
fn morton_code(position: DVec3) -> u64 {
    let spread = |cell: i64| {
        const STEPS: [(u32, u64); 5] = [
            (32, 0x001f_0000_0000_ffff),
            (16, 0x001f_0000_ff00_00ff),
            (8, 0x100f_00f0_0f00_f00f),
            (4, 0x10c3_0c30_c30c_30c3),
            (2, 0x1249_2492_4924_9249),
        ];
        let bits = cell as u64 & 0x1f_ffff;
        STEPS.iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    // The offset makes every coordinate in range positive, so that the cast rounds down.
    let [x, y, z] = (position / CELL + 1_048_576.0).to_array().map(|it| spread(it as i64));
    x | z << 1 | y << 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_who_stand_together_take_their_turns_together() {
        let places = [0.0, 500.0, 1.0, 501.0].map(|x| DVec3::X * x);
        let (mut order, mut queue) = (Order::default(), Vec::new());
        order.update(4, places.into_iter().enumerate());
        order.line_up(0..5, &mut queue);
        assert_eq!(queue, [0, 2, 1, 3, 4].map(Some));
        queue.clear();
        order.line_up(0..2, &mut queue);
        assert_eq!(queue, [Some(0), None, Some(1), None]);
    }
}
