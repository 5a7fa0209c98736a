in vec2 v_place;
out vec4 pixel;

void main() {
    mat3 rows = transpose(mat3(clip_from_world));
    vec3 aside = rows[0] * (v_place.x / dot(rows[0], rows[0])) + rows[1] * (v_place.y / dot(rows[1], rows[1]));
    vec3 ray = unit(depth_plane.xyz + aside * eye.w);
#if GRADIENT
    vec3 shown = gradient(ray.y);
#else
    vec3 shown = shown_panorama(panorama(unturned(ray)));
#endif
    pixel = vec4(caique_srgb(shown), 1.0);
#if GRADIENT || HDR
    pixel.rgb += dither();
#endif
}
