// A pitched copy puts a into c. A flat grid then adds b, with pitches turned into element counts.
__global__ void accumulate(float* sums, size_t sums_stride, const float* terms, size_t terms_stride,
                           int count, int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const int row = index / cols;
  const int col = index % cols;
  sums[row * sums_stride + col] += terms[row * terms_stride + col];
}

void matrix_add_pitched(const float* a, size_t a_pitch, const float* b, size_t b_pitch, float* c,
                        size_t c_pitch, int rows, int cols) {
  cudaMemcpy2D(c, c_pitch, a, a_pitch, cols * sizeof(float), rows, cudaMemcpyDeviceToDevice);
  const int count = rows * cols;
  accumulate<<<(count + 127) / 128, 128>>>(c, c_pitch / sizeof(float), b, b_pitch / sizeof(float),
                                           count, cols);
}
