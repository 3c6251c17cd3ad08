// A flat grid-stride loop over `out`: the stores are coalesced, and the loads are not.
__global__ void gather(const float* in, float* out, int rows, int cols) {
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < rows * cols; index += stride) {
    out[index] = in[(index % rows) * cols + index / rows];
  }
}

void transpose_naive(const float* in, float* out, int rows, int cols) {
  gather<<<24, 96>>>(in, out, rows, cols);
}
