#version 330 core
#include <caique>
// The cliffs and the river fill the picture, so their light and fog are worked out for each vertex.
in vec3 a_position, a_normal;
in vec4 a_color;
in mat4 a_model;
uniform mat4 u_proj_view;
out vec3 place, paint, lit;
out vec4 haze;

void main() {
    place = (a_model * vec4(a_position, 1.0)).xyz;
    gl_Position = u_proj_view * vec4(place, 1.0);
    paint = a_color.rgb;
    vec3 normal = normalize(mat3(a_model) * a_normal);
    vec3 light = caique_ambient(normal) + u_sun_color * max(dot(normal, u_to_sun), 0.0);
    lit = caique_srgb(caique_tone_map(caique_linear(paint) * light));

    // Thick fog closes in altogether, so that nothing pops up at the far end of the view.
    vec4 fog = caique_fog(place);
    haze = vec4(caique_srgb(fog.rgb), mix(fog.a, 1.0, smoothstep(0.4, 0.67, fog.a)));
}
