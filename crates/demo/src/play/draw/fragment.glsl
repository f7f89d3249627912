uniform vec3 sun;
uniform float min_flatness;
uniform float fog_distance;

varying vec3 from_eye;
varying vec3 facing;
varying vec3 local;
varying vec3 local_facing;
varying vec4 paint;

const vec3 HAZE = vec3(0.62, 0.72, 0.84);

vec4 displayed(vec3 light, float alpha) {
    return vec4(pow(light, vec3(1.0 / 2.2)), alpha);
}

#ifdef DEPTH
// In three bytes, because not every driver can read a depth texture.
void main() {
    vec3 digits = fract(min(gl_FragCoord.z, 0.9999) * vec3(1.0, 255.0, 65025.0));
    gl_FragColor = vec4(digits - digits.yzz * vec3(1.0, 1.0, 0.0) / 255.0, 1.0);
}
#endif

#ifdef SKY
void main() {
    vec3 way = normalize(from_eye);
    float sunward = max(dot(way, sun), 0.0);
    vec3 sky = mix(HAZE, vec3(0.10, 0.27, 0.68), pow(max(way.y, 0.0), 0.55));
    sky += vec3(1.0, 0.85, 0.6) * (0.25 * pow(sunward, 24.0) + smoothstep(0.9992, 0.9996, sunward));
    gl_FragColor = displayed(sky, 1.0);
}
#endif

#ifdef LIT
uniform mat4 to_shadow;
uniform sampler2D shadow_map;

const float TEXELS = 2048.0;

float is_lit(vec2 texel, float depth) {
    return step(depth, dot(texture2D(shadow_map, (texel + 0.5) / TEXELS).rgb, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0)));
}

float sunshine(vec3 normal) {
    vec3 at = (to_shadow * vec4(from_eye + normal * 0.07 + sun * 0.04, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = floor(at.xy * TEXELS - 0.5);
    vec2 share = fract(at.xy * TEXELS - 0.5);
    float lit = mix(
        mix(is_lit(texel, at.z), is_lit(texel + vec2(1.0, 0.0), at.z), share.x),
        mix(is_lit(texel + vec2(0.0, 1.0), at.z), is_lit(texel + 1.0, at.z), share.x),
        share.y);
    return mix(lit, 1.0, smoothstep(0.44, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5))));
}

// Lines a metre apart, which widen and fade with distance so that they don't shimmer.
float grid(float distance, float slant) {
    float width = 0.012 + distance * 0.0012 / max(slant, 0.08);
    vec3 to_line = 0.5 - abs(fract(local) - 0.5) + step(0.7, abs(local_facing));
    return (1.0 - smoothstep(0.0, width * 1.5, min(to_line.x, min(to_line.y, to_line.z)))) * min(0.03 / width, 1.0);
}

void main() {
    float distance = length(from_eye);
    vec3 normal = normalize(facing);
    float slant = dot(normal, from_eye) / distance;
    normal *= slant > 0.0 ? -1.0 : 1.0;
    vec3 base = paint.rgb;
    if (min_flatness >= 0.0) {
        base = mix(base, normal.y >= min_flatness ? vec3(0.1, 0.6, 0.1) : vec3(0.7, 0.08, 0.05), 0.7);
    }
#ifdef GRID
    base *= 1.0 - 0.4 * grid(distance, abs(slant));
#endif
    // The sky's light has a direction too, so that faces differ indoors.
    vec3 ambient = mix(vec3(0.15, 0.13, 0.12), vec3(0.34, 0.39, 0.48), normal.y * 0.5 + 0.5);
    ambient *= 1.0 + 0.3 * dot(normal.xz, vec2(0.9, 0.35));
    vec3 light = ambient + vec3(0.85, 0.76, 0.62) * max(dot(normal, sun), 0.0) * mix(0.18, 1.0, sunshine(normal));
    float fog = 1.0 - exp(-pow(distance / fog_distance, 1.7));
    gl_FragColor = displayed(mix(base * light, HAZE, fog), paint.a);
}
#endif
