// Meshes, lit at each vertex as the original's are.
#include "mesh_inputs.glsl"
#include "material.glsl"
#include "fog.glsl"
#include "air.glsl"

#ifdef VERTEX
out vec2 texel;
out vec4 shade;
out vec3 added;

void main() {
    vec3 place = project();
    texel = uv;
    pass_material();
    pass_fog(place);
    shade = vertex_colour();
    added = vec3(0.0);
#ifdef LIT
    vec3 facing = vertex_normal(), light = vertex_glow();
    float sun = daylight(place);
    for (int index = 0; index < int(surface[2].x); index++) {
        vec4 reach = reach_of(index, place);
        light += lights[2 * index + 2].rgb * max(0.0, dot(facing, reach.xyz)) * reach.w * (is_sun(index) ? sun : 1.0);
    }
    light = min(light, 1.0);
    vec4 haze = haze_before(place);
    shade.rgb *= light * (1.0 - haze.a);
    added = mix(vec3(highlight(facing.xy) * dot(light, vec3(0.33))), haze.rgb, haze.a);
#endif
}
#else
in vec2 texel;
in vec4 shade;
in vec3 added;
out vec4 pixel;

void main() {
    pixel = shade;
#ifdef PICTURE
    pixel *= texture(picture, texel);
#endif
#ifdef LIT
    pixel.rgb += added;
#endif
    pixel.rgb = fogged(with_emission(pixel.rgb, light_texel));
    pixel.a = masked(pixel.a);
}
#endif
