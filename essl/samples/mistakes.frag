// Four mistakes, which one run reports.
precision mediump float;
uniform vec3 tint;

float brightness(vec3 rgb) {
    float sum = rgb.r + + ;
    return sum / 3.0;
}

void main() {
    tint = vec3(1.0);
    vec2 tint = gl_FragCoord.xy;
    float tint;
    gl_FragColor = vec4(brightness(gl_FragCoord.xy));
}
