// What lies between a point of the camera's frame, the sun and the eye. Here it is nothing: a file of this name says more.

// The share of the sun that reaches it.
float daylight(vec3 point) {
    return 1.0;
}

// The colour of the haze in front of it, and how much that hides.
vec4 haze_before(vec3 point) {
    return vec4(0.0);
}
