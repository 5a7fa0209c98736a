#version 330 core
uniform vec3 u_deep;
uniform vec3 u_glow;
in vec3 direction;
out vec4 pixel;

void main() {
    vec3 way = normalize(direction);
    float band = max(1.0 - abs(dot(way, vec3(0.35, 0.86, -0.37))) * 1.6, 0.0);

    // At most one star in each cell of a grid around the viewer.
    vec3 cell = floor(way * 110.0);
    vec3 chance = fract(cell * vec3(0.1731, 0.1129, 0.1397));
    chance += dot(chance, chance.yzx + 27.17);
    chance = fract((chance.xxy + chance.yzz) * chance.zyx);
    float star = max(1.0 - length(way * 110.0 - cell - 0.25 - 0.5 * chance) * 5.0, 0.0) * step(0.8, chance.x) * chance.y * 2.0;

    pixel = vec4(mix(u_deep, u_glow, band * band * band) + star * vec3(0.85, 0.9, 1.0), 1.0);
}
