// The light that a surface sends toward the eye.

struct Surface {
    vec3 position, normal, to_eye;
    vec3 diffuse, mirrored; // the share that is scattered, and the share that is mirrored head on
    float roughness;
};

// For each unit that arrives: Lambert's diffuse, and GGX with Smith's correlated visibility and Schlick's Fresnel.
// Both are times pi, so that an intensity of 1 shows the base colour.
vec3 reflected(Surface surface, vec3 to_light) {
    vec3 halfway = unit(surface.to_eye + to_light);
    float nl = max(dot(surface.normal, to_light), 0.0);
    float nv = max(dot(surface.normal, surface.to_eye), 1e-4);
    float nh = max(dot(surface.normal, halfway), 0.0);
    float alpha = max(surface.roughness * surface.roughness, 0.002);
    float a2 = alpha * alpha;

    float spread = max(nh * nh * (a2 - 1.0) + 1.0, a2);
    float visibility = 0.5 / max(nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2), 1e-6);
    float edge = clamp(1.0 - dot(surface.to_eye, halfway), 0.0, 1.0);
    vec3 fresnel = mix(surface.mirrored, vec3(1.0), edge * edge * edge * edge * edge);
    return (surface.diffuse + fresnel * (a2 / (spread * spread) * visibility)) * nl;
}

#if LAMPS
struct Lamp {
    vec4 position;  // w: 1 / range², or 0 for no range
    vec4 color;     // w: the slope of a spot's edge
    vec4 direction; // w: the offset of a spot's edge
};

layout(std140) uniform Lamps {
    Lamp lamps[MOST_LAMPS];
};

vec3 from_lamp(Surface surface, int index) {
    vec3 offset = lamps[index].position.xyz - surface.position;
    float distance2 = max(dot(offset, offset), 1e-4);
    float reach = distance2 * lamps[index].position.w;
    if (reach >= 1.0) return vec3(0.0);
    vec3 to_light = offset * inversesqrt(distance2);
    vec4 color = lamps[index].color, direction = lamps[index].direction;
    float fade = (1.0 - reach * reach) * clamp(dot(-to_light, direction.xyz) * color.w + direction.w, 0.0, 1.0);
    return color.rgb * (fade * fade / distance2) * reflected(surface, to_light);
}

#if CLUSTERS
// clusters.rs explains these.
layout(std140) uniform Clusters {
    vec4 slab_scale; // xy: slabs to a pixel; z: the depth at which slabs start; w: 1 / the depth that they span
    vec4 slab_corner; // xy: the pixel at which the picture starts
    uvec4 slabs[3 * SLABS * 2];
};

vec3 from_lamps(Surface surface) {
    float depth = (dot(depth_plane, vec4(surface.position, 1.0)) - slab_scale.z) * slab_scale.w;
    vec3 place = vec3((gl_FragCoord.xy - slab_corner.xy) * slab_scale.xy, sqrt(max(depth, 0.0)) * float(SLABS));
    ivec3 slab = (ivec3(clamp(place, 0.0, float(SLABS - 1))) + ivec3(0, SLABS, 2 * SLABS)) * 2;
    uvec4 low = slabs[slab.x] & slabs[slab.y] & slabs[slab.z];
    uvec4 high = slabs[slab.x + 1] & slabs[slab.y + 1] & slabs[slab.z + 1];
    vec3 light = vec3(0.0);
    for (int first = 0; first < int(counts.y); first += 32) {
        for (uint bits = low.x; bits != 0u; bits &= bits - 1u) {
            // GLSL 3.30 has no findLSB, but the exponent of the lowest bit as a float says the same.
            light += from_lamp(surface, first + (floatBitsToInt(float(bits & (~bits + 1u))) >> 23) - 127);
        }
        low = uvec4(low.yzw, high.x);
        high = high.yzwx;
    }
    return light;
}
#else
vec3 from_lamps(Surface surface) {
    vec3 light = vec3(0.0);
    for (int index = 0; index < int(counts.y); index++) light += from_lamp(surface, index);
    return light;
}
#endif
#endif

#if GRADIENT || PANORAMA
uniform sampler2D u_split_sum;

// Reads a table whose first and last texels stand for 0 and 1.
vec4 look_up(sampler2D table, vec2 at) {
    vec2 size = vec2(textureSize(table, 0));
    return textureLod(table, (at * (size - 1.0) + 0.5) / size, 0.0);
}

// The sky along a ray, from sharp at a `blur` of 0 to the light on a matt surface at 1.
#if GRADIENT
uniform sampler2D u_sky;

vec3 blurred_sky(vec3 ray, float blur) {
    return mix_sky(look_up(u_sky, vec2(ray.y * 0.5 + 0.5, blur)).rgb);
}
#else
uniform samplerCube u_sky;

vec3 blurred_sky(vec3 ray, float blur) {
    return textureLod(u_sky, unturned(ray), blur * LAST_SKY_LEVEL).rgb;
}
#endif

// Karis's split sum, with Fdez-Agüera's term for the light that bounces again among the facets. A white surface
// under an even sky gives back exactly what it gets.
vec3 from_sky(Surface surface) {
    float roughness = surface.roughness;
    vec2 sums = look_up(u_split_sum, vec2(max(dot(surface.normal, surface.to_eye), 0.0), roughness)).xy;
    vec3 once = surface.mirrored * sums.x + sums.y;
    vec3 mean = mix(surface.mirrored, vec3(1.0), 1.0 / 21.0) * (1.0 - sums.x - sums.y);
    vec3 again = once * mean / (1.0 - mean);
    // The lobe of a rough surface leans toward its normal.
    vec3 ray = unit(mix(reflect(-surface.to_eye, surface.normal), surface.normal, roughness * roughness * roughness));
    vec3 scattered = again + surface.diffuse * (1.0 - once - again);
    return (once * blurred_sky(ray, roughness * (2.0 - roughness)) + scattered * blurred_sky(surface.normal, 1.0)) * sky.z;
}
#endif

#if FOG
// It comes after tone mapping, so that what is lost in it matches the sky or the background exactly.
// library.glsl does the same.
vec3 fogged(vec3 shown, Surface surface) {
    float away = eye.w > 0.0 ? distance(eye.xyz, surface.position) : dot(depth_plane, vec4(surface.position, 1.0));
    float clear = exp(-fog.x * max(away - fog.y, 0.0));
#if FOG_TO_SKY && GRADIENT
    vec3 haze = gradient(-surface.to_eye.y);
#elif FOG_TO_SKY
    // Thin fog takes a blurred sky, or things would look like glass.
    vec3 haze = shown_panorama(blurred_sky(-surface.to_eye, 0.8 * sqrt(clear)));
#else
    vec3 haze = fog_color.rgb;
#endif
    return mix(haze, shown, clear);
}
#endif
