// How much of the first sun reaches a point. cascades.rs fills the block.

layout(std140) uniform Cascades {
    mat4 sun_from_world; // a rotation; z grows away from the sun
    vec4 cascade_ends;   // the depth in view at which each ends
    vec4 cascade_fades;  // the depth from which each gives way to the next
    vec4 cascades[4];    // xyz: the least corner of its cube in the sun's space; w: the side of a texel
};

uniform sampler2DArrayShadow u_shadows;

// The kernel is 1 4 6 4 1 each way, moved smoothly between texels. That covers six texels, and each comparing
// read weighs two.
float filtered(int index, vec3 position, vec3 normal) {
    // Lifting the point by a texel and a half clears the four texels of a read, at any slope.
    vec3 at = (position - cascades[index].xyz) / cascades[index].w + normal * 1.5;
    vec2 slope = clamp(normal.xy / max(-normal.z, 1e-3), -4.0, 4.0);
    vec2 middle = floor(at.xy - 0.5) + 0.5, part = at.xy - middle;
    vec2 weights[3] = vec2[](5.0 - 4.0 * part, vec2(10.0), 1.0 + 4.0 * part);
    vec2 steps[3] = vec2[]((4.0 - 3.0 * part) / weights[0] - 2.0, 0.4 + 0.2 * part, part / weights[2] + 2.0);
    float sum = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 texel = middle + vec2(steps[x].x, steps[y].y);
            // Each read is compared with where the surface's own plane is at that texel.
            vec3 read = vec3(texel, at.z + dot(texel - at.xy, slope)) / SHADOW_SIDE;
            sum += weights[x].x * weights[y].y * texture(u_shadows, vec4(read.xy, float(index), read.z));
        }
    }
    return sum / 256.0;
}

float sunlit(vec3 position, vec3 normal) {
    float depth = dot(depth_plane, vec4(position, 1.0));
    int first = int(dot(step(cascade_ends, vec4(depth)), vec4(1.0)));
    position = mat3(sun_from_world) * position;
    normal = mat3(sun_from_world) * normal;
    float light = 0.0, left = 1.0;
    for (int index = first; index < 4 && left > 0.0; index++) {
        float share = left * min((cascade_ends[index] - depth) / (cascade_ends[index] - cascade_fades[index]), 1.0);
        if (share > 0.0) light += share * filtered(index, position, normal);
        left -= max(share, 0.0);
    }
    return light + left;
}
