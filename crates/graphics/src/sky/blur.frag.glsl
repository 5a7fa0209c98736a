// One face of one level of the cube that surfaces reflect.

in vec2 v_place;
out vec4 pixel;

uniform mat3 u_face; // its right, its down and its middle
uniform vec4 u_blur; // x: GGX's alpha; y: the number of reads; z: the side of the sharp cube; w: see `summed`
uniform samplerCube u_sky;

// A grid of reads in each texel, so that a small sun is neither lost nor doubled.
vec3 sharp() {
    int reads = int(u_blur.y);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < reads * reads; i++) {
        vec2 within = (vec2(i % reads, i / reads) + 0.5) / u_blur.y - 0.5;
        sum += panorama(u_face * vec3(v_place + within * 2.0 / u_blur.z, 1.0));
    }
    return sum / float(reads * reads);
}

// GGX's lobe about the ray, by a spiral of reads. Each takes the mipmap that is as wide as the gap between them.
vec3 blurred() {
    vec3 ray = normalize(u_face * vec3(v_place, 1.0));
    vec3 right = normalize(cross(abs(ray.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), ray));
    vec3 up = cross(ray, right);
    float a2 = u_blur.x * u_blur.x, texel = 4.0 * PI / (6.0 * u_blur.z * u_blur.z);
    // Beyond this share of the facets, the light would come from below the surface.
    float above = 1.0 / (1.0 + a2);
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < u_blur.y; i++) {
        float share = above * i / u_blur.y;
        float cosine2 = (1.0 - share) / (1.0 + (a2 - 1.0) * share);
        float height = 2.0 * cosine2 - 1.0, turn = i * 2.39996323;
        vec3 toward = ray * height + (right * cos(turn) + up * sin(turn)) * sqrt(max(1.0 - height * height, 0.0));
        float spread = cosine2 * (a2 - 1.0) + 1.0;
        float gap = 4.0 * PI * spread * spread * above / (a2 * u_blur.y);
        sum += vec4(textureLod(u_sky, toward, 0.5 * log2(gap / texel) + 0.7).rgb, 1.0) * height;
    }
    return sum.rgb / sum.a;
}

// The same over every texel of the mipmap whose side is u_blur.w. A spiral would make a small sun's light blotchy
// in a wide lobe.
vec3 summed() {
    vec3 ray = normalize(u_face * vec3(v_place, 1.0));
    float a2 = u_blur.x * u_blur.x, level = log2(u_blur.z / u_blur.w);
    int side = int(u_blur.w);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < side * side; i++) {
        vec3 toward = normalize(vec3((vec2(i % side, i / side) + 0.5) * 2.0 / u_blur.w - 1.0, 1.0));
        float solid_angle = toward.z * toward.z * toward.z;
        // Of each two opposite texels, only one is above the surface.
        for (int axis = 0; axis < 3; axis++, toward = toward.yzx) {
            float height = dot(toward, ray), spread = (0.5 + 0.5 * abs(height)) * (a2 - 1.0) + 1.0;
            vec3 light = textureLod(u_sky, height < 0.0 ? -toward : toward, level).rgb;
            sum += vec4(light, 1.0) * (solid_angle * abs(height) / (spread * spread));
        }
    }
    return sum.rgb / sum.a;
}

void main() {
    vec3 light;
    if (u_blur.w > 0.0) light = summed();
    else if (u_blur.x > 0.0) light = blurred();
    else light = sharp();
    pixel = vec4(min(light, 65000.0), 1.0);
}
