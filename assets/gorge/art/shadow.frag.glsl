#version 330 core
in vec4 haze;
out vec4 pixel;

void main() { pixel = vec4(0.02, 0.13, 0.3, 0.4 * (1.0 - haze.a)); }
