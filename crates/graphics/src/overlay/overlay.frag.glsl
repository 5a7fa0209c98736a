#version 330 core

in vec2 v_pixel;
flat in vec4 v_color;
flat in ivec2 v_glyph;

uniform sampler2D u_atlas;

out vec4 pixel;

void main() {
    pixel = v_color;
    if (v_glyph.x >= 0) {
        int index = v_glyph.x + int(v_pixel.y) * v_glyph.y + int(v_pixel.x);
        int width = textureSize(u_atlas, 0).x;
        pixel.a *= texelFetch(u_atlas, ivec2(index / 4 % width, index / 4 / width), 0)[index % 4];
    }
}
