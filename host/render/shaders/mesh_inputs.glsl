// What a shader for meshes is given. Everything is in the camera's frame.

// The material's colour. Its roughness, metal, and 1 if it has a highlight, and if it is a plain glow.
// The number of lights, the light mask, 1 if steady lamps are baked, and the layer.
uniform vec4 surface[3];
// The ambient light. Then for each other a place, whose w is its reach or 0 for a direction, and a colour, whose w is its mask.
uniform vec4 lights[129];

bool is_sun(int light) {
    return (int(lights[2 * light + 2].w) & 0x09) != 0;
}

// The direction toward a light from a point, and the share of its brightness that is left there.
vec4 reach_of(int light, vec3 point) {
    vec4 source = lights[2 * light + 1];
    vec3 toward = source.w > 0.0 ? source.xyz - point : source.xyz;
    float gap = max(length(toward), 1e-6);
    float left = source.w > 0.0 ? max(0.0, 1.0 - gap / source.w) : 1.0;
    return vec4(toward / gap, left * left);
}

// The original's highlight: a round spot, up and to the left of where a surface faces the camera.
float highlight(vec2 facing) {
    vec2 off_centre = facing - vec2(-0.25, -0.45);
    float spot = max(0.0, 1.0 - 3.0 * dot(off_centre, off_centre));
    return spot * spot * 0.45 * surface[1].z;
}

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 baked;
layout(location = 5) in vec4 lamps;
layout(location = 6) in mat3x4 rows;
layout(location = 9) in vec4 paint;

uniform vec4 projection[4];
uniform vec4 clip[2];
#ifdef CLIPPED
out float gl_ClipDistance[6];
#endif

// Puts the vertex on the screen, and gives its place.
vec3 project() {
    vec3 place = vec4(position, 1.0) * rows;
    gl_Position = mat4(projection[0], projection[1], projection[2], projection[3]) * vec4(place, 1.0);
#ifdef CLIPPED
    for (int axis = 0; axis < 3; axis++) {
        gl_ClipDistance[axis] = position[axis] - clip[0][axis];
        gl_ClipDistance[axis + 3] = clip[1][axis] - position[axis];
    }
#endif
    return place;
}

vec3 vertex_normal() {
    return normalize(vec4(normal, 0.0) * rows);
}

vec4 vertex_colour() {
    return mix(tint * surface[0], vec4(1.0), surface[1].w) * paint;
}

// The light that comes from no direction.
vec3 vertex_glow() {
    return lights[0].rgb + baked.rgb + lamps.rgb * surface[2].z;
}
#else
uniform sampler2D picture;
uniform sampler2D light_map;
uniform sampler2D normal_map;
uniform sampler2D finish_map;
#endif
