// Draws the stretch of a song that is on screen. `samples` holds just that stretch, taken from
// the level of a pyramid at which a pixel covers only a few samples.

struct View {
    // Premultiplied, in the gamma space that egui blends in.
    outer: vec4<f32>,
    inner: vec4<f32>,
    size: vec2<f32>,
    // The sample at the left edge, and how many there are in a pixel and in all.
    first: f32,
    per_pixel: f32,
    count: f32,
    gain: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var samples: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // From the bottom left, 0 to 1.
    @location(0) place: vec2<f32>,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(place * 2.0 - 1.0, 0.0, 1.0), place);
}

fn texel(across: i32, index: f32) -> vec4<f32> {
    if index < 0.0 || index >= view.count {
        return vec4(0.0);
    }
    return textureLoad(samples, vec2(across, i32(index)), 0);
}

// How much of the pixel at height `y` lies between `low` and `high`, all in pixels.
fn coverage(y: f32, low: f32, high: f32) -> f32 {
    return saturate(min(y + 0.5, high + 0.4) - max(y - 0.5, low - 0.4));
}

// Each sample is a peak: lowest, highest and RMS. Weighting the peaks by how much of the pixel
// they fill keeps the picture from shimmering as it scrolls.
@fragment
fn waveform(corner: Corner) -> @location(0) vec4<f32> {
    let left = view.first + (corner.place.x * view.size.x - 0.5) * view.per_pixel;
    let right = left + view.per_pixel;
    if right < 0.0 || left > view.count {
        return vec4(0.0);
    }
    let y = (corner.place.y - 0.5) * view.size.y;
    let scale = view.gain * view.size.y * 0.5;
    var outer = 0.0;
    var inner = 0.0;
    for (var index = floor(left); index < right; index += 1.0) {
        let share = (min(index + 1.0, right) - max(index, left)) / view.per_pixel;
        let peak = texel(0, index).xyz * scale;
        outer += share * coverage(y, min(peak.x, 0.0), max(peak.y, 0.0));
        inner += share * coverage(y, max(-peak.z, peak.x), min(peak.z, peak.y));
    }
    // The root lifts a lone transient, which fills only part of a pixel.
    return mix(view.outer * sqrt(outer), view.inner, inner);
}

// Each sample is a row of mel bands.
@fragment
fn spectrogram(corner: Corner) -> @location(0) vec4<f32> {
    let time = view.first + corner.place.x * view.size.x * view.per_pixel;
    let band = corner.place.y * f32(textureDimensions(samples).x - 1u);
    let below = i32(band);
    let early = mix(texel(below, floor(time)).r, texel(below + 1, floor(time)).r, fract(band));
    let late = mix(texel(below, floor(time) + 1.0).r, texel(below + 1, floor(time) + 1.0).r, fract(band));
    let level = mix(early, late, fract(time)) * view.gain;
    let body = view.outer * smoothstep(0.08, 0.62, level);
    return mix(body, view.inner, smoothstep(0.5, 1.0, level));
}
