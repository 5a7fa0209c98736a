// What `#include <caique>` gives a game's shader, after curves.glsl. surroundings.rs sets the uniforms.
// It has no directives: see `with_library`.
// A game may use any name that does not begin with `caique_`, so every new one here must. Those that begin with
// `caique_private_` may change; the others are promised.

uniform vec3 u_camera_position, u_to_sun, u_sun_color, u_ambient_color;
uniform vec3 u_sky_zenith, u_sky_horizon, u_sky_ground, u_fog_color;
uniform float u_sky_intensity, u_fog_density, u_fog_start;

uniform vec4 caique_private_view;      // xyz: where the camera looks; w: 1 if it is orthographic
uniform vec2 caique_private_film;      // x: what the exposure multiplies light by; y: 0 clips, 1 is neutral, 2 is AgX
uniform vec4 caique_private_sky;       // x, y: the cosine and sine of its rotation; z: 1 for a panorama, 2 for one of light;
                               // w: the panorama's last level
uniform float caique_private_fog_to_sky;
uniform samplerCube caique_private_panorama;

vec3 caique_tone_map(vec3 light) {
    light = clamp(light * caique_private_film.x, 0.0, 1e6);
    if (caique_private_film.y > 1.5) return caique_private_agx(light);
    if (caique_private_film.y > 0.5) return caique_private_neutral(light);
    return min(light, 1.0);
}

vec3 caique_private_blurred(vec3 ray, float blur) {
    vec2 turn = caique_private_sky.xy;
    ray = vec3(turn.x * ray.x - turn.y * ray.z, ray.y, turn.y * ray.x + turn.x * ray.z);
    return textureLod(caique_private_panorama, ray, blur * caique_private_sky.w).rgb;
}

vec3 caique_ambient(vec3 normal) {
    if (caique_private_sky.z > 0.5) return u_ambient_color + caique_private_blurred(normal, 1.0) * u_sky_intensity;
    // Each colour's share of the light on a surface that faces up, aside and down, with a parabola through them.
    const vec3 UP = vec3(14.0, 1.0, 0.0) / 15.0, ASIDE = vec3(0.376, 0.173, 0.451), DOWN = vec3(0.0, 1.0, 90.0) / 91.0;
    vec3 shares = ASIDE + normal.y * ((UP - DOWN) / 2.0 + normal.y * ((UP + DOWN) / 2.0 - ASIDE));
    return u_ambient_color + mat3(u_sky_zenith, u_sky_horizon, u_sky_ground) * shares * u_sky_intensity;
}

// lighting.glsl does the same.
vec4 caique_fog(vec3 position) {
    vec3 offset = position - u_camera_position;
    float away = mix(length(offset), dot(offset, caique_private_view.xyz), caique_private_view.w);
    vec3 ray = mix(offset / max(length(offset), 1e-18), caique_private_view.xyz, caique_private_view.w);
    float clear = exp(-u_fog_density * max(away - u_fog_start, 0.0));
    if (caique_private_fog_to_sky < 0.5) return vec4(u_fog_color, 1.0 - clear);
    if (caique_private_sky.z < 0.5) return vec4(caique_private_gradient(u_sky_zenith, u_sky_horizon, u_sky_ground, ray.y), 1.0 - clear);
    vec3 haze = caique_private_blurred(ray, 0.8 * sqrt(clear));
    return vec4(caique_private_sky.z > 1.5 ? caique_tone_map(haze) : haze, 1.0 - clear);
}
