// A block takes a row. Threads read in order, and count their place in the output downwards.
__global__ void scatter(const float* picture, float* mirrored, int cols) {
  const float* from = picture + blockIdx.x * cols;
  float* last = mirrored + blockIdx.x * cols + (cols - 1);
  for (int col = threadIdx.x; col < cols; col += blockDim.x) *(last - col) = from[col];
}

void fix_overrun(const float* picture, float* mirrored, int rows, int cols) {
  scatter<<<rows, 64>>>(picture, mirrored, cols);
}
