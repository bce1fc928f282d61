// A nebula's fog, for a shader of meshes. It follows mesh_inputs.glsl. Without FOG it does nothing.

#ifdef VERTEX
#ifdef FOG
// Its colour and the limit of sight. The way to the sun, and how many times as far this mesh looms.
// Then the rows that take the camera's frame to the world's axes.
uniform vec4 fog[5];
// The light that the fog adds, and the share of the mesh's own that gets through.
centroid out vec4 veil;

// The fog is in banks, and is brighter toward the sun.
vec3 fog_glow(vec3 toward) {
    vec3 wave = sin(toward * 3.1 + 1.7 * sin(toward.yzx * 4.3 + vec3(0.0, 2.0, 4.0)));
    vec3 ripple = sin(toward.zxy * 8.0 + 2.0 * wave);
    float bank = dot(wave, wave.zxy) * 0.12 + dot(wave, vec3(0.05, -0.13, 0.04)) + dot(ripple, ripple.yzx) * 0.09;
    float sunward = 0.5 + 0.5 * dot(toward, fog[1].xyz);
    return fog[0].rgb * (0.62 + bank + 0.3 * sunward + 0.7 * pow(max(sunward, 0.0), 12.0));
}
#endif

void pass_fog(vec3 place) {
#ifdef FOG
    const float BACKGROUND = 1.0, SKY_SEEN = 0.3, THICKNESS = 3.0, SILHOUETTE = 0.6;
    float gap = max(length(place), 1.0), looming = fog[1].w;
    float depth = THICKNESS * (gap / fog[0].w) * (gap / fog[0].w) / looming;
    // A giant's outline stays dark against the fog after its paint is lost.
    float paint_seen = exp(-depth), hidden = max(paint_seen, SILHOUETTE * exp(-depth / looming));
    vec3 glow = fog_glow(place / gap * mat3(fog[2].xyz, fog[3].xyz, fog[4].xyz));
    veil = surface[2].w == BACKGROUND ? vec4(glow, SKY_SEEN) : vec4(glow * (1.0 - hidden), paint_seen);
#endif
}
#else
#ifdef FOG
centroid in vec4 veil;
#endif

vec3 fogged(vec3 colour) {
#ifdef FOG
    return colour * veil.a + veil.rgb;
#else
    return colour;
#endif
}
#endif
