#version 330
// Enlarges sharply: only a pixel on the seam between two of the picture's is a blend of them.

uniform sampler2D picture;
uniform vec2 zoom;
uniform bool is_premultiplied;

in vec2 place;
out vec4 result;

void main() {
    vec2 size = vec2(textureSize(picture, 0)), texel = place * size, seam = floor(texel + 0.5);
    texel = seam + clamp((texel - seam) * max(zoom, 1.0), -0.5, 0.5);
    result = texture(picture, texel / size);
    if (!is_premultiplied) result.rgb *= result.a;
}
