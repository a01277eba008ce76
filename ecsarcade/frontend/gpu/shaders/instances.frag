#version 330
// Colours are premultiplied, so a picture that adds its light is one with no alpha.

uniform sampler2D pictures;

in vec2 texel;
flat in ivec4 region;
flat in int is_blended;
flat in vec4 tint;
flat in vec4 highlight;

out vec4 result;

vec4 pixel(ivec2 at) {
    return texelFetch(pictures, region.xy + clamp(at, ivec2(0), region.zw - 1), 0);
}

vec4 pixel_or_clear(ivec2 at) {
    return at == clamp(at, ivec2(0), region.zw - 1) ? pixel(at) : vec4(0.0);
}

void main() {
    vec4 color;
    if (is_blended == 0) {
        color = pixel(ivec2(floor(texel + 0.002)));  // a tie goes to the later pixel
    } else {
        ivec2 at = ivec2(floor(texel - 0.5));
        vec2 share = fract(texel - 0.5);
        vec4 upper = mix(pixel_or_clear(at), pixel_or_clear(at + ivec2(1, 0)), share.x);
        vec4 lower = mix(pixel_or_clear(at + ivec2(0, 1)), pixel_or_clear(at + 1), share.x);
        color = mix(upper, lower, share.y);
    }
    result = color * tint + highlight * color.a;
}
