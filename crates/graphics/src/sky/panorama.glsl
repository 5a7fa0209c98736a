const float PI = 3.14159265;

uniform sampler2D u_color_map;

vec3 panorama(vec3 ray) {
    float across = length(ray.xz);
    vec2 angles = vec2(across > 0.0 ? atan(ray.x, -ray.z) : 0.0, atan(across, ray.y));
    return textureLod(u_color_map, angles / vec2(2.0 * PI, PI) + vec2(0.5, 0.0), 0.0).rgb;
}
