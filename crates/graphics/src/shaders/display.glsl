// From amounts of light to what a screen shows.

#if TONE_NEUTRAL
// Khronos PBR Neutral: take off the 4% that every surface mirrors, press the peak together above a knee, and
// whiten by as much as was lost.
vec3 tone_curve(vec3 light) {
    const float KNEE = 0.76;
    float toe = min(min(light.r, light.g), min(light.b, 0.08));
    light -= toe - toe * toe / 0.16;
    float peak = max(max(light.r, light.g), light.b);
    if (peak <= KNEE) return light;
    float pressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(pressed), light * (pressed / peak), 1.0 / (0.15 * (peak - pressed) + 1.0));
}
#elif TONE_AGX
// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its sigmoid over 16.5 stops.
vec3 tone_curve(vec3 light) {
    const mat3 INSET = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const mat3 OUTSET = mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    vec3 x = clamp((log2(max(INSET * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(clamp(OUTSET * x, 1e-10, 1.0), vec3(2.2));
}
#else
vec3 tone_curve(vec3 light) {
    return min(light, 1.0);
}
#endif

vec3 tone_map(vec3 light) {
    return tone_curve(clamp(light * ambient.w, 0.0, 1e6));
}

vec3 to_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// Noise of just under half a step each way: it hides the bands of a slow gradient, and leaves an exact byte as it is.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
}
