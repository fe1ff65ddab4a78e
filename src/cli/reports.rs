//! The flags that ask for reports.

use std::path::{Path, PathBuf};

use crate::pipeline::Analysis;
use crate::report;
use crate::source::Source;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportArgs {
    /// Describe the automaton in a `.output` file
    #[arg(short, long)]
    verbose: bool,
}

impl ReportArgs {
    /// Each report that is asked for, with its path. By default that is `parser` with another extension.
    pub fn render(
        &self,
        _source: &Source,
        analysis: &Analysis,
        table_sizes: &[(&str, usize)],
        parser: &Path,
    ) -> Vec<(PathBuf, String)> {
        let verbose = self.verbose || analysis.grammar.settings.verbose;
        verbose
            .then(|| (parser.with_extension("output"), report::verbose(analysis, table_sizes)))
            .into_iter()
            .collect()
    }
}
