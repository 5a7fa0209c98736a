in vec4 v_color;
#if TEXTURE
in vec2 v_uv;
uniform sampler2D u_texture;
#endif

out vec4 pixel;

#if LIT
in vec3 v_position;
in vec3 v_normal;

uniform vec4 u_emissive;
uniform vec4 u_surface; // x: metallic; y: roughness

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-20));
}

// The light that leaves toward the eye for each unit that arrives: Lambert's diffuse, and GGX with Smith's
// correlated visibility and Schlick's Fresnel. Both are times pi, so that an intensity of 1 shows the base colour.
vec3 reflected(vec3 base, vec3 normal, vec3 to_eye, vec3 to_light) {
    vec3 halfway = unit(to_eye + to_light);
    float nl = max(dot(normal, to_light), 0.0);
    float nv = max(dot(normal, to_eye), 1e-4);
    float nh = max(dot(normal, halfway), 0.0);
    float alpha = max(u_surface.y * u_surface.y, 0.002);
    float a2 = alpha * alpha;

    float spread = max(nh * nh * (a2 - 1.0) + 1.0, a2);
    float visibility = 0.5 / max(nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2), 1e-6);
    float edge = clamp(1.0 - dot(to_eye, halfway), 0.0, 1.0);
    vec3 fresnel = mix(mix(vec3(0.04), base, u_surface.x), vec3(1.0), edge * edge * edge * edge * edge);
    return (base * (1.0 - u_surface.x) + fresnel * (a2 / (spread * spread) * visibility)) * nl;
}

vec3 shade(vec3 base) {
    vec3 normal = unit(gl_FrontFacing ? v_normal : -v_normal);
    vec3 to_eye = unit(eye.xyz - v_position * eye.w);
    vec3 light = u_emissive.rgb + base * ambient.rgb;
    for (int i = 0; i < int(light_ends.x); i++) {
        light += lights[i].color.rgb * reflected(base, normal, to_eye, -lights[i].direction.xyz);
    }
#if LOCAL_LIGHTS
    for (int i = int(light_ends.x); i < int(light_ends.y); i++) {
        vec3 offset = lights[i].position.xyz - v_position;
        float distance2 = max(dot(offset, offset), 1e-4);
        vec3 to_light = offset * inversesqrt(distance2);
        float reach = distance2 * lights[i].position.w;
        float fade = clamp(1.0 - reach * reach, 0.0, 1.0);
        float cone = clamp(dot(-to_light, lights[i].direction.xyz) * lights[i].color.w + lights[i].direction.w, 0.0, 1.0);
        light += lights[i].color.rgb * (fade * fade * cone * cone / distance2) * reflected(base, normal, to_eye, to_light);
    }
#endif
    return light;
}
#endif

vec3 to_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

void main() {
    vec4 color = v_color;
#if TEXTURE
    color *= texture(u_texture, v_uv);
#endif
#if MASK
    if (color.a < 0.5) discard;
#endif
#if LIT
    color.rgb = shade(color.rgb);
#endif
    pixel = vec4(to_srgb(color.rgb), color.a);
}
