in vec4 v_color;
out vec4 pixel;

uniform vec4 u_emissive; // w: the alpha cutoff
uniform vec4 u_surface;  // metallic, roughness, the normal map's scale, the occlusion map's strength

#if MAPS
in vec2 v_uv;
uniform sampler2D u_color_map, u_surface_map, u_normal_map, u_occlusion_map, u_emissive_map;
#if MOVED_MAPS
uniform mat3 u_moves[5];
#define UV(map) (u_moves[map] * vec3(v_uv, 1.0)).xy
#else
#define UV(map) v_uv
#endif
#endif

#if LIT
in vec3 v_position;
in vec3 v_normal;
#if TANGENTS
in vec4 v_tangent;
#endif

#if NORMAL_MAP
vec3 bent(vec3 normal) {
    vec2 uv = UV(2);
#if TANGENTS
    vec3 right = unit(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));
    vec3 up = cross(normal, right) * (v_tangent.w < 0.0 ? -1.0 : 1.0);
#else
    // The ways in which the image's right and top lie on the surface, whichever way it is mirrored or faces.
    vec3 px = dFdx(v_position), py = dFdy(v_position);
    vec2 ux = dFdx(uv), uy = dFdy(uv);
    float turn = sign(ux.x * uy.y - ux.y * uy.x);
    vec3 right = (px * uy.y - py * ux.y) * turn;
    right = unit(right - normal * dot(normal, right));
    vec3 up = cross(normal, right);
    up *= sign(dot(up, px * uy.x - py * ux.x) * turn);
#endif
    vec3 texel = texture(u_normal_map, uv).xyz * 2.0 - 1.0;
    return unit((right * texel.x + up * texel.y) * u_surface.z + normal * texel.z);
}
#endif

vec3 shade(vec3 base) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 smooth_normal = unit(v_normal), normal = smooth_normal, light = u_emissive.rgb;
    vec2 finish = u_surface.xy;
#if NORMAL_MAP
    normal = bent(normal);
#endif
#if SURFACE_MAP
    finish *= texture(u_surface_map, UV(1)).bg;
#endif
#if EMISSIVE_MAP
    light *= texture(u_emissive_map, UV(4)).rgb;
#endif
    vec3 to_eye = unit(eye.xyz - v_position * eye.w);
    Surface surface = Surface(v_position, normal * side, to_eye, base * (1.0 - finish.x), mix(vec3(0.04), base, finish.x), finish.y);

    vec3 around = base * ambient.rgb;
#if GRADIENT || PANORAMA
    around += from_sky(surface);
#endif
#if OCCLUSION_MAP
    around *= mix(1.0, texture(u_occlusion_map, UV(3)).r, u_surface.w);
#endif
    light += around;

#if SHADOWS
    if (dot(surface.normal, suns[0].toward.xyz) > 0.0) {
        light += suns[0].color.rgb * reflected(surface, suns[0].toward.xyz) * sunlit(v_position, smooth_normal * side);
    }
#endif
    for (int i = SHADOWS; i < int(counts.x); i++) {
        light += suns[i].color.rgb * reflected(surface, suns[i].toward.xyz);
    }
#if LAMPS
    light += from_lamps(surface);
#endif
#if FOG
    return fogged(tone_map(light), surface);
#else
    return tone_map(light);
#endif
}
#endif

void main() {
    vec4 color = v_color;
#if COLOR_MAP
    color *= texture(u_color_map, UV(0));
#endif
#if LIT
    color.rgb = shade(color.rgb);
#endif
#if MASK
    // Only now, since the reads above need their neighbours' derivatives.
    if (color.a < u_emissive.w) discard;
#endif
#if CASTER
    pixel = vec4(0.0);
#elif LINEAR
    pixel = color;
#elif FOG
    pixel = vec4(caique_srgb(color.rgb) + dither(), color.a);
#else
    pixel = vec4(caique_srgb(color.rgb), color.a);
#endif
}
