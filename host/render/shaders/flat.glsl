// Unlit, textured triangles: sprites and the canvas.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
layout(location = 3) in float softness;
uniform vec4 projection[4];
out vec2 fading;
out vec2 texel;
out vec4 shade;

void main() {
    gl_Position = mat4(projection[0], projection[1], projection[2], projection[3]) * vec4(position, 1.0);
    fading = vec2(position.z, softness);
    texel = uv;
    shade = colour;
}
#else
uniform sampler2D picture;
in vec2 texel;
in vec4 shade;
out vec4 pixel;

// A shader that includes this one may bring its own.
#ifndef OWN_MAIN
void main() {
    pixel = texture(picture, texel) * shade;
}
#endif
#endif
