//! The flags that ask for reports.

use std::path::{Path, PathBuf};

use crate::pipeline::Analysis;
use crate::report::{self, Details};
use crate::source::Source;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportArgs {
    /// Describe the automaton in a `.output` file, as `--report=states` does
    #[arg(short, long)]
    verbose: bool,
    /// Describe the automaton in a `.output` file, with these things, separated by commas
    #[arg(short, long, value_name = "THINGS", value_delimiter = ',')]
    report: Vec<Thing>,
    /// Where to write that description; `-` is standard output
    #[arg(long, value_name = "FILE")]
    report_file: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Thing {
    /// The grammar, and each state's kernel and actions
    #[value(alias = "state")]
    States,
    /// Each state's closure
    #[value(alias = "itemset")]
    Itemsets,
    /// The tokens on which each item is reduced
    #[value(alias = "lookahead", alias = "look-ahead")]
    Lookaheads,
    /// The conflicts that precedence settled
    Solved,
    /// All of these
    All,
    /// Forget the things before
    None,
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
        let things = self.report.rsplit(|&thing| thing == Thing::None).next().unwrap_or_default();
        let wants = |thing| things.contains(&thing) || things.contains(&Thing::All);
        let details = Details {
            itemsets: wants(Thing::Itemsets),
            lookaheads: wants(Thing::Lookaheads),
            solved: wants(Thing::Solved),
        };
        let path = |given: &Option<PathBuf>, extension| {
            given.clone().unwrap_or_else(|| parser.with_extension(extension))
        };
        let mut reports = Vec::new();
        let names_only_the_file = self.report_file.is_some() && self.report.is_empty();
        if self.verbose || analysis.grammar.settings.verbose || !things.is_empty() || names_only_the_file {
            reports.push((path(&self.report_file, "output"), report::text(analysis, details, table_sizes)));
        }
        reports
    }
}
