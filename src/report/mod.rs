//! Describes the automaton for people and for other tools.

use crate::pipeline::Analysis;

/// The report of `-v`. `table_sizes` names each array of the generated parser with its size in bytes.
pub fn verbose(analysis: &Analysis, table_sizes: &[(&str, usize)]) -> String {
    format!("{} states\n{table_sizes:?}\n", analysis.rows.actions.len())
}
