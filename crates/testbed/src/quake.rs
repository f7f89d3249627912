//! Writes small Quake maps, in their own units with Z up.

/// The sides of a box, each a line in the standard form. `rest` is the texture and all that follows it.
pub fn sides([x, y, z]: [i32; 3], [far_x, far_y, far_z]: [i32; 3], rest: &str) -> [String; 6] {
    let side = |corner: [i32; 3], first: usize, second: usize| {
        let point = |axis: Option<usize>| {
            let [x, y, z] = [0, 1, 2].map(|own| corner[own] + i32::from(axis == Some(own)));
            format!("( {x} {y} {z} )")
        };
        format!("{} {} {} {rest}\n", point(None), point(Some(first)), point(Some(second)))
    };
    let (near, far) = ([x, y, z], [far_x, far_y, far_z]);
    [
        side(near, 1, 2),
        side(near, 2, 0),
        side(near, 0, 1),
        side(far, 2, 1),
        side(far, 0, 2),
        side(far, 1, 0),
    ]
}

/// A box with one texture all round.
pub fn brush(min: [i32; 3], max: [i32; 3], texture: &str) -> String {
    braced(&sides(min, max, &format!("{texture} 0 0 0 1 1")))
}

/// `keys` are written `key=value, key=value`.
pub fn entity(class: &str, keys: &str, brushes: &[String]) -> String {
    let pairs = keys.split(", ").filter_map(|pair| pair.split_once('='));
    let keys = [("classname", class)]
        .into_iter()
        .chain(pairs)
        .map(|(key, value)| format!("\"{key}\" \"{value}\"\n"));
    braced(&[keys.collect(), brushes.concat()])
}

pub fn braced(lines: &[String]) -> String {
    format!("{{\n{}}}\n", lines.concat())
}
