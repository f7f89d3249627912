use serde_json::{Map, Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Tables,
    Json,
}

struct Row {
    case: String,
    level: String,
    engine: String,
    ns: f64,
    details: Map<String, Value>,
}

impl Row {
    /// What engines are compared by.
    fn cost(&self) -> f64 {
        let bytes = self.details.get("bytes_per_triangle").or_else(|| self.details.get("bytes"));
        bytes.and_then(Value::as_f64).unwrap_or(self.ns)
    }
}

pub struct Report {
    format: Format,
    rows: Vec<Row>,
}

impl Report {
    pub fn new(format: Format) -> Self {
        Self { format, rows: Vec::new() }
    }

    /// The first engine on a level is the one that the others are compared with.
    pub fn add(&mut self, case: &str, level: &str, engine: &str, ns: f64, details: Value) {
        let details = details.as_object().cloned().unwrap_or_default();
        if self.format == Format::Json {
            let mut line = json!({ "case": case, "level": level, "engine": engine, "ns": ns });
            details.iter().for_each(|(name, value)| line[name] = value.clone());
            println!("{line}");
        } else {
            self.rows.push(Row {
                case: case.into(),
                level: level.into(),
                engine: engine.into(),
                ns,
                details,
            });
        }
    }

    pub fn flush(&mut self) {
        self.rows.sort_by(|a, b| a.case.cmp(&b.case));
        self.rows.chunk_by(|a, b| a.case == b.case).for_each(print_table);
        self.rows.clear();
    }
}

fn print_table(rows: &[Row]) {
    let width = rows.iter().map(|row| row.level.len() + 2).fold(24, usize::max);
    println!("\n{}\n{:<width$}{:<22}{:>14}{:>9}", rows[0].case, "level", "engine", "ns", "ratio");
    let mut ratios: Vec<(&str, Vec<f64>)> = Vec::new();
    for level in rows.chunk_by(|a, b| a.level == b.level) {
        for row in level {
            let ratio = row.cost() / level[0].cost();
            let shown = |(name, value): (&String, &Value)| match value
                .as_f64()
                .filter(|_| value.is_f64())
            {
                Some(number) => format!("  {name} {number:.3}"),
                None => format!("  {name} {value}"),
            };
            let details: String = row.details.iter().map(shown).collect();
            println!(
                "{:<width$}{:<22}{:>14.0}{ratio:>9.2}{details}",
                row.level, row.engine, row.ns
            );
            match ratios.iter_mut().find(|(engine, _)| *engine == row.engine) {
                Some((_, all)) => all.push(ratio),
                None => ratios.push((&row.engine, vec![ratio])),
            }
        }
    }
    for (engine, all) in ratios.iter().skip(1).filter(|(_, all)| all.len() > 1) {
        let mean = (all.iter().map(|ratio| ratio.log2()).sum::<f64>() / all.len() as f64).exp2();
        let least = all.iter().copied().fold(f64::MAX, f64::min);
        println!("{:<width$}{engine:<22}{:>14}{mean:>9.2}  least {least:.2}", "geometric mean", "");
    }
}
