// Only the depth of each mesh, as the sun sees it. The sun shines through the holes of a mask.
#include "mesh_inputs.glsl"
#include "material.glsl"

#ifdef VERTEX
#ifdef MASKED
out vec2 texel;
out float opacity;
#endif

void main() {
    project();
#ifdef MASKED
    texel = uv;
    opacity = vertex_colour().a;
    pass_material();
#endif
}
#else
#ifdef MASKED
in vec2 texel;
in float opacity;
#endif

void main() {
#if defined(MASKED) && defined(PICTURE)
    masked(opacity * texture(picture, texel).a);
#elif defined(MASKED)
    masked(opacity);
#endif
}
#endif
