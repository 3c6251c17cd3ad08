// No sum of light at all: the mean starts as the first frame, and moves towards each later one.
__global__ void blend(const float* burst, const float* weights, float* blended, int frames,
                      int pixels) {
  const int stride = gridDim.x * blockDim.x;
  for (int pixel = blockIdx.x * blockDim.x + threadIdx.x; pixel < pixels; pixel += stride) {
    float mean = burst[pixel];
    float seen = weights[0];
    for (int frame = 1; frame < frames; ++frame) {
      seen += weights[frame];
      mean += __fdividef(weights[frame], seen) * (burst[frame * pixels + pixel] - mean);
    }
    blended[pixel] = mean;
  }
}

void fix_accumulator(const float* burst, const float* weights, float* blended, int frames,
                     int pixels) {
  blend<<<16, 128>>>(burst, weights, blended, frames, pixels);
}
