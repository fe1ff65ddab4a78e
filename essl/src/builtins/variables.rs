//! The built-in variables and constants. The limits are the least that GLSL ES 3.00 allows.

use super::Place;
use crate::language::Extension;
use crate::{Base, Stage, Type, Version};
use Definition::{DepthRange, FragData, Input, Limit, MaxDrawBuffers, Output};
use std::ops::RangeInclusive;

/// In GLSL ES 3.00 or with `EXT_draw_buffers`, where it is what hardware commonly has.
pub(crate) const DRAW_BUFFERS: u8 = 8;
pub(crate) const TEXEL_OFFSETS: RangeInclusive<i64> = -8..=7;
pub(crate) const DEPTH_RANGE_STRUCT: &str = "gl_DepthRangeParameters";

pub(crate) enum Definition {
    Input(Type),
    Output(Type),
    Limit(i32),
    MaxDrawBuffers,
    FragData,
    DepthRange,
}

pub(crate) struct Variable {
    pub name: &'static str,
    pub definition: Definition,
    pub place: Place,
}

const VEC4: Type = Type::vector(Base::Float, 4);
const ANY: Place = Place::ANYWHERE;
const ES100: Place = Place { version: Some(Version::Es100), ..ANY };
const ES300: Place = Place { version: Some(Version::Es300), ..ANY };

const fn all(name: &'static str, definition: Definition, place: Place) -> Variable {
    Variable { name, definition, place }
}

const fn vertex(name: &'static str, definition: Definition, place: Place) -> Variable {
    all(name, definition, Place { stage: Some(Stage::Vertex), ..place })
}

const fn fragment(name: &'static str, definition: Definition, place: Place) -> Variable {
    all(name, definition, Place { stage: Some(Stage::Fragment), ..place })
}

static VARIABLES: &[Variable] = &[
    vertex("gl_Position", Output(VEC4), ANY),
    vertex("gl_PointSize", Output(Type::FLOAT), ANY),
    vertex("gl_VertexID", Input(Type::INT), ES300),
    vertex("gl_InstanceID", Input(Type::INT), ES300),
    fragment("gl_FragCoord", Input(VEC4), ANY),
    fragment("gl_FrontFacing", Input(Type::BOOL), ANY),
    fragment("gl_PointCoord", Input(Type::vector(Base::Float, 2)), ANY),
    fragment("gl_FragColor", Output(VEC4), ES100),
    fragment("gl_FragData", FragData, ES100),
    fragment("gl_FragDepth", Output(Type::FLOAT), ES300),
    fragment(
        "gl_FragDepthEXT",
        Output(Type::FLOAT),
        Place { extension: Some(Extension::FragDepth), ..ES100 },
    ),
    all("gl_DepthRange", DepthRange, ANY),
    all("gl_MaxDrawBuffers", MaxDrawBuffers, ANY),
    all("gl_MaxVertexAttribs", Limit(16), ANY),
    all("gl_MaxVertexUniformVectors", Limit(256), ANY),
    all("gl_MaxVertexTextureImageUnits", Limit(16), ANY),
    all("gl_MaxCombinedTextureImageUnits", Limit(32), ANY),
    all("gl_MaxTextureImageUnits", Limit(16), ANY),
    all("gl_MaxFragmentUniformVectors", Limit(224), ANY),
    all("gl_MaxVaryingVectors", Limit(15), ES100),
    all("gl_MaxVertexOutputVectors", Limit(16), ES300),
    all("gl_MaxFragmentInputVectors", Limit(15), ES300),
    all("gl_MinProgramTexelOffset", Limit(*TEXEL_OFFSETS.start() as i32), ES300),
    all("gl_MaxProgramTexelOffset", Limit(*TEXEL_OFFSETS.end() as i32), ES300),
];

pub(crate) fn variable(name: &str) -> Option<&'static Variable> {
    VARIABLES.iter().find(|known| known.name == name)
}
