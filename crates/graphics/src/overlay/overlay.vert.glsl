#version 330 core

in vec3 a_position; // a corner of the unit square
in mat4 a_model;    // 0: left, top, width and height in pixels; 1: colour; 2: where its bytes start in the atlas

uniform vec2 u_size;

out vec2 v_pixel;
flat out vec4 v_color;
flat out ivec2 v_glyph; // start and width

void main() {
    v_pixel = a_position.xy * a_model[0].zw;
    v_color = a_model[1];
    v_glyph = ivec2(a_model[2].x, a_model[0].z);
    vec2 across = (a_model[0].xy + v_pixel) / u_size;
    // On the near plane, nothing is in front of it.
    gl_Position = vec4(across.x * 2.0 - 1.0, 1.0 - across.y * 2.0, -1.0, 1.0);
}
