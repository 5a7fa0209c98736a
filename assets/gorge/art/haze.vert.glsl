#version 330 core
// The cliffs and the river fill the picture, so their light and fog are worked out for each vertex.
// The numbers match the sun, sky and fog of the scenes.
in vec3 a_position, a_normal;
in vec4 a_color;
in mat4 a_model;
uniform mat4 u_proj_view;
out vec3 place, paint, lit;
out vec4 haze;

const vec3 TO_SUN = vec3(-0.66, 0.6, 0.45), SUN = vec3(1.05, 0.95, 0.5), SHADE = vec3(0.4, 0.42, 0.8);
const vec3 HORIZON = vec3(1.0, 0.72, 0.45), ZENITH = vec3(0.05, 0.33, 0.66);

void main() {
    place = (a_model * vec4(a_position, 1.0)).xyz;
    gl_Position = u_proj_view * vec4(place, 1.0);
    paint = a_color.rgb;
    vec3 light = SHADE * (1.0 + 0.4 * a_normal.y + 0.5 * a_normal.z) + SUN * max(dot(a_normal, TO_SUN), 0.0);
    lit = paint * pow(light, vec3(1.0 / 2.2));

    float depth = max(gl_Position.w, 1.0);
    float rise = max(normalize(vec3(place.x, place.y - 4.0, depth)).y, 0.0);
    vec3 sky = pow(mix(ZENITH, HORIZON, pow(1.0 - rise, 4.0)), vec3(1.0 / 2.2));
    haze = vec4(sky, 1.0 - exp(-0.009 * max(depth - 20.0, 0.0)) * (1.0 - smoothstep(100.0, 180.0, depth)));
}
