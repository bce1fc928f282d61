// The numbers of a planet's ground, and its air. Places are from the camera, on the world's axes.

uniform vec4 terrain[9];
uniform vec4 to_camera[3];
// Where the camera is on the baked textures, and how far a unit goes across them.
#define CHART terrain[0]
// The camera's place in the grain's period, and the share of the width over which the edge settles to a plain.
#define EYE terrain[1]
// The sun's direction, and the haze in a unit of distance.
#define SUN terrain[2]
// The sun's colour, and the distance at which the ground ends.
#define SUNSHINE terrain[3]
#define HAZE terrain[4].rgb
#define ZENITH terrain[5].rgb
// The plain's colour, and 1 if it is under water.
#define PLAIN terrain[6]
#define SEA terrain[7].rgb
// The heights of the camera and of the highest ground, and the depth of a shadow's edge.
#define HEIGHTS terrain[8]

vec3 horizon(vec3 toward) {
    float glare = max(dot(toward, SUN.xyz), 0.0);
    glare *= glare;
    return HAZE + SUNSHINE.rgb * (glare * glare * 0.2);
}

vec3 clear_sky(vec3 toward) {
    float low = 1.0 - max(-toward.y, 0.0);
    low *= low;
    return mix(ZENITH, horizon(toward), low * (0.25 + 0.75 * low * low));
}

// How much haze hides of what is this far off.
float hidden(float gap) {
    float depth = gap * SUN.w;
    return 1.0 - exp(-depth * (0.55 + 0.15 * depth));
}

// From 0 at the edge of the baked textures to 1 on the plain.
float beyond(vec2 spot) {
    vec2 past = abs(spot - 0.5) - 0.5;
    return clamp(2.0 * max(past.x, past.y) / EYE.w, 0.0, 1.0);
}
