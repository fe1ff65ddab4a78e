//! The dialects of GLSL ES: stages, versions and extensions.

/// The part of the pipeline that a shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A vertex shader.
    Vertex,
    /// A fragment shader.
    Fragment,
}

/// A version of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Version {
    /// GLSL ES 1.00, of WebGL 1.
    Es100,
    /// GLSL ES 3.00, of WebGL 2.
    Es300,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extension {
    StandardDerivatives,
    FragDepth,
    DrawBuffers,
    ShaderTextureLod,
    ImageExternal,
    ImageExternalEssl3,
    TextureRectangle,
}

impl Extension {
    pub const ALL: [Self; 7] = [
        Self::StandardDerivatives,
        Self::FragDepth,
        Self::DrawBuffers,
        Self::ShaderTextureLod,
        Self::ImageExternal,
        Self::ImageExternalEssl3,
        Self::TextureRectangle,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::StandardDerivatives => "GL_OES_standard_derivatives",
            Self::FragDepth => "GL_EXT_frag_depth",
            Self::DrawBuffers => "GL_EXT_draw_buffers",
            Self::ShaderTextureLod => "GL_EXT_shader_texture_lod",
            Self::ImageExternal => "GL_OES_EGL_image_external",
            Self::ImageExternalEssl3 => "GL_OES_EGL_image_external_essl3",
            Self::TextureRectangle => "GL_ARB_texture_rectangle",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|extension| extension.name() == name)
    }

    pub fn exists_in(self, version: Version) -> bool {
        match self {
            Self::TextureRectangle | Self::ImageExternal => true,
            Self::ImageExternalEssl3 => version == Version::Es300,
            _ => version == Version::Es100,
        }
    }
}

/// What `#extension` last said about an extension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Behavior {
    Disable,
    Warn,
    Enable,
}
