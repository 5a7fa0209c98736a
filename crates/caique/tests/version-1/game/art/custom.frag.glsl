#version 330 core
struct Lamp { vec2 at; };
uniform vec3 u_tint;
uniform sampler2D u_skin;
uniform float u_gain;
uniform int u_count;
uniform mat2 u_turn;
uniform Lamp u_lamps[1];
out vec4 pixel;
void main() {
    vec3 lit = u_tint * texture(u_skin, vec2(0.5)).r * u_gain;
    pixel = vec4(lit.rg, u_lamps[0].at.y * float(u_count) * u_turn[0].y, 1);
}
