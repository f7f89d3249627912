//! Whether a marked empty is a box itself, or a group that passes its mark on to its children.

use super::Mark;
use crate::{Aabb, Level, Node, Triangle};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Empty {
    /// It has triangles, or has no mark for a box, or is plainly a group.
    NoBox,
    Box,
    /// It is marked as a volume, but is taken for a group because its children don't fit in it.
    LikelyGroup,
}

/// What each node is. `marks` has each node's own.
pub fn interpret(level: &Level, marks: &[Vec<Mark>]) -> Vec<Empty> {
    let kind_mark = |node: usize| {
        marks[node].iter().copied().rfind(|&mark| mark.sets_the_kind() && mark != Mark::Convex)
    };
    let mut empties = Vec::with_capacity(marks.len());
    // For each node, the nearest one at or above it that has a mark of its own.
    let mut owners: Vec<Option<usize>> = Vec::with_capacity(marks.len());
    for (index, node) in level.nodes.iter().enumerate() {
        let (own, has_mesh) = (kind_mark(index), !node.triangles.is_empty());
        let asks_for_a_box =
            matches!(own, Some(Mark::Volume(_) | Mark::ColOnly | Mark::ConvColOnly));
        empties.push(if asks_for_a_box && !has_mesh { Empty::Box } else { Empty::NoBox });
        let above = level.parent_of(index).and_then(|parent| owners[parent]);
        owners.push(own.map(|_| index).or(above));
        let Some(above) = above.filter(|&above| empties[above] != Empty::NoBox) else { continue };
        let is_volume = matches!(kind_mark(above), Some(Mark::Volume(_)));
        let inherits = own.is_none() && (!is_volume || is_the_mesh_of(node, &level.nodes[above]));
        if has_mesh && (inherits || own == kind_mark(above)) {
            empties[above] = Empty::NoBox;
        } else if own.is_none() && is_volume && !fits_in(node, &level.nodes[above]) {
            empties[above] = Empty::LikelyGroup;
        }
    }
    empties
}

/// Optimisers and converters move an object's mesh to a child that has no name, or one made from the object's.
pub fn is_the_mesh_of(child: &Node, parent: &Node) -> bool {
    child.name.is_empty() || !parent.name.is_empty() && child.name.starts_with(&parent.name)
}

/// Whether `child` could be what the box holds. It may stick out along one axis, as a flagpole does.
fn fits_in(child: &Node, empty: &Node) -> bool {
    let corners = child.triangles.iter().flat_map(Triangle::corners);
    let origin = child.triangles.is_empty().then_some(child.pose.translation);
    let local = corners.chain(origin).map(|point| empty.pose.inverse_transform_point(point));
    let bounds = Aabb::from_points(local);
    let outside = bounds.min.cmplt(-empty.scale) | bounds.max.cmpgt(empty.scale);
    let is_apart = bounds.min.cmpgt(empty.scale).any() || bounds.max.cmplt(-empty.scale).any();
    !is_apart && outside.bitmask().count_ones() <= 1
}
