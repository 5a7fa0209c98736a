in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec4 a_color;
in mat4 a_model; // the last row holds the instance's tint

uniform vec4 u_color;

out vec4 v_color;
#if TEXTURE
out vec2 v_uv;
#endif
#if LIT
out vec3 v_position;
out vec3 v_normal;
#endif

vec4 to_linear(vec4 srgb) {
    vec3 curved = pow((max(srgb.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(srgb.rgb / 12.92, curved, step(0.04045, srgb.rgb)), srgb.a);
}

void main() {
    mat3 axes = mat3(a_model);
    vec3 position = axes * a_position + a_model[3].xyz;
    gl_Position = clip_from_world * vec4(position, 1.0);
    v_color = u_color * to_linear(a_color * vec4(a_model[0].w, a_model[1].w, a_model[2].w, a_model[3].w));
#if TEXTURE
    v_uv = a_uv;
#endif
#if LIT
    // The cofactors are the inverse transpose without its division, so a scale of zero gives no NaN.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 normal = cofactors * a_normal * (dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    v_normal = normal * inversesqrt(max(dot(normal, normal), 1e-36));
    v_position = position;
#endif
}
