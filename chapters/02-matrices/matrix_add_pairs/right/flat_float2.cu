// The matrix is one long vector, taken as adjacent pairs. The first thread also takes an odd end.
__global__ void add(const float* a, const float* b, float* c, int count) {
  const int pair = blockIdx.x * blockDim.x + threadIdx.x;
  if (pair < count / 2) {
    const float2 left = reinterpret_cast<const float2*>(a)[pair];
    const float2 right = reinterpret_cast<const float2*>(b)[pair];
    reinterpret_cast<float2*>(c)[pair] = make_float2(left.x + right.x, left.y + right.y);
  }
  if (pair == 0 && count % 2 == 1) c[count - 1] = a[count - 1] + b[count - 1];
}

void matrix_add_pairs(const float* a, const float* b, float* c, int rows, int cols) {
  const int count = rows * cols;
  add<<<count / 256 + 1, 128>>>(a, b, c, count);
}
