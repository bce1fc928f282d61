// The start of a shader that runs on each pixel. `spot` is from 0 to 1, from the lower left.

#ifdef VERTEX
out vec2 spot;

void main() {
    spot = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * spot - 1.0, 0.0, 1.0);
}
#else
in vec2 spot;
out vec4 pixel;
uniform sampler2D source;
#endif
