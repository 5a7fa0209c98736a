#if !CROWD
// A corner and two sides, or the three corners of a triangle, as space.rs describes them.
layout(location = 0) in vec4 a_corner;
layout(location = 1) in vec4 a_across;
layout(location = 2) in vec4 a_up;
// x and y: an image's region, as four 16-bit numbers; or where a shape's details are, and one more thing about it.
// z: the colour. w: the flags.
layout(location = 3) in uvec4 a_data;
#endif

uniform vec2 u_to_clip;
#if !PLAIN
uniform samplerBuffer u_details;
#endif

vec4 premultiplied(uint bytes) {
    vec4 color = vec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u) / 255.0;
    return vec4(color.rgb * color.a, color.a);
}

// The mipmap level that suits the farthest corner of a region of `size`.
float level_for(vec2 size) {
    vec2 across = a_across.xy, up = a_up.xy;
#if !PLAIN
    vec4 far = a_corner + a_across * step(0.0, a_across.w) + a_up * step(0.0, a_up.w);
    across = (across - far.xy * (a_across.w / far.w)) / far.w;
    up = (up - far.xy * (a_up.w / far.w)) / far.w;
#endif
    float area = max(abs(across.x * up.y - across.y * up.x), 1e-12);
    return log2(max(length(size * vec2(up.y, across.y)), length(size * vec2(up.x, across.x))) / area);
}

void image(vec2 corner) {
#if PLAIN
    vec2 sheet = u_sizes[0];
#else
    vec2 sheet = u_sizes[a_data.w >> SHEET_SHIFT];
#endif
    vec2 least = vec2(a_data.x & 65535u, a_data.x >> 16), size = vec2(a_data.y & 65535u, a_data.y >> 16);
    vec2 greatest = least + size;
    v_place = least + size * vec2(corner.x, 1.0 - corner.y);
    v_first = vec4(least + 0.5, greatest - 0.5);
    if (SQUARES == 1) return;
    v_first /= sheet.xyxy;
    v_second = vec4(1.0 / sheet, 0.0, (a_data.w & CRISP) != 0u);
    float wanted = (a_data.w & MIPMAPS) != 0u ? min(level_for(size), 14.0) : 0.0;
    // Only the pixels of a mipmap that lie wholly inside the region are read. Where it has none, a larger one is.
    for (int level = int(ceil(wanted - 0.01)); level > 0; level--) {
        vec2 exact = sheet / float(1 << level), count = max(floor(exact), 1.0);
        // Halving an odd size takes in a little of the neighbours.
        vec2 doubt = 0.5 * vec2(notEqual(exact, count));
        vec2 first = ceil(least * count / sheet + doubt * sign(least) - 0.002);
        vec2 end = floor(greatest * count / sheet - doubt * sign(sheet - greatest) + 0.002);
        if (all(lessThan(first, end))) {
            v_first = vec4(first + 0.5, end - 0.5) / count.xyxy;
            v_second.z = min(wanted, float(level));
            break;
        }
    }
}

void main() {
#if CROWD
    place_sprite();
#endif
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec4 point = a_corner + a_across * corner.x + a_up * corner.y;
    v_color = premultiplied(a_data.z);
#if PLAIN
    image(corner);
#else
    v_flags = a_data.w;
    uint kind = a_data.w & KIND_BITS;
    if (kind == IMAGE) {
        image(corner);
    } else if (kind == TRIANGLE) {
        // The fourth vertex falls on the third.
        int at = min(gl_VertexID, 2);
        point = at == 0 ? a_corner : at == 1 ? a_across : a_up;
        v_place = vec2(a_data.y >> at & 1u, 0.0);
        v_first = v_second = vec4(0.0);
    } else {
        int details = int(a_data.x) * 3;
        vec4 bounds = texelFetch(u_details, details);
        v_place = mix(bounds.xy, bounds.zw, corner);
        v_first = texelFetch(u_details, details + 1);
        if (kind == BOX) {
            v_second = premultiplied(a_data.y);
        } else {
            v_first.zw = vec2(a_data.y & 1u, a_data.y >> 1);
            v_second = texelFetch(u_details, details + 2);
        }
    }
#endif
    gl_Position = vec4(point.xy * u_to_clip, point.zw);
}
