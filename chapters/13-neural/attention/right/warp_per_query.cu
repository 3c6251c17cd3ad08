// A warp has a query. Its lanes each score one key of a tile, and then each sum one column. The
// sums are rescaled once for each tile, and the exponentials are in base 2.
constexpr int side = 32;
constexpr int warps = 4;
constexpr float scale_to_base_2 = 0.17677670F * 1.44269504F;

__global__ void attend(const float* q, const float* k, const float* v, float* out, int queries,
                       int keys) {
  __shared__ float key_tile[side][side + 1];
  __shared__ float value_tile[side][side];
  const int lane = threadIdx.x;
  const int row = blockIdx.x * warps + threadIdx.y;
  const float query = row < queries ? q[row * side + lane] : 0;
  float highest = -INFINITY;
  float total = 0;
  float sum = 0;
  for (int first = 0; first < keys; first += side) {
    __syncthreads();
    for (int key = threadIdx.y; key < side; key += warps) {
      key_tile[key][lane] = first + key < keys ? k[(first + key) * side + lane] : 0;
      value_tile[key][lane] = first + key < keys ? v[(first + key) * side + lane] : 0;
    }
    __syncthreads();
    float score = 0;
    for (int col = 0; col < side; ++col)
      score += __shfl_sync(~0U, query, col) * key_tile[lane][col];
    score = first + lane < keys ? score * scale_to_base_2 : -INFINITY;
    float top = fmaxf(highest, score);
    for (int bit = 1; bit < side; bit *= 2) top = fmaxf(top, __shfl_xor_sync(~0U, top, bit));
    const float weight = exp2f(score - top);
    total *= exp2f(highest - top);
    sum *= exp2f(highest - top);
    highest = top;
    for (int key = 0; key < side; ++key) {
      const float share = __shfl_sync(~0U, weight, key);
      total += share;
      sum += share * value_tile[key][lane];
    }
  }
  if (row < queries) out[row * side + lane] = __fdividef(sum, total);
}

void attention(const float* q, const float* k, const float* v, float* out, int queries, int keys) {
  attend<<<(queries + warps - 1) / warps, dim3(side, warps)>>>(q, k, v, out, queries, keys);
}
