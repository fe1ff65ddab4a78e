//! The built-in functions and variables, and where each exists.

mod functions;
mod variables;

pub(crate) use functions::{Overload, Rule, overloads};
pub(crate) use variables::{DEPTH_RANGE_STRUCT, DRAW_BUFFERS, Definition, TEXEL_OFFSETS, Variable, variable};

use crate::language::Extension;
use crate::unit::Unit;
use crate::{Stage, Version};

/// Where something is built in. `None` sets no condition.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    version: Option<Version>,
    stage: Option<Stage>,
    pub extension: Option<Extension>,
}

impl Place {
    const ANYWHERE: Self = Self { version: None, stage: None, extension: None };

    pub fn has_version(self, version: Version) -> bool {
        self.version.is_none_or(|only| only == version)
    }

    pub fn admits(self, unit: &Unit) -> bool {
        self.has_version(unit.version)
            && self.stage.is_none_or(|only| only == unit.stage)
            && self.extension.is_none_or(|extension| unit.is_enabled(extension))
    }

    /// Why `name` does not exist in `unit`.
    pub fn complaint(self, name: &str, unit: &Unit) -> String {
        let need = match (self.version, self.stage, self.extension) {
            (Some(Version::Es300), ..) if unit.is_es100() => "GLSL ES 3.00 (`#version 300 es`)".into(),
            (Some(Version::Es100), ..) if !unit.is_es100() => {
                return format!("`{name}` was removed in GLSL ES 3.00");
            }
            (_, stage, Some(extension)) if stage.is_none_or(|only| only == unit.stage) => {
                format!("`#extension {} : enable`", extension.name())
            }
            (_, Some(Stage::Vertex), _) => "a vertex shader".into(),
            _ => "a fragment shader".into(),
        };
        format!("this use of `{name}` needs {need}")
    }
}
