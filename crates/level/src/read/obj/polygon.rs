use earcut::Earcut;

use crate::glam::DVec3;

/// Cuts polygons into triangles that keep their winding.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    indices: Vec<u32>,
}

impl Triangulator {
    /// Always gives two triangles fewer than there are corners, as other programs count them.
    pub fn cut(&mut self, corners: &[DVec3], mut emit: impl FnMut([DVec3; 3])) {
        let fan = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]);
        let twice_area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
        let normal = fan.clone().map(twice_area).sum::<DVec3>().normalize_or_zero();
        if fan.clone().all(|triangle| twice_area(triangle).dot(normal) >= 0.0) {
            return fan.for_each(emit);
        }
        let (across, along) = normal.any_orthonormal_pair();
        let flat =
            corners.iter().map(|corner| [across, along].map(|axis| axis.dot(*corner - corners[0])));
        self.earcut.earcut(flat, &[], &mut self.indices);
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| corners[index as usize]);
            emit(if twice_area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
        }
        (self.indices.len() / 3..corners.len() - 2).for_each(|_| emit([corners[0]; 3]));
    }
}
