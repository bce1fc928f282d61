// Copies a texture to an image of its size, on a triangle that covers the image.

#ifdef VERTEX
layout(location = 0) in vec4 corner;

void main() {
    gl_Position = corner;
}
#else
uniform sampler2D picture0;
out vec4 pixel;

void main() {
    pixel = texelFetch(picture0, ivec2(gl_FragCoord.xy), 0);
}
#endif
