// Draws a token from each row of logits. Each warp of a block sums the weights of one stretch of
// the row, and only the stretch in which the draw falls is scanned.
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int warps_per_block =
    32;  // As many as a warp has lanes, so one warp can scan their sums.
constexpr int cols_per_step = warp_size * pack_size;

// The columns from `begin` up to `end`.
struct Stretch {
  int begin;
  int end;
};

struct Weigher {
  float max_logit;
  float coldness;  // 1 / temperature
  float min_p;

  // The likeliest token weighs 1, and one that is dropped 0.
  __device__ float operator()(float logit) const {
    const float weight = __expf((logit - max_logit) * coldness);
    return weight >= min_p ? weight : 0;
  }

  __device__ float operator()(Pack logits) const {
    float sum = 0;
    for (const float logit : logits.cells) sum += (*this)(logit);
    return sum;
  }
};

// The sum over all earlier lanes, which is exactly 0 if all their values are.
__device__ float sum_of_earlier_lanes(float value) {
  const int lane = threadIdx.x;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const float earlier = __shfl_up_sync(all_lanes, value, distance);
    if (lane >= distance) value += earlier;
  }
  const float through_previous = __shfl_up_sync(all_lanes, value, 1);
  return lane > 0 ? through_previous : 0;
}

__device__ float max_of(const half* logits, Stretch stretch) {
  float highest = -INFINITY;
  for (int col = stretch.begin + threadIdx.x * pack_size; col < stretch.end; col += cols_per_step) {
    const Pack pack = pack_at(&logits[col]);
    for (const float logit : pack.cells) highest = fmaxf(highest, logit);
  }
  return max_of_lanes(highest);
}

__device__ float weight_of(const half* logits, Stretch stretch, Weigher weigh) {
  float sum = 0;
  for (int col = stretch.begin + threadIdx.x * pack_size; col < stretch.end; col += cols_per_step) {
    sum += weigh(pack_at(&logits[col]));
  }
  return sum_of_lanes(sum);
}

// The last token that has weight, and no more than `target` before it in the stretch. There always
// is one, however the sums are rounded, since the first token with weight has 0 before it.
__device__ int find_token(const half* logits, Stretch stretch, Weigher weigh, float target) {
  int found = 0;
  float before_step = 0;
  for (int first = stretch.begin; first < stretch.end; first += cols_per_step) {
    const int col = first + threadIdx.x * pack_size;
    const bool has_pack = col < stretch.end;
    const Pack pack = has_pack ? pack_at(&logits[col]) : Pack{};
    const float pack_weight = has_pack ? weigh(pack) : 0;
    float before = before_step + sum_of_earlier_lanes(pack_weight);
    for (int cell = 0; cell < pack_size; ++cell) {
      const float weight = weigh(pack.cells[cell]);
      if (has_pack && weight > 0 && before <= target) found = col + cell;
      before += weight;
    }
    before_step += sum_of_lanes(pack_weight);
  }
  return __reduce_max_sync(all_lanes, found);
}

__global__ void __launch_bounds__(warps_per_block* warp_size)
    sample_rows(const half* logits, const float* draws, int* tokens, int cols, float temperature,
                float min_p) {
  __shared__ float maxima[warps_per_block];
  __shared__ float weights[warps_per_block];
  const int row = blockIdx.x;
  const int lane = threadIdx.x;
  const int warp = threadIdx.y;
  const half* row_logits = &logits[row * cols];
  const int steps = (cols - 1) / (warps_per_block * cols_per_step) + 1;
  const int length = steps * cols_per_step;
  const Stretch stretch = {warp * length, min((warp + 1) * length, cols)};

  const float own_max = max_of(row_logits, stretch);
  if (lane == 0) maxima[warp] = own_max;
  __syncthreads();
  const Weigher weigh = {max_of_lanes(maxima[lane]), 1 / temperature, min_p};

  const float own_weight = weight_of(row_logits, stretch, weigh);
  if (lane == 0) weights[warp] = own_weight;
  __syncthreads();

  // Every warp picks the same stretch, by the rule that find_token uses for tokens.
  const float target = draws[row] * sum_of_lanes(weights[lane]);
  const float before = sum_of_earlier_lanes(weights[lane]);
  const int chosen = __reduce_max_sync(all_lanes, weights[lane] > 0 && before <= target ? lane : 0);
  if (warp != chosen) return;
  const float target_within = target - __shfl_sync(all_lanes, before, chosen);
  const int token = find_token(row_logits, stretch, weigh, target_within);
  if (lane == 0) tokens[row] = token;
}

void sample_tokens(const half* logits, const float* draws, int* tokens, int rows, int cols,
                   float temperature, float min_p) {
  const dim3 block(warp_size, warps_per_block);
  sample_rows<<<rows, block>>>(logits, draws, tokens, cols, temperature, min_p);
  CUDA_CHECK(cudaGetLastError());
}
