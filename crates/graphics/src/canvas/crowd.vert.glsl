// Makes a sprite of a run into the quad that space.rs and images.rs would have made of it, step for step.

uniform usamplerBuffer u_sprites; // four texels each: SpriteRun::packed
uniform mat4 u_units;             // one unit of X, Y and Z, and where the eye is drawn
uniform vec3 u_eye;
uniform vec4 u_shifts;            // xy: the real pixels from zero to the eye; zw: where zero is drawn, on the grid
uniform vec2 u_off_grid;
uniform vec4 u_grid;              // its step, 1 / that, whole real pixels to a unit of the screen, 1 for pixel art
uniform vec2 u_natural;           // CanvasImage::size
uniform int u_flags;

vec4 a_corner, a_across, a_up;
uvec4 a_data;

const float TIP = 0.013, NEARLY = 1.0 / 128.0;

bool is_near(vec2 sides, vec2 wanted) {
    return all(lessThan(abs(sides - wanted), vec2(NEARLY)));
}

uvec2 region_of(uvec2 written) {
    uvec2 sheet = uvec2(u_sizes[0]);
    if (written.y == 0u) return uvec2(0u, sheet.x | sheet.y << 16);
    if (written.x >> 16 != 65535u) return written;
    uvec2 cell = uvec2(written.y & 65535u, written.y >> 16);
    uint number = written.x & 65535u, columns = max(sheet.x / cell.x, 1u), row = number / columns;
    return uvec2((number - row * columns) * cell.x | row * cell.y << 16, written.y);
}

void place_sprite() {
    int first = gl_VertexID & ~3;
    vec4 x = uintBitsToFloat(texelFetch(u_sprites, first)), y = uintBitsToFloat(texelFetch(u_sprites, first + 1));
    uvec4 at = texelFetch(u_sprites, first + 2), rest = texelFetch(u_sprites, first + 3);
    mat3x4 units = mat3x4(u_units);
    vec4 from_eye = units * (uintBitsToFloat(at.xyz) - u_eye), origin = from_eye + u_units[3];
    vec2 pivot = uintBitsToFloat(rest.xy);
    a_across = units * (x.xyz * x.w) * u_natural.x;
    a_up = units * (y.xyz * y.w) * u_natural.y;
    a_corner = origin - a_across * pivot.x - a_up * pivot.y;
    a_data = uvec4(region_of(rest.zw), at.w, u_flags);

    bool is_pixel_art = u_grid.w > 0.0;
    vec2 pixels = vec2(a_data.y & 65535u, a_data.y >> 16), across = abs(a_across.xy), up = abs(a_up.xy);
    vec2 lengths = vec2(dot(across, across), dot(up, up)), sides = vec2(max(across.x, across.y), max(up.x, up.y));
    if (is_pixel_art && all(greaterThanEqual(lengths, pixels * pixels * 0.99))) a_data.w |= CRISP;
    if (min(across.x, across.y) + min(up.x, up.y) > NEARLY || !is_near(sides, roundEven(sides * u_grid.y) * u_grid.x)) return;
    if (!(is_pixel_art || (a_data.w & CRISP) != 0u || is_near(sides, pixels) || is_near(sides, pixels * u_grid.z))) return;

    a_across.xy = roundEven(a_across.xy);
    a_up.xy = roundEven(a_up.xy);
    vec2 to_least = min(a_across.xy + a_up.xy, 0.0);
    vec2 steps = roundEven((from_eye.xy + u_shifts.xy) * u_grid.y + u_off_grid + TIP)
        + roundEven((a_corner.xy - origin.xy + to_least) * u_grid.y - TIP);
    a_corner.xy = steps * u_grid.x + u_shifts.zw - to_least;
    if (!is_pixel_art) a_data.w |= CRISP;
}
