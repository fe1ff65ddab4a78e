//! The files of a Cargo package that diagnostics speak of, and the grammars behind generated ones.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::call;
use super::source_map::{self, SourceMap};
use crate::files;
use crate::source::Source;

pub struct Package {
    manifest: PathBuf,
    workspace: OnceCell<PathBuf>,
    /// Both by the names that rustc uses.
    sources: HashMap<String, Option<Rc<Source>>>,
    maps: HashMap<String, Option<Rc<SourceMap>>>,
}

impl Package {
    pub fn new(manifest: &Path) -> Self {
        Self {
            manifest: manifest.to_owned(),
            workspace: OnceCell::new(),
            sources: HashMap::new(),
            maps: HashMap::new(),
        }
    }

    fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.manifest)
    }

    /// The folder from which rustc's relative paths start.
    fn workspace(&self) -> &Path {
        self.workspace.get_or_init(|| {
            let question = ["locate-project", "--workspace", "--message-format=plain", "--manifest-path"];
            let answer = call::cargo().args(question).arg(&self.manifest).output();
            let manifest =
                answer.ok().and_then(|answer| String::from_utf8(answer.stdout).ok()).unwrap_or_default();
            Path::new(manifest.trim_end()).parent().unwrap_or(self.folder()).to_owned()
        })
    }

    pub fn source(&mut self, name: &str) -> Option<Rc<Source>> {
        if !self.sources.contains_key(name) {
            let path = self.workspace().join(name);
            let source = path.is_file().then(|| files::read(&path, u64::MAX).ok()).flatten();
            self.sources
                .insert(name.to_owned(), source.map(|source| Rc::new(Source::new(name, source.text))));
        }
        self.sources[name].clone()
    }

    /// `None` unless the file is a generated parser whose grammar can be found.
    pub fn source_map(&mut self, name: &str) -> Option<Rc<SourceMap>> {
        if !self.maps.contains_key(name) {
            let map = self.find_source_map(name).map(Rc::new);
            self.maps.insert(name.to_owned(), map);
        }
        self.maps[name].clone()
    }

    fn find_source_map(&mut self, name: &str) -> Option<SourceMap> {
        let generated = self.source(name)?;
        let file_name = source_map::grammar_name(&generated)?;
        let mut paths = self.watched_files(&self.workspace().join(name));
        paths.retain(|path| path.file_name().is_some_and(|found| found == file_name));
        if paths.is_empty() {
            paths = files_named(self.folder(), file_name);
        }
        let maps: Vec<_> = (paths.iter().rev())
            .filter_map(|path| {
                let name = path.strip_prefix(self.workspace()).unwrap_or(path).to_str()?.to_owned();
                Some(SourceMap::new(generated.clone(), self.source(&name)?))
            })
            .collect();
        match maps.len() {
            1 => maps.into_iter().next(),
            _ => maps.into_iter().max_by_key(SourceMap::matching_lines),
        }
    }

    /// What the build script that wrote `generated` named in `rerun-if-changed`.
    fn watched_files(&self, generated: &Path) -> Vec<PathBuf> {
        let out_dirs = generated.ancestors().filter(|folder| folder.ends_with("out"));
        let printed = out_dirs.filter_map(|folder| fs::read(folder.with_file_name("output")).ok()).next();
        String::from_utf8_lossy(&printed.unwrap_or_default())
            .lines()
            .filter_map(|line| {
                line.strip_prefix("cargo:")?.trim_start_matches(':').strip_prefix("rerun-if-changed=")
            })
            .map(|path| self.folder().join(path))
            .collect()
    }
}

/// Leaves out hidden folders, Cargo's own, and links to folders.
fn files_named(root: &Path, name: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                found.extend((entry.file_name() == name).then_some(path));
            } else if !entry.file_name().to_string_lossy().starts_with('.')
                && !path.join("CACHEDIR.TAG").exists()
            {
                folders.push(path);
            }
        }
    }
    found.sort();
    found
}
