// One triangle over the whole picture, on the far plane.

out vec2 v_place;

void main() {
    v_place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(v_place, 1.0, 1.0);
}
