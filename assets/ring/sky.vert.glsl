#version 330 core
layout(location = 0) in vec3 a_position;
uniform mat4 u_proj_view;
out vec3 direction;

void main() {
    direction = a_position;
    // A direction has no place, so the sky stays around the camera. It is drawn just inside the far plane.
    gl_Position = (u_proj_view * vec4(a_position, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
}
