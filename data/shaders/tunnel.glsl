// The wall of a tunnel: the funnel of a gate or a warp, or the tube that a player rides.

uniform vec4 tunnel[3];
#define RADIUS tunnel[0].x
#define DEPTH tunnel[0].y
// How far it has grown, from 0 to 1.
#define SIZE tunnel[0].z
#define IS_RIDDEN (tunnel[0].w > 0.5)
#define COLOUR tunnel[1].rgb
// The share of its light that gets through any fog.
#define CLEARNESS tunnel[1].a
// The clock goes back to 0 after 400 seconds, and everything that moves must repeat in that time.
#define SECONDS tunnel[2].x
// How far it has burnt out, and how far it has then faded.
#define RUIN tunnel[2].y
#define FADED tunnel[2].z
// The player's setting, from 0 to 1.
#define FLASHING tunnel[2].w

const float TURN = 6.2831853;

#ifdef VERTEX
// The share of the way round, and of the way down.
layout(location = 0) in vec4 corner;
uniform vec4 projection[4];
uniform vec4 tunnel_to_camera[3];
out vec2 spot;
out vec3 seen;
out vec3 facing;

vec3 on_funnel(float angle, float down) {
    float ripple = 0.015 * sin(TURN * (2.0 * down - 0.25 * SECONDS));
    float tremor = 0.07 * RUIN * down * sin(3.0 * angle + 9.0 * down + TURN * SECONDS);
    float radius = RADIUS * (0.1 + 0.9 * exp(-2.1 * down) - 0.2 * down * down * down + tremor) * (1.0 - FADED * FADED);
    return SIZE * vec3(radius * cos(angle), radius * sin(angle), -DEPTH * down * (0.25 + 0.75 * down + ripple));
}

vec3 on_tube(float angle, float down) {
    float far = down * down;
    vec2 bend = 9.0 * far * far * vec2(sin(5.0 * far + TURN * 0.25 * SECONDS), cos(4.0 * far + TURN * 0.175 * SECONDS));
    float radius = 1.0 - pow(down, 12.0);
    return vec3(RADIUS * (radius * vec2(cos(angle), sin(angle)) + bend), -DEPTH * far);
}

void main() {
    float angle = TURN * corner.x;
    mat3x4 to_camera = mat3x4(tunnel_to_camera[0], tunnel_to_camera[1], tunnel_to_camera[2]);
    spot = vec2(corner.x, IS_RIDDEN ? corner.y * corner.y : corner.y);
    seen = vec4(IS_RIDDEN ? on_tube(angle, corner.y) : on_funnel(angle, corner.y), 1.0) * to_camera;
    facing = vec4(cos(angle), sin(angle), -2.5 * exp(-3.0 * corner.y), 0.0) * to_camera;
    gl_Position = mat4(projection[0], projection[1], projection[2], projection[3]) * vec4(seen, 1.0);
}
#else
in vec2 spot;
in vec3 seen;
in vec3 facing;
out vec4 pixel;

float chance(vec2 cell, float round_count) {
    uvec2 whole = uvec2(mod(cell, vec2(round_count, 200.0)));
    uint bits = (whole.x * 374761393u + whole.y * 668265263u + 1u);
    bits = (bits ^ (bits >> 13)) * 1274126177u;
    return float(bits >> 16) / 65535.0;
}

// Smooth noise that has so many cells round the tunnel, and repeats after 200 along it.
float noise_round(float around, float along, float round_count) {
    vec2 place = vec2(around * round_count, along), cell = floor(place), share = place - cell;
    share = share * share * (3.0 - 2.0 * share);
    float near = mix(chance(cell, round_count), chance(cell + vec2(1.0, 0.0), round_count), share.x);
    float far = mix(chance(cell + vec2(0.0, 1.0), round_count), chance(cell + 1.0, round_count), share.x);
    return mix(near, far, share.y);
}

// A thin bright line wherever the noise is half.
float thread(float noise, float width) {
    return width / (width + abs(noise - 0.5));
}

// The light of a wall that is wound by `twist` turns and has flowed by `along` cells. `heat` turns it to fire.
vec3 swirl(float twist, float along, float heat) {
    float around = spot.x + twist;
    float cloud = noise_round(around, along, 7.0);
    float wisp = noise_round(around + 0.04 * cloud, 2.0 * along, 19.0);
    float streak = noise_round(around + 0.02 * cloud, along + 50.0, 71.0);
    float body = cloud * (0.35 + 0.65 * wisp) * (0.6 + 0.8 * streak);

    vec3 colour = mix(COLOUR, vec3(0.95, 0.24, 0.05), smoothstep(-0.25, 0.25, 1.7 * heat - 0.3 - cloud));
    vec3 deep = colour * colour + vec3(0.1, 0.0, 0.1) * colour.b;
    vec3 light = deep * 0.35 + colour * 1.5 * body + vec3(0.9, 0.9, 0.8) * body * body * body;
    light += (colour + 0.35) * 0.55 * thread(0.7 * wisp + 0.3 * streak, 0.02) * cloud;

    // Lightning jumps about ten times a second.
    float jump = floor(SECONDS * 10.0 * FLASHING);
    float bolt = noise_round(spot.x + 0.03 * wisp + 0.008 * streak, 2.0 * spot.y + 7.0 * jump, 5.0);
    float bolt_here = smoothstep(0.6, 0.8, noise_round(spot.x, 13.0 * jump, 4.0));
    return light + vec3(1.0, 0.9, 0.8) * thread(bolt, 0.008) * bolt_here * min(12.0 * heat, 1.5);
}

vec3 funnel_light() {
    float down = spot.y;
    vec3 light = swirl(0.55 * down + 0.06 * SECONDS, 2.5 * down - 1.0 * SECONDS, RUIN);
    light *= smoothstep(0.0, 0.14, down) * (1.0 - smoothstep(0.6, 1.0, down)) * (0.7 + 1.1 * down);
    // The rim is a ring of its own.
    float rim = (down - 0.035) / 0.025;
    light += (mix(COLOUR, vec3(1.0, 0.4, 0.1), RUIN) + 0.3) * exp(-rim * rim) * (0.25 + noise_round(spot.x - 0.1 * SECONDS, 2.0 * SECONDS, 23.0)) * 0.7;
    // It has no hard outline, and thins out as the camera nears it.
    light *= smoothstep(0.0, 0.35, abs(dot(normalize(facing), normalize(seen)))) * smoothstep(0.0, 0.2 * RADIUS, length(seen));
    return mix(light, vec3(dot(light, vec3(0.5))), FADED) * (1.0 - FADED) * CLEARNESS;
}

vec3 tube_light() {
    float down = spot.y;
    vec3 light = swirl(1.6 * down + 0.12 * SECONDS, 22.0 * down + 7.0 * SECONDS, RUIN);
    float band = pow(0.5 + 0.5 * sin(TURN * (7.0 * down + 2.5 * SECONDS)), 14.0);
    light *= 0.75 + 0.7 * band * FLASHING;
    return light + (COLOUR + 0.5) * smoothstep(0.05, 0.7, down) * 1.3;
}

void main() {
    pixel = vec4(IS_RIDDEN ? tube_light() : funnel_light(), 1.0);
}
#endif
