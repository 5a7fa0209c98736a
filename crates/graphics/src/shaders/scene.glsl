// What the built-in shaders know of the frame. scene.rs fills it.

struct Sun {
    vec4 color;
    vec4 toward;
};

layout(std140) uniform Scene {
    mat4 clip_from_world;
    vec4 eye;         // a position (w = 1), or the direction toward an orthographic camera (w = 0)
    vec4 depth_plane; // its dot with a point is how far ahead of the camera that is
    vec4 ambient;     // w: what the exposure multiplies light by
    vec4 fog_color;
    vec4 fog;         // x: density; y: start
    vec4 sky_colors[3];
    vec4 sky;         // x, y: the cosine and sine of its rotation; z: intensity
    vec4 counts;      // x: suns; y: lamps
    Sun suns[MOST_SUNS];
};

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}
