/// @file
/// Exercise mix_clip: move managed memory before it is needed.
#pragma once

/// Mixes a clip of sound into a track, over and over: `track[i] += clip[i % clip_length]`.
///
/// Both pointers are to managed memory, from `cudaMallocManaged`, and are aligned to 256 bytes. The
/// host has just filled both, and reads `track` as soon as the function returns.
///
/// @param track `n` floats, which are changed in place
/// @param clip `clip_length` floats; they must not change
/// @param n from 1 to 2^28
/// @param clip_length from 1 to `n`
///
/// @par Budget
/// A kernel of your own computes `track`, and a long one is spread over at least 256 threads.
/// Nobody has to stop for pages: at least 90% of each buffer is prefetched to the device before the
/// kernel, and 90% of `track` to the host after it.
void mix_clip(float* track, const float* clip, int n, int clip_length);
