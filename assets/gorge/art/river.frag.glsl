#version 330 core
uniform vec3 u_deep, u_shallow, u_shade;
uniform float u_time;
in vec3 place, paint;
in vec4 haze;
out vec4 pixel;

// From 0 to 1 and back, for each unit of x.
float wave(float x) { return abs(fract(x) * 2.0 - 1.0); }

void main() {
    float along = place.z + 2.0 * u_time, wobble = wave(along * 0.13 + place.x * 0.21);
    float bank = paint.g + 0.07 * wobble;
    float streak = wave(place.x * 0.37 + 0.25 * wobble) * wave(along * 0.06 + floor(place.x * 0.37 + 0.25 * wobble + 0.5) * 0.38);
    float foam = max(smoothstep(0.95, 0.97, bank), 0.3 * smoothstep(0.78, 0.84, streak));
    vec3 water = mix(mix(u_deep, u_shallow, bank * bank), vec3(1.0, 0.98, 0.92), foam);
    water *= mix(u_shade, vec3(1.0), smoothstep(0.47, 0.53, paint.r + 0.02 * wobble));
    pixel = vec4(mix(water, haze.rgb, haze.a), 1.0);
}
