// The sky, as the backdrop and the surfaces both see it.

#if GRADIENT
vec3 mix_sky(vec3 shares) {
    return sky_colors[0].rgb * shares.x + sky_colors[1].rgb * shares.y + sky_colors[2].rgb * shares.z;
}

vec3 gradient(float height) {
    return caique_private_gradient(sky_colors[0].rgb, sky_colors[1].rgb, sky_colors[2].rgb, height);
}
#endif

#if PANORAMA
vec3 unturned(vec3 ray) {
    return vec3(sky.x * ray.x - sky.y * ray.z, ray.y, sky.y * ray.x + sky.x * ray.z);
}

// An ordinary image is a picture already; one that holds light is developed as the surfaces are.
vec3 shown_panorama(vec3 light) {
#if HDR
    return tone_map(light);
#else
    return light;
#endif
}
#endif
