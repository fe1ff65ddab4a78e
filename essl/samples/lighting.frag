#version 300 es
// Blinn-Phong shading with a few point lights.
precision mediump float;

#define LIGHTS 4
#define saturate(x) clamp(x, 0.0, 1.0)

struct Light {
    vec3 position;
    vec3 color;
};

layout(std140) uniform Scene {
    Light lights[LIGHTS];
    vec3 eye;
};
uniform sampler2D albedo;

in vec3 worldPosition;
in vec3 worldNormal;
in vec2 uv;
out vec4 color;

float luminance(vec3 rgb) {
    return dot(rgb, vec3(0.2126, 0.7152, 0.0722));
}

vec3 shade(Light light, vec3 normal, vec3 toEye) {
    vec3 toLight = normalize(light.position - worldPosition);
    float diffuse = saturate(dot(normal, toLight));
    float specular = pow(saturate(dot(normal, normalize(toLight + toEye))), 32.0);
    return light.color * (diffuse + specular);
}

void main() {
    vec4 surface = texture(albedo, uv);
    if (surface.a < 0.5) discard;
    vec3 total = vec3(0.05);
    for (int index = 0; index < lights.length(); ++index) {
        total += shade(lights[index], normalize(worldNormal), normalize(eye - worldPosition));
    }
    color = vec4(surface.rgb * total, 1.0);
}
