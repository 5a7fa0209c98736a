//! Results as a Markdown table, with Caique judged against the best of the other columns.

use std::fmt;

/// The column that targets apply to.
const SUBJECT: &str = "caique";

pub struct Table {
    title: String,
    columns: Vec<&'static str>,
    rows: Vec<Row>,
    notes: Vec<String>,
}

struct Row {
    name: String,
    unit: &'static str,
    target: Option<f64>,
    values: Vec<f64>,
}

impl Table {
    pub fn new(title: impl Into<String>, columns: impl IntoIterator<Item = &'static str>) -> Self {
        Self { title: title.into(), columns: columns.into_iter().collect(), rows: vec![], notes: vec![] }
    }

    /// Adds a value for each column; lower is better. `target` is the most that Caique's value may be,
    /// as a multiple of the best other one.
    pub fn push(&mut self, name: &str, unit: &'static str, target: Option<f64>, values: Vec<f64>) {
        assert_eq!(values.len(), self.columns.len(), "row `{name}` needs one value for each column");
        self.rows.push(Row { name: name.to_owned(), unit, target, values });
    }

    /// Adds a paragraph under the table.
    pub fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn cells(&self) -> Vec<Vec<String>> {
        let subject = self.columns.iter().position(|&name| name == SUBJECT);
        let subject = subject.filter(|_| self.columns.len() > 1);

        let mut heading = [&["row", "unit"], &self.columns[..]].concat();
        if subject.is_some() {
            heading.extend(["ratio", "target", "result"]);
        }
        let mut lines = vec![heading.into_iter().map(String::from).collect()];
        for row in &self.rows {
            let mut line = vec![row.name.clone(), row.unit.to_owned()];
            line.extend(row.values.iter().map(|&value| three_figures(value)));
            line.extend(subject.into_iter().flat_map(|subject| row.verdict(subject)));
            lines.push(line);
        }
        lines
    }
}

impl Row {
    fn verdict(&self, subject: usize) -> [String; 3] {
        let peers = self.values.iter().enumerate().filter(|&(column, _)| column != subject);
        let (own, best) =
            (self.values[subject], peers.map(|(_, &value)| value).fold(f64::INFINITY, f64::min));
        // Two zeros are a tie too.
        let ratio = if own == best { 1.0 } else { own / best };
        let (target, result) = match self.target {
            Some(target) => (format!("≤ {target:?}"), if ratio <= target { "met" } else { "missed" }),
            None => (String::new(), ""),
        };
        [format!("{ratio:.3}"), target, result.to_owned()]
    }
}

fn three_figures(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&limit| value < limit).count();
    format!("{value:.decimals$}")
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = self.cells();
        let widths: Vec<usize> = (0..lines[0].len())
            .map(|column| lines.iter().map(|line| line[column].chars().count()).fold(3, usize::max))
            .collect();
        let is_label = |column: usize| column < 2;
        let rule = widths.iter().enumerate().map(|(column, &width)| {
            if is_label(column) { "-".repeat(width) } else { format!("{:->width$}", ":") }
        });
        lines.insert(1, rule.collect());

        writeln!(f, "## {}\n", self.title)?;
        for line in &lines {
            for (column, (cell, &width)) in line.iter().zip(&widths).enumerate() {
                if is_label(column) {
                    write!(f, "| {cell:<width$} ")
                } else {
                    write!(f, "| {cell:>width$} ")
                }?;
            }
            writeln!(f, "|")?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "\n{note}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn caique_is_judged_against_the_best_other_column() {
        let mut table = Table::new("title", ["slow", SUBJECT, "fast"]);
        table.push("a", "ns", Some(0.5), vec![40.0, 5.0, 10.0]);
        table.push("b", "ns", Some(1.0), vec![40.0, 20.0, 10.0]);
        table.push("c", "ns", None, vec![40.0, 20.0, 10.0]);
        let cells = table.cells();
        assert_eq!(cells[1][5..], ["0.500", "≤ 0.5", "met"]);
        assert_eq!(cells[2][5..], ["2.000", "≤ 1.0", "missed"]);
        assert_eq!(cells[3][5..], ["2.000", "", ""]);
    }
}
