// expect: bad-copy
// The host's rows are given the device's pitch.
int main() {
  float host[8][8] = {}, *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, sizeof host[0], 8);
  cudaMemcpy2D(image, pitch, host, 8, sizeof host[0], 8, cudaMemcpyHostToDevice);  // <- here
  cudaFree(image);
}
