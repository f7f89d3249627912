//! A CSV file of inputs, as spreadsheets and editors save it.

use anyhow::{Context, anyhow, bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord, Trim};
use glam::vec3;
use octostep_controller::{Button, Gait, Input};

const COLUMNS: [&str; 5] = ["ticks", "vx", "vz", "jump", "crouch"];
const TICKS: usize = 0;
const VX: usize = 1;
const VZ: usize = 2;
const JUMP: usize = 3;
const CROUCH: usize = 4;
/// The columns before this one must be there.
const REQUIRED: usize = JUMP;
/// Nine days at 60 Hz. More is a mistake, and would look like a hang.
const MOST_TICKS: f64 = 5e7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub line: usize,
    pub ticks: u32,
    pub input: Input,
}

pub fn read(bytes: &[u8]) -> anyhow::Result<Vec<Row>> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let mut lines = text.lines().map(|line| if is_comment(line) { "" } else { line }).zip(1..);
    let mut titles = lines.by_ref().take_while(|(line, _)| {
        !line.starts_with(|letter: char| letter.is_ascii_digit() && line.contains(','))
    });
    let header = titles.find_map(|(line, number)| {
        Header::find(line).map(|header| header.with_context(|| format!("line {number}")))
    });
    let header = header.context("there is no header with the columns ticks, vx and vz")??;

    // The reader passes over blank lines without counting them, so they are taken out first.
    let (body, numbers): (Vec<_>, Vec<_>) = lines.filter(|(line, _)| !line.is_empty()).unzip();
    let text = body.join("\n") + "\n";
    let mut reader = reader(&text, header.delimiter);
    let (mut rows, mut cells) = (Vec::new(), StringRecord::new());
    let mut start = 0;
    while reader.read_record(&mut cells)? {
        let (line, end) = (numbers[start], reader.position().line() as usize - 1);
        // A note may run over several lines, but an open quote would swallow all the rest.
        let quotes: usize = body[start..end].iter().map(|line| line.matches('"').count()).sum();
        ensure!(end == start + 1 || quotes.is_multiple_of(2), "line {line}: a quote isn't closed");
        rows.extend(header.row(&cells, line).with_context(|| format!("line {line}"))?);
        start = end;
    }
    Ok(rows)
}

struct Header {
    delimiter: u8,
    width: usize,
    places: [Option<usize>; 5],
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter).trim(Trim::All);
    reader.from_reader(text.as_bytes())
}

/// Without the spaces and quotes that are left where a quote doesn't start its cell.
fn bare(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || "\"'\u{feff}".contains(letter))
}

impl Header {
    /// `None` if this line isn't the header.
    fn find(line: &str) -> Option<anyhow::Result<Self>> {
        let line = line.to_lowercase();
        // A reader is slow to build, so none is for a line that can't be the header.
        let may_be_it = COLUMNS.iter().filter(|&column| line.contains(column)).count() >= 2;
        b",;\t|".iter().filter(|_| may_be_it).find_map(|&delimiter| {
            let cells = reader(&line, delimiter).records().next()?.ok()?;
            let names = Vec::from_iter(cells.iter().map(bare));
            let places = COLUMNS.map(|column| names.iter().position(|&name| name == column));
            let header = || {
                for (index, column) in COLUMNS.iter().enumerate() {
                    let count = names.iter().filter(|&name| name == column).count();
                    ensure!(count < 2, "there are {count} columns named {column}");
                    ensure!(count > 0 || index >= REQUIRED, "there is no column named {column}");
                }
                Ok(Self { delimiter, width: names.len(), places })
            };
            (places.iter().flatten().count() >= 2).then(header)
        })
    }

    /// `None` if it is blank.
    fn row(&self, cells: &StringRecord, line: usize) -> anyhow::Result<Option<Row>> {
        let Some(filled) = cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !bare(cell).is_empty())
            .map(|(index, _)| index + 1)
            .last()
        else {
            return Ok(None);
        };
        ensure!(filled <= self.width, "it has {filled} cells, but the header has {}", self.width);
        let cell = |column: usize| {
            bare(self.places[column].and_then(|place| cells.get(place)).unwrap_or(""))
        };
        let wrong = |column: usize, wanted: &str| {
            anyhow!("{} is {:?}, but must be {wanted}", COLUMNS[column], cell(column))
        };
        let speed = |column| {
            self.number(cell(column))
                .map(|speed| speed as f32)
                .filter(|speed| speed.is_finite())
                .ok_or_else(|| wrong(column, "a number"))
        };
        let is_on = |column| match (cell(column).to_lowercase().as_str(), self.number(cell(column)))
        {
            ("" | "false" | "no", _) | (_, Some(0.0)) => Ok(false),
            ("true" | "yes", _) | (_, Some(1.0)) => Ok(true),
            _ => Err(wrong(column, "0 or 1")),
        };
        // "1.000" and "1,000" are one tick in some countries and a thousand in others.
        if cell(TICKS).rsplit_once(['.', ',']).is_some_and(|(_, end)| end.len() == 3) {
            bail!(wrong(TICKS, "written without a separator"));
        }
        let ticks = self
            .number(cell(TICKS))
            .filter(|ticks| ticks.fract() == 0.0 && (0.0..=MOST_TICKS).contains(ticks));
        let ticks = ticks
            .ok_or_else(|| wrong(TICKS, &format!("a whole number from 0 to {MOST_TICKS}")))?
            as u32;
        let input = Input::at_velocity(vec3(speed(VX)?, 0.0, speed(VZ)?))
            .with_jump(if is_on(JUMP)? { Button::Pressed } else { Button::Released })
            .with_gait(if is_on(CROUCH)? { Gait::Crouch } else { Gait::Run });
        Ok(Some(Row { line, ticks, input }))
    }

    fn number(&self, cell: &str) -> Option<f64> {
        // Where commas don't part the cells, they are decimal points.
        let cell = if self.delimiter == b',' { cell.into() } else { cell.replace(',', ".") };
        cell.replace('\u{2212}', "-").parse().ok()
    }
}
