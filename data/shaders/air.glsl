// What a planet does to meshes, in place of the host's file. The image `air` holds the height of its hills' shadows.
#ifdef HAS_AIR
#include "planet.glsl"

uniform sampler2D air;

vec3 on_world_axes(vec3 point) {
    return mat3(to_camera[0].xyz, to_camera[1].xyz, to_camera[2].xyz) * point;
}
#endif

float daylight(vec3 point) {
#ifdef HAS_AIR
    vec3 place = on_world_axes(point);
    vec2 spot = CHART.xy + place.xz * CHART.zw;
    float under = textureLod(air, spot, 0.0).r * HEIGHTS.y - (HEIGHTS.x - place.y);
    return mix(clamp(1.0 - under / HEIGHTS.z, 0.0, 1.0), 1.0, beyond(spot));
#else
    return 1.0;
#endif
}

vec4 haze_before(vec3 point) {
#ifdef HAS_AIR
    float gap = max(length(point), 1.0);
    return vec4(clear_sky(on_world_axes(point) / gap), hidden(gap));
#else
    return vec4(0.0);
#endif
}
