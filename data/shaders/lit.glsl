// Meshes, lit at each pixel. LINEAR, MATERIALS and HAS_SKY are the switches of render_lighting.
#include "mesh_inputs.glsl"
#include "material.glsl"
#include "fog.glsl"
#include "colour.glsl"

#ifdef VERTEX
out vec2 texel;
centroid out vec3 place;
centroid out vec3 facing;
centroid out vec4 shade;
centroid out vec3 glow;

void main() {
    place = project();
    texel = uv;
    pass_material();
    pass_fog(place);
    facing = vertex_normal();
    shade = vertex_colour();
    glow = vertex_glow();
}
#else
#include "air.glsl"
#include "shadows.glsl"
#include "sky_faces.glsl"

in vec2 texel;
centroid in vec3 place;
centroid in vec3 facing;
centroid in vec4 shade;
centroid in vec3 glow;
out vec4 pixel;

uniform sampler2D sky;
uniform sampler2D sky_glow;
// The rows that take the camera's frame to the world's.
uniform vec4 to_world[3];

const int OPEN_SPACE = 0x20;
const float BACKGROUND = 1.0, COCKPIT = 2.0;
// The sun is brighter than white, so that lit paint is.
const float SUNLIGHT = 1.45;

// Bends a normal by its map, with tangents worked out from how the texture lies.
vec3 bumped(vec3 smooth_normal) {
#if defined(MATERIALS) && defined(NORMAL_MAP)
    vec3 bump = (texture(normal_map, normal_texel).xyz * 2.0 - 1.0) * vec3(material[1].xx, 1.0);
    vec3 one = cross(dFdy(place), smooth_normal), other = cross(smooth_normal, dFdx(place));
    vec2 by_x = dFdx(normal_texel), by_y = dFdy(normal_texel);
    vec3 across = one * by_x.x + other * by_y.x, down = one * by_x.y + other * by_y.y;
    float size = sign(dot(dFdx(place), one)) * inversesqrt(max(max(dot(across, across), dot(down, down)), 1e-20));
    return normalize((across * bump.x - down * bump.y) * size + smooth_normal * max(bump.z, 0.1));
#else
    return smooth_normal;
#endif
}

// The GGX distribution, with the shadowing of its facets.
float facets(vec3 bent, vec3 eye, vec3 toward, float roughness) {
    vec3 halfway = normalize(eye + toward + 1e-6);
    float spread = roughness * roughness, lean = max(dot(bent, halfway), 0.0), angle = max(dot(toward, halfway), 0.3);
    float density = spread / (lean * lean * (spread * spread - 1.0) + 1.0);
    return min(density * density / (4.0 * angle * angle), 150.0);
}

vec3 lit(vec3 colour) {
    vec3 flat_normal = normalize(facing) * (gl_FrontFacing ? 1.0 : -1.0), bent = bumped(flat_normal), eye = normalize(-place);
    float sun = sunlit(place, flat_normal, surface[2].w == COCKPIT) * daylight(place);
    vec2 finish = surface[1].xy;
#if defined(MATERIALS) && defined(FINISH_MAP)
    finish *= texture(finish_map, finish_texel).gb;
#endif
    float roughness = max(finish.x, 0.14);
    vec3 diffuse = vec3(0.0), gleam = vec3(0.0);
    for (int index = 0; index < int(surface[2].x); index++) {
        vec4 reach = reach_of(index, place), light = lights[2 * index + 2];
#ifdef LINEAR
        vec3 arriving = pow(light.rgb * reach.w + 1e-9, vec3(1.8)) * (is_sun(index) ? SUNLIGHT * sun : 0.8);
#else
        vec3 arriving = light.rgb * reach.w * (is_sun(index) ? pow(sun, 0.45) : 1.0);
#endif
        arriving *= max(dot(bent, reach.xyz), 0.0);
        diffuse += arriving;
        gleam += arriving * facets(bent, eye, reach.xyz, roughness);
    }

#ifdef LINEAR
    vec3 paint = linear(colour), light = paint * (diffuse + linear(glow));
#else
    vec3 paint = linear(colour), light = linear(colour * min(diffuse + glow, 1.0));
#endif
#ifdef MATERIALS
    vec3 mirror = mix(vec3(0.045), paint, finish.y);
    light = light * (1.0 - 0.6 * finish.y) + gleam * mirror;
#else
    vec3 mirror = vec3(0.045);
    light = linear(encoded(light) + highlight(bent.xy) * brightness_of(min(diffuse + glow, 1.0)));
#endif
#ifdef HAS_SKY
    if ((int(surface[2].y) & OPEN_SPACE) == 0) {
        mat3 turn = mat3(to_world[0].xyz, to_world[1].xyz, to_world[2].xyz);
        vec3 away = reflect(-eye, bent) * turn;
        vec3 mirrored = mix(linear(sky_toward(sky, away)), sky_toward(sky_glow, away), smoothstep(0.1, 0.5, roughness));
        float grazing = pow(1.0 - clamp(dot(bent, eye), 0.0, 1.0), 4.0) * (1.0 - roughness);
        light += mirrored * 3.0 * mix(mirror + 0.12 * (1.0 - smoothstep(0.1, 0.3, roughness)), vec3(1.0), grazing);
        light += paint * sky_toward(sky_glow, bent * turn) * 0.9;
    }
#endif
    return encoded(light);
}

void main() {
    pixel = shade;
#ifdef PICTURE
    pixel *= texture(picture, texel);
#endif
#ifdef LIT
    vec4 haze = haze_before(place);
    pixel.rgb = mix(lit(pixel.rgb), haze.rgb, haze.a);
#elif defined(LINEAR)
    // What glows is brighter than white too.
    if (surface[2].w != BACKGROUND) pixel.rgb *= 1.3;
#endif
    pixel.rgb = fogged(with_emission(pixel.rgb, light_texel));
    pixel.a = masked(pixel.a);
    pixel.a = clamp(pixel.a, 0.0, 1.0);
}
#endif
