//! Paints a sign's text into pixels.

use ab_glyph::{Font, FontRef, ScaleFont, point};

/// Pixels.
pub const WIDTH: u16 = 768;
pub const HEIGHT: u16 = 240;
/// Pixels that a line may take. A longer one shrinks.
const MEASURE: f32 = WIDTH as f32 - 40.0;
/// Letters of a line. More couldn't be read.
const LONGEST: usize = 200;

type Rgb = [u8; 3];
const BOARD: Rgb = [16, 21, 31];
const WHITE: Rgb = [255; 3];
const GOLD: Rgb = [255, 216, 110];

/// The first line is a title, and the second a hint under it. Returns RGBA, from the top left.
pub fn paint(text: &str) -> Vec<u8> {
    let font = FontRef::try_from_slice(notosans::BOLD_TTF).expect("the font is built in");
    let mut pixels = vec![BOARD; usize::from(WIDTH) * usize::from(HEIGHT)];
    let mut write =
        |line: &str, size, baseline, ink| write(&mut pixels, &font, line, size, baseline, ink);
    let mut lines = text.lines().map(|line| String::from_iter(line.chars().take(LONGEST)));
    let title = lines.next().unwrap_or_default();
    match lines.next() {
        None => write(&title, 240.0, 182.0, WHITE),
        Some(hint) if width(&font, &hint, 76.0) <= MEASURE => {
            write(&title, 140.0, 118.0, WHITE);
            write(&hint, 76.0, 200.0, GOLD);
        }
        Some(hint) => {
            let spaces = hint.match_indices(' ').map(|(place, _)| place);
            let middle = spaces.min_by_key(|place| place.abs_diff(hint.len() / 2));
            let (first, second) = hint.split_at(middle.unwrap_or(hint.len()));
            write(&title, 120.0, 88.0, WHITE);
            write(first, 76.0, 158.0, GOLD);
            write(second.trim(), 76.0, 218.0, GOLD);
        }
    }
    pixels.into_iter().flat_map(|[red, green, blue]| [red, green, blue, 255]).collect()
}

fn width(font: &FontRef, line: &str, size: f32) -> f32 {
    line.chars().map(|letter| font.as_scaled(size).h_advance(font.glyph_id(letter))).sum()
}

fn write(pixels: &mut [Rgb], font: &FontRef, line: &str, size: f32, baseline: f32, ink: Rgb) {
    let size = size * (MEASURE / width(font, line, size)).min(1.0);
    let mut pen = (f32::from(WIDTH) - width(font, line, size)) / 2.0;
    for id in line.chars().map(|letter| font.glyph_id(letter)) {
        let glyph = font.outline_glyph(id.with_scale_and_position(size, point(pen, baseline)));
        pen += font.as_scaled(size).h_advance(id);
        let Some(glyph) = glyph else { continue };
        let corner = glyph.px_bounds().min;
        glyph.draw(|x, y, coverage| {
            let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
            if (0..WIDTH.into()).contains(&x) && (0..HEIGHT.into()).contains(&y) {
                let pixel = &mut pixels[(y * i32::from(WIDTH) + x) as usize];
                for (channel, ink) in pixel.iter_mut().zip(ink) {
                    *channel += (f32::from(ink - *channel) * coverage.min(1.0)) as u8;
                }
            }
        });
    }
}
