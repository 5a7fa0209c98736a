// From amounts of light to what a screen shows.

vec3 tone_map(vec3 light) {
    light = clamp(light * ambient.w, 0.0, 1e6);
#if TONE_NEUTRAL
    return caique_private_neutral(light);
#elif TONE_AGX
    return caique_private_agx(light);
#else
    return min(light, 1.0);
#endif
}

// Noise of just under half a step each way: it hides the bands of a slow gradient, and leaves an exact byte as it is.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
}
