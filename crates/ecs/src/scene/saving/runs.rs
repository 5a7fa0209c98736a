//! Long lists of numbers that mostly count up, as short text: `0-255 512 300-310`.

use std::cell::Cell;

pub(super) fn write(numbers: &[u32]) -> String {
    let spell = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(spell).collect::<Vec<_>>().join(" ")
}

/// `None` if it is malformed, or holds more numbers than are left of `budget`.
pub(super) fn read(text: &str, budget: &Cell<usize>) -> Option<Vec<u32>> {
    let mut numbers = Vec::new();
    for run in text.split_whitespace() {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
        budget.set(budget.get().checked_sub(last.checked_sub(first)? as usize)?.checked_sub(1)?);
        numbers.extend(first..=last);
    }
    Some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_come_back_as_they_were() {
        let numbers = [0, 1, 2, 9, 4, 5, u32::MAX, 0];
        assert_eq!(write(&numbers), "0-2 9 4-5 4294967295 0");
        assert_eq!(read(&write(&numbers), &8.into()).unwrap(), numbers);
    }

    #[test]
    fn rubbish_and_too_many_are_refused() {
        for text in ["5-1", "a", "1-", "0-4294967295", "0-7 8"] {
            assert_eq!(read(text, &8.into()), None, "{text}");
        }
    }
}
