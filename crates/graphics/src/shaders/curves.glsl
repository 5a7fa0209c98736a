// Curves that the built-in shaders share with the games' own. It has no directives: see `with_library`.

vec3 caique_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 caique_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// tables.rs has the same curve.
vec3 caique_private_gradient(vec3 zenith, vec3 horizon, vec3 ground, float height) {
    float share = pow(max(1.0 - abs(height), 1e-6), height > 0.0 ? 4.0 : 12.0);
    return mix(height > 0.0 ? zenith : ground, horizon, share);
}

// Khronos PBR Neutral: take off the 4% that every surface mirrors, press the peak together above a knee, and
// whiten by as much as was lost.
vec3 caique_private_neutral(vec3 light) {
    const float KNEE = 0.76;
    float toe = min(min(light.r, light.g), min(light.b, 0.08));
    light -= toe - toe * toe / 0.16;
    float peak = max(max(light.r, light.g), light.b);
    if (peak <= KNEE) return light;
    float pressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(pressed), light * (pressed / peak), 1.0 / (0.15 * (peak - pressed) + 1.0));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its sigmoid over 16.5 stops.
vec3 caique_private_agx(vec3 light) {
    const mat3 INSET = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const mat3 OUTSET = mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    vec3 x = clamp((log2(max(INSET * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(clamp(OUTSET * x, 1e-10, 1.0), vec3(2.2));
}
