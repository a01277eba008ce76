#version 330
// One quad for each instance. There are no attributes: all is read from two tables.

uniform sampler2D numbers;  // of the instances: all the x, then all the y, and so on
uniform sampler2D records;  // of the pictures: four texels each
uniform int starts[8];      // where each field begins in `numbers`, or -1 if none has it
uniform int first;
uniform vec2 screen;

const int X = 0, Y = 1, RECORD = 2, TURN = 3, SCALE_X = 4, SCALE_Y = 5, ALPHA = 6, HIGHLIGHT = 7;

out vec2 texel;        // from the picture's corner
flat out ivec4 region; // of the picture in its texture
flat out int is_blended;
flat out vec4 tint;
flat out vec4 highlight;

vec4 entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

float number(int field, float otherwise) {
    return starts[field] < 0 ? otherwise : entry(numbers, starts[field] + first + gl_InstanceID).r;
}

void main() {
    int record = 4 * int(number(RECORD, 0.0));
    vec4 box = entry(records, record), source = entry(records, record + 1);
    vec4 color = entry(records, record + 2), paint = entry(records, record + 3);
    float angle = radians(number(TURN, 0.0)), alpha = color.a * number(ALPHA, 1.0);
    vec2 scale = vec2(number(SCALE_X, 1.0), number(SCALE_Y, 1.0));
    vec2 along = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    mat2 pose = mat2(along * scale.x, vec2(-along.y, along.x) * scale.y);

    // The corner of its bounds goes on a whole pixel, as in software.
    vec2 size = box.zw;
    vec2 extent = max(floor(abs(pose[0]) * size.x + abs(pose[1]) * size.y + 0.499), 1.0);
    vec2 middle = vec2(number(X, 0.0), number(Y, 0.0)) + pose * (box.xy + size / 2.0);
    middle = floor(middle - extent / 2.0 + 0.5) + extent / 2.0;

    is_blended = int(source.z > 0.0 && angle != 0.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    vec2 offset = corner * (size + float(is_blended));
    gl_Position = vec4((middle + pose * offset) / screen * 2.0 - 1.0, 0.0, 1.0);

    texel = offset + size / 2.0;
    region = ivec4(source.xy, size);
    float share = number(HIGHLIGHT, 0.0);
    tint = vec4(color.rgb * (1.0 - share), source.w) * alpha;
    highlight = vec4(paint.rgb * share * alpha, 0.0);
}
