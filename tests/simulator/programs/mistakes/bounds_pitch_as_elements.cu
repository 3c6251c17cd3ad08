// expect: out-of-bounds
// A pitch in bytes is used as a count of floats.
__global__ void fill(float* image, size_t pitch) {
  image[threadIdx.y * pitch + threadIdx.x] = 1;  // <- here
}

int main() {
  float* image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, 8 * sizeof(float), 8);
  fill<<<1, dim3(8, 8)>>>(image, pitch);
  cudaFree(image);
}
