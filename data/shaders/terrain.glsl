// A planet's ground, or with SKY its sky. FINE is terrain.fine_shading.
#include "colour.glsl"
#include "planet.glsl"

#ifdef VERTEX
layout(location = 0) in vec4 corner;
uniform vec4 projection[4];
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
    float gap = length(place);
    haze = vec4(horizon(place / gap), max(hidden(gap), smoothstep(0.7, 0.97, gap / SUNSHINE.w)));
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
    vec3 lit = mix(0.45 * horizon(toward) + 0.6 * SUNSHINE.rgb, mix(HAZE, ZENITH, 0.35), cloud.g * 0.8);
    pixel = vec4(mix(clear_sky(toward), lit, 0.9 * cloud.r), 1.0);
}
#else
#include "shadows.glsl"

in vec3 place;
in vec4 haze;
in vec3 seen;
out vec4 pixel;
// Paint and wetness; the normal's X and Z, sunlight and openness; the grain, and its bumps.
uniform sampler2D picture0, picture1, picture2, picture3;

void main() {
    vec2 spot = CHART.xy + place.xz * CHART.zw;
    float outside = beyond(spot);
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
    vec3 light = SUNSHINE.rgb * SUNSHINE.rgb * (1.55 * sun * max(dot(facing, SUN.xyz), 0.0)) + sky * sky * (0.62 * relief.w);
    colour *= sqrt(light);
    if (paint.a > 0.0) {
        vec3 away = reflect(normalize(place), facing);
        float grazing = 1.0 - abs(away.y), glint = pow(max(dot(away, SUN.xyz), 0.0), 90.0);
        grazing *= grazing;
        colour = mix(colour, clear_sky(away) * relief.w, paint.a * (0.08 + 0.7 * grazing * grazing)) + SUNSHINE.rgb * glint * sun * paint.a;
    }
    pixel = vec4(mix(colour, haze.rgb, haze.a), 1.0);
}
#endif
