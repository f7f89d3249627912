//! Traces the outlines of Recast's regions, and cuts up the regions whose outlines are unusable.
//!
//! rerecast 0.5 doesn't join a region's holes to its outline, and it refuses a whole level if one
//! outline can't be triangulated, as a hole's can't. A cut through the hole leaves two plain regions.

use std::collections::BTreeMap;

use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, RegionId};

use crate::grid::RADIUS;

/// How far an outline may stray from the voxels, in cells. Under 1, slanted walls become zigzags.
const MAX_ERROR: f32 = 1.1;
/// The longest edge along a wall, in cells. Longer ones make slivers.
const MAX_EDGE: u16 = 40 * RADIUS;
/// The most times that a region is cut. An outline that is still unusable then is left out.
const MAX_CUTS: usize = 8;

pub fn outlines(floor: &mut CompactHeightfield) -> ContourSet {
    let mut cuts_left = MAX_CUTS;
    loop {
        let mut set = floor.build_contours(MAX_ERROR, MAX_EDGE, BuildContoursFlags::default());
        let all = std::mem::take(&mut set.contours);
        let (usable, unusable): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|outline| is_usable(outline, &set));
        if unusable.is_empty() || cuts_left == 0 {
            return ContourSet { contours: usable, ..set };
        }
        cut(floor, &unusable);
        cuts_left -= 1;
    }
}

/// Whether it is no hole, and can be triangulated by itself in a copy of the `empty` set.
fn is_usable(outline: &Contour, empty: &ContourSet) -> bool {
    let corners = outline.vertices.iter().map(|(corner, _)| corner.as_i64vec3());
    let edges = corners.clone().zip(corners.cycle().skip(1));
    let twice_area: i64 = edges.map(|(from, to)| from.z * to.x - from.x * to.z).sum();
    let alone = ContourSet { contours: vec![outline.clone()], ..empty.clone() };
    twice_area > 0 && alone.into_polygon_mesh(3).is_ok()
}

/// Cuts the region of each outline in two, along a row through that outline's middle.
fn cut(floor: &mut CompactHeightfield, outlines: &[Contour]) {
    let mut cuts = BTreeMap::new();
    for outline in outlines {
        let rows = outline.raw_vertices.iter().map(|(corner, _)| corner.z);
        let fresh = RegionId::from_bits_retain(floor.max_region.bits() + 1);
        if let (Some(first), Some(last)) = (rows.clone().min(), rows.max())
            && !fresh.contains(RegionId::BORDER_REGION)
        {
            floor.max_region = fresh;
            cuts.insert(outline.region.bits(), (first.midpoint(last), fresh));
        }
    }
    for (row, cells) in (0..).zip(floor.cells.chunks_exact(floor.width.into())) {
        for index in cells.iter().flat_map(|cell| cell.index_range()) {
            let region = &mut floor.spans[index].region;
            if let Some(&(middle, fresh)) = cuts.get(&region.bits())
                && row >= middle
            {
                *region = fresh;
            }
        }
    }
}
