// Mixes a clip into a track in managed memory. The pages are sent ahead, so that neither the kernel
// nor the caller has to stop for them.
// Task: chapters/15-hardware/mix_clip/task.hpp
#include "../../chapters/15-hardware/prefetch.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void mix(float* track, const float* clip, int n, int clip_length) {
  // TODO: add the right sample of the clip to this thread's sample of the track.
}

void mix_clip(float* track, const float* clip, int n, int clip_length) {
  // TODO: send the device what the kernel will touch, and launch it on these very pointers.
  // TODO: send the host what the caller will read, and make it safe to read.
}
