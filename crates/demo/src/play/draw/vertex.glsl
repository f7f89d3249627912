attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
attribute vec3 offset;
attribute vec4 rotation;
attribute vec4 tint;
attribute vec3 extras;

uniform mat4 to_screen;
uniform mat4 to_shadow;

varying vec3 from_eye;
varying vec3 facing;
varying vec3 local;
varying vec3 local_facing;
varying vec4 paint;

vec3 turned(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    from_eye = turned(position * extras.x) + offset;
    facing = turned(normal);
    local = position - vec3(extras.y, 0.0, extras.z);
    local_facing = normal;
    paint = color * tint;
#ifdef DEPTH
    gl_Position = to_shadow * vec4(from_eye, 1.0);
#else
    gl_Position = to_screen * vec4(from_eye, 1.0);
#endif
}
