// A planet's ground, or with SKY its sky. FINE is terrain.fine_shading. Places are from the camera, on the world's axes.
#include "colour.glsl"

uniform vec4 terrain[8];
// Where the camera is on the baked textures, and how far a unit goes across them.
#define CHART terrain[0]
// The camera's place in the grain's period, and the share of the width over which the edge settles to a plain.
#define EYE terrain[1]
// The sun's direction, and the haze in a unit of distance.
#define SUN terrain[2]
// The sun's colour, and the distance at which the ground ends.
#define SUNLIGHT terrain[3]
#define HAZE terrain[4].rgb
#define ZENITH terrain[5].rgb
// The plain's colour, and 1 if it is under water.
#define PLAIN terrain[6]
#define SEA terrain[7].rgb

vec3 horizon(vec3 toward) {
    float glare = max(dot(toward, SUN.xyz), 0.0);
    glare *= glare;
    return HAZE + SUNLIGHT.rgb * (glare * glare * 0.2);
}

vec3 air(vec3 toward) {
    float low = 1.0 - max(-toward.y, 0.0);
    low *= low;
    return mix(ZENITH, horizon(toward), low * (0.25 + 0.75 * low * low));
}

#ifdef VERTEX
layout(location = 0) in vec4 corner;
uniform vec4 projection[4];
uniform vec4 to_camera[3];
out vec3 place;
#ifndef SKY
out vec4 haze;
out vec3 seen;
#endif

void main() {
    place = corner.xyz;
    vec3 turned = vec4(place, 0.0) * mat3x4(to_camera[0], to_camera[1], to_camera[2]);
    gl_Position = mat4(projection[0], projection[1], projection[2], projection[3]) * vec4(turned, 1.0);
#ifndef SKY
    float gap = length(place), depth = gap * SUN.w;
    haze = vec4(horizon(place / gap), max(1.0 - exp(-depth * (0.55 + 0.15 * depth)), smoothstep(0.7, 0.97, gap / SUNLIGHT.w)));
    seen = turned;
#endif
}
#elif defined(SKY)
in vec3 place;
out vec4 pixel;
uniform sampler2D picture0;

void main() {
    vec3 toward = normalize(place);
    vec2 cloud = textureLod(picture0, 0.5 + 0.5 * toward.xz / (1.0 + max(-toward.y, 0.0)), 0.0).rg;
    vec3 lit = mix(0.45 * horizon(toward) + 0.6 * SUNLIGHT.rgb, mix(HAZE, ZENITH, 0.35), cloud.g * 0.8);
    pixel = vec4(mix(air(toward), lit, 0.9 * cloud.r), 1.0);
}
#else
#include "shadows.glsl"

in vec3 place;
in vec4 haze;
in vec3 seen;
out vec4 pixel;
uniform vec4 to_camera[3];
// Paint and wetness; the normal's X and Z, sunlight and openness; the grain, and its bumps.
uniform sampler2D picture0, picture1, picture2, picture3;

void main() {
    vec2 spot = CHART.xy + place.xz * CHART.zw, beyond = abs(spot - 0.5) - 0.5;
    float outside = clamp(2.0 * max(beyond.x, beyond.y) / EYE.w, 0.0, 1.0);
    vec4 paint = mix(texture(picture0, spot), vec4(mix(PLAIN.rgb, SEA, PLAIN.a), PLAIN.a), outside);
    vec4 relief = mix(texture(picture1, spot), vec4(0.5, 0.5, 1.0, 0.85), outside);
    vec2 lean = relief.xy * 2.0 - 1.0;
    vec3 facing = vec3(lean.x, -sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y), at = place + EYE.xyz;
    float steep = smoothstep(0.12, 0.5, dot(lean, lean)), sun = relief.z, dry = 1.0 - paint.a;
    // The grain is sheared with height, so that it is not smeared down a cliff.
    vec2 ground = at.xz + at.y * vec2(1.0, -1.0);
#ifdef FINE
    vec2 bedding = vec2((at.x + at.z) / 56000.0, at.y / 4200.0);
    float grain = mix(texture(picture2, ground / 21000.0).g, texture(picture2, bedding).g, steep);
    grain = grain * 0.65 + texture(picture2, ground / 2400.0).g * 0.35;
    vec2 bump = texture(picture3, ground / 7000.0).xy * 2.0 - 1.0;
    sun *= sunlit(seen, vec4(facing, 0.0) * mat3x4(to_camera[0], to_camera[1], to_camera[2]), false);
    facing = normalize(facing + vec3(bump.x, 0.0, -bump.y) * mix(0.12, 0.4 + 0.5 * steep, dry));
#else
    float grain = texture(picture2, ground / 10500.0).g;
#endif
    vec3 colour = paint.rgb * mix(1.0, 0.42 + 1.25 * grain, dry);
    vec3 sky = mix(HAZE, ZENITH, -0.55 * facing.y);
    vec3 light = SUNLIGHT.rgb * SUNLIGHT.rgb * (1.55 * sun * max(dot(facing, SUN.xyz), 0.0)) + sky * sky * (0.62 * relief.w);
    colour *= sqrt(light);
    if (paint.a > 0.0) {
        vec3 away = reflect(normalize(place), facing);
        float grazing = 1.0 - abs(away.y), glint = pow(max(dot(away, SUN.xyz), 0.0), 90.0);
        grazing *= grazing;
        colour = mix(colour, air(away) * relief.w, paint.a * (0.08 + 0.7 * grazing * grazing)) + SUNLIGHT.rgb * glint * sun * paint.a;
    }
    pixel = vec4(mix(colour, haze.rgb, haze.a), 1.0);
}
#endif
