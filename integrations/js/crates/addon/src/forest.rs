//! Trees over a list of triangles that only grows.

use octostep_spatial::{BuildError, Octree, OctreeOptions, Triangle};

/// Code for three.js often builds again after each mesh that it adds. One tree would make that quadratic, so this is
/// Bentley and Saxe's logarithmic method: each tree is over twice the size of the next.
#[derive(Default)]
pub struct Forest {
    trees: Vec<Octree>,
}

impl Forest {
    pub fn len(&self) -> usize {
        self.trees.iter().map(Octree::len).sum()
    }

    /// Each tree, with the index of its first triangle.
    pub fn trees(&self) -> impl Iterator<Item = (u32, &Octree)> {
        self.trees
            .iter()
            .scan(0, |next, tree| Some((std::mem::replace(next, *next + tree.len() as u32), tree)))
    }

    /// Indexes those of `triangles` that are new.
    pub fn grow(
        &mut self,
        triangles: &[Triangle],
        options: &OctreeOptions,
    ) -> Result<(), BuildError> {
        let (mut first, mut kept) = (self.len(), self.trees.len());
        if first == triangles.len() {
            return Ok(());
        }
        while kept > 0 && self.trees[kept - 1].len() <= 2 * (triangles.len() - first) {
            kept -= 1;
            first -= self.trees[kept].len();
        }
        let tree = Octree::with_options(&triangles[first..], &[], options)?;
        self.trees.truncate(kept);
        self.trees.push(tree);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use octostep_spatial::glam::Vec3;

    use super::*;

    #[test]
    fn a_build_after_every_triangle_leaves_few_trees_that_hold_them_all() {
        let (mut forest, mut triangles) = (Forest::default(), Vec::new());
        for index in 0..1000_u16 {
            triangles.push(Triangle::from(Vec3::AXES.map(|axis| axis + f32::from(index))));
            forest.grow(&triangles, &OctreeOptions::default()).unwrap();
            assert!(forest.trees.len() <= 10);
        }
        let faces = forest.trees().flat_map(|(first, tree)| {
            tree.triangles().map(move |(face, triangle)| (first + face.index, triangle))
        });
        assert_eq!(
            faces.filter(|(index, triangle)| triangles[*index as usize] == *triangle).count(),
            1000
        );
    }
}
