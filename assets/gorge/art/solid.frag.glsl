#version 330 core
in vec3 lit;
in vec4 haze;
out vec4 pixel;

void main() { pixel = vec4(mix(lit, haze.rgb, haze.a), 1.0); }
