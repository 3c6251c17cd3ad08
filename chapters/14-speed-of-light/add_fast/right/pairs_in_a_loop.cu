// A fixed grid strides over pairs of floats, which are the narrowest that meet the budget.
__global__ void add_pairs(const float* a, const float* b, float* c, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int pair = first; pair < n / 2; pair += gridDim.x * blockDim.x) {
    const float2 left = reinterpret_cast<const float2*>(a)[pair];
    const float2 right = reinterpret_cast<const float2*>(b)[pair];
    reinterpret_cast<float2*>(c)[pair] = make_float2(left.x + right.x, left.y + right.y);
  }
  if (first == 0 && n % 2 == 1) c[n - 1] = a[n - 1] + b[n - 1];
}

void add_fast(const float* a, const float* b, float* c, int n) {
  add_pairs<<<64, 128>>>(a, b, c, n);
}
