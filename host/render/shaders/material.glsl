// The parts of a material that every shader for meshes draws alike. It follows mesh_inputs.glsl.

// The linear light that it gives off, and its mask's cutoff. Then what multiplies the slopes of its normal map.
uniform vec4 material[2];

#ifdef VERTEX
#ifdef OWN_TEXELS
layout(location = 10) in vec2 light_uv;
layout(location = 11) in vec2 normal_uv;
layout(location = 12) in vec2 finish_uv;
out vec2 light_texel;
out vec2 normal_texel;
out vec2 finish_texel;
#endif
#ifdef MASKED
flat out float mesh_opacity;
#endif

void pass_material() {
#ifdef OWN_TEXELS
    light_texel = light_uv;
    normal_texel = normal_uv;
    finish_texel = finish_uv;
#endif
#ifdef MASKED
    mesh_opacity = paint.a;
#endif
}
#else
#ifdef OWN_TEXELS
in vec2 light_texel;
in vec2 normal_texel;
in vec2 finish_texel;
#else
#define light_texel texel
#define normal_texel texel
#define finish_texel texel
#endif
#ifdef MASKED
flat in float mesh_opacity;
#endif

// Drops a pixel that is in one of a mask's holes, and makes any other as solid as its mesh is.
float masked(float opacity) {
#ifdef MASKED
    if (opacity < material[0].a * mesh_opacity) discard;
    return mesh_opacity;
#else
    return opacity;
#endif
}

// Adds the light that the material gives off, at a place in its light map.
vec3 with_emission(vec3 colour, vec2 place) {
#ifdef LIGHT_MAP
    vec3 map = texture(light_map, place).rgb;
#else
    vec3 map = vec3(1.0);
#endif
#if defined(EMISSIVE)
    vec3 light = pow(max(colour, 0.0), vec3(2.2)) + pow(map, vec3(2.2)) * material[0].rgb;
    return pow(light, vec3(1.0 / 2.2));
#elif defined(LIGHT_MAP)
    return colour + map;
#else
    return colour;
#endif
}
#endif
