in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec4 a_color;
in mat4 a_model; // the last row holds the instance's tint

uniform vec4 u_color;
#if CASTER
uniform mat4 u_cascade;
#endif

out vec4 v_color;
#if MAPS
out vec2 v_uv;
#endif
#if LIT
out vec3 v_position;
out vec3 v_normal;
#endif
#if TANGENTS
in vec4 a_tangent;
out vec4 v_tangent;
#endif

#if SKIN
in vec4 a_joints;
in vec4 a_weights;
uniform samplerBuffer u_joints; // three rows for each; a_model[0].x is the place of this object's first

mat4x3 placement() {
    ivec4 rows = (int(a_model[0].x) + ivec4(a_joints)) * 3;
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int row = rows[i];
        sum += a_weights[i] * mat3x4(texelFetch(u_joints, row), texelFetch(u_joints, row + 1), texelFetch(u_joints, row + 2));
    }
    return transpose(sum);
}
#else
mat4x3 placement() {
    return mat4x3(a_model);
}
#endif

vec4 to_linear(vec4 srgb) {
    return vec4(caique_linear(srgb.rgb), srgb.a);
}

void main() {
    mat4x3 model = placement();
    mat3 axes = mat3(model);
    vec3 position = axes * a_position + model[3];
#if CASTER
    gl_Position = u_cascade * vec4(position, 1.0);
#else
    gl_Position = clip_from_world * vec4(position, 1.0);
#endif
    v_color = u_color * to_linear(vec4(a_model[0].w, a_model[1].w, a_model[2].w, a_model[3].w));
#if VERTEX_COLORS
    v_color *= to_linear(a_color);
#endif
#if MAPS
    v_uv = a_uv;
#endif
#if LIT
    // The cofactors are the inverse transpose without its division, so a scale of zero gives no NaN.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = unit(cofactors * a_normal * handedness);
    v_position = position;
#if TANGENTS
    v_tangent = vec4(unit(axes * a_tangent.xyz), a_tangent.w * handedness);
#endif
#endif
}
