// What both stages of the built-in shader know of the frame. lights.rs fills it.

struct Light {
    vec4 position;  // w: 1 / range², or 0 for no range
    vec4 color;     // w: the slope of a spot's edge
    vec4 direction; // w: the offset of a spot's edge
};

layout(std140) uniform Scene {
    mat4 clip_from_world;
    vec4 eye; // a position (w = 1), or the direction toward an orthographic camera (w = 0)
    vec4 ambient;
    vec4 light_ends; // x: where the directional lights end; y: where all end
    Light lights[MOST_LIGHTS];
};

