uniform sampler2D u_sheet0;
out vec4 pixel;

vec2 image_place() {
    return clamp((v_second.w > 0.0 ? floor(v_place) + 0.5 : v_place) * v_second.xy, v_first.xy, v_first.zw);
}

#if SQUARES
void main() {
    pixel = texelFetch(u_sheet0, ivec2(clamp(v_place, v_first.xy, v_first.zw)), 0) * v_color;
}
#elif PLAIN
void main() {
    pixel = textureLod(u_sheet0, image_place(), v_second.z) * v_color;
}
#else
uniform sampler2D u_sheet1, u_sheet2, u_sheet3, u_sheet4, u_sheet5, u_sheet6, u_sheet7;

// How v_place changes from one pixel to the next, across and up.
mat2 steps;

vec4 image() {
    vec2 place = image_place();
    float level = min(0.5 * log2(max(dot(steps[0], steps[0]), dot(steps[1], steps[1]))), v_second.z);
    // GLSL 3.30 cannot index samplers by a variable.
    uint unit = v_flags >> SHEET_SHIFT;
    if (unit < 2u) return unit == 0u ? textureLod(u_sheet0, place, level) : textureLod(u_sheet1, place, level);
    if (unit < 4u) return unit == 2u ? textureLod(u_sheet2, place, level) : textureLod(u_sheet3, place, level);
    if (unit < 6u) return unit == 4u ? textureLod(u_sheet4, place, level) : textureLod(u_sheet5, place, level);
    return unit == 6u ? textureLod(u_sheet6, place, level) : textureLod(u_sheet7, place, level);
}

// The width of a pixel in a direction of length 1.
float pixel_along(vec2 direction) {
    return max(length(direction * steps), 1e-20);
}

// How much of a pixel of `width` at `place` lies within `reach` of zero.
float overlap(float place, float reach, float width) {
    return clamp(min((reach - abs(place)) / width + 0.5, 2.0 * reach / width), 0.0, 1.0);
}

float box(vec2 reach, float radius) {
    float covered = overlap(v_place.x, reach.x, pixel_along(vec2(1, 0)))
        * overlap(v_place.y, reach.y, pixel_along(vec2(0, 1)));
    vec2 beyond = abs(v_place) - reach + radius;
    if (radius <= 0.0 || min(beyond.x, beyond.y) <= 0.0) return covered;
    return min(covered, overlap(length(beyond), radius, pixel_along(normalize(beyond) * sign(v_place))));
}

// The distance from `place` to the segment from zero to `end`.
float distance_to(vec2 place, vec2 end) {
    return distance(place, end * clamp(dot(place, end) / dot(end, end), 0.0, 1.0));
}

float segment() {
    float end = v_first.x, reach = v_first.y, width = pixel_along(vec2(1, 0));
    bvec2 joints = bvec2(v_first.zw);
    vec2 from_end = v_place - vec2(end, 0.0);
    vec2 away = vec2((joints.x ? min(v_place.x, 0.0) : 0.0) + (joints.y ? max(from_end.x, 0.0) : 0.0), v_place.y);
    float gap = length(away);
    // A joint is divided just off its bisector, which the middles of pixels often lie on.
    float nudge = 0.013 * (pixel_along(vec2(1, 0)) + pixel_along(vec2(0, 1)));
    vec2 before = v_second.xy, after = v_second.zw;
    if (joints.x && dot(v_place, vec2(1, 0) - normalize(before)) <= nudge
        && distance_to(v_place, before) <= gap + 4.0 * nudge) return 0.0;
    if (joints.y && dot(from_end, vec2(1, 0) + normalize(after)) > nudge
        && distance_to(from_end, after) <= gap + 4.0 * nudge) return 0.0;
    float started = joints.x ? 1.0 : clamp(v_place.x / width + 0.5, 0.0, 1.0);
    float ended = joints.y ? 0.0 : clamp(from_end.x / width + 0.5, 0.0, 1.0);
    return (started - ended) * overlap(gap, reach, pixel_along(gap > 0.0 ? away / gap : vec2(0, 1)));
}

void main() {
    steps = mat2(dFdx(v_place), dFdy(v_place));
    uint kind = BOXES == 1 ? BOX : v_flags & KIND_BITS;
    if (kind == IMAGE) {
        pixel = image() * v_color;
    } else if (kind == BOX) {
        float outer = box(v_first.xy, v_first.z);
        float inner = v_first.w > 0.0 ? box(v_first.xy - v_first.w, v_first.z - v_first.w) : outer;
        pixel = v_color * inner + v_second * max(outer - inner, 0.0);
    } else {
        pixel = v_color * clamp(kind == SEGMENT ? segment() : v_place.x, 0.0, 1.0);
    }
}
#endif
