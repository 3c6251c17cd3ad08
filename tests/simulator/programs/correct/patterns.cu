// The parallel patterns of a first course, each against a loop on the host.
// also: --optimized
#include "expect.cuh"

constexpr int threads = 128;

__global__ void histogram(const int* in, int n, int* bins) {
  __shared__ int counts[10];
  if (threadIdx.x < 10) counts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&counts[in[i] / 100], 1);
  __syncthreads();
  if (threadIdx.x < 10) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

__global__ void scan_tree(const int* in, int* out) {
  __shared__ int sums[2 * threads];
  const int t = threadIdx.x;
  sums[t] = in[t];
  sums[t + threads] = in[t + threads];
  for (int step = 1; step <= threads; step *= 2) {
    __syncthreads();
    const int i = 2 * step * (t + 1) - 1;
    if (i < 2 * threads) sums[i] += sums[i - step];
  }
  for (int step = threads / 2; step > 0; step /= 2) {
    __syncthreads();
    const int i = 2 * step * (t + 1) - 1;
    if (i + step < 2 * threads) sums[i + step] += sums[i];
  }
  __syncthreads();
  out[t] = sums[t];
  out[t + threads] = sums[t + threads];
}

__global__ void bitonic_sort(const int* in, int* out) {
  __shared__ int keys[threads];
  const unsigned t = threadIdx.x;
  keys[t] = in[t];
  for (unsigned size = 2; size <= threads; size *= 2) {
    for (unsigned step = size / 2; step > 0; step /= 2) {
      __syncthreads();
      const unsigned other = t ^ step;
      if (other > t && (keys[t] > keys[other]) == ((t & size) == 0)) {
        const int key = keys[t];
        keys[t] = keys[other];
        keys[other] = key;
      }
    }
  }
  __syncthreads();
  out[t] = keys[t];
}

__global__ void sum_with_syncwarp(const int* in, int* out) {
  __shared__ int sums[64];
  const int t = threadIdx.x;
  sums[t] = in[t];
  __syncthreads();
  if (t >= 32) return;
  int sum = sums[t];
  for (int step = 32; step > 0; step /= 2) {
    sum += sums[t + step];
    __syncwarp();
    sums[t] = sum;
    __syncwarp();
  }
  if (t == 0) *out = sum;
}

// The mask is voted before the branch. Lanes past the end supply values that are never added.
__global__ void sum_part_of_warp(const int* in, int n, int* out) {
  const int t = threadIdx.x;
  const unsigned mask = __ballot_sync(~0U, t < n);
  if (t >= n) return;
  int sum = in[t];
  for (int step = 16; step > 0; step /= 2) {
    const int other = __shfl_down_sync(mask, sum, step);
    if (t + step < n) sum += other;
  }
  if (t == 0) *out = sum;
}

void sums_and_sorts() {
  Array<int> in(1000, scattered), bins(10, zero), scan(2 * threads), sorted(threads), sums(2);
  histogram<<<3, threads>>>(in, 1000, bins);
  scan_tree<<<1, threads>>>(in, scan);
  bitonic_sort<<<1, threads>>>(in, sorted);
  sum_with_syncwarp<<<1, 64>>>(in, sums);
  sum_part_of_warp<<<1, 32>>>(in, 21, sums + 1);
  wait_for_kernels();
  for (int i = 0; i < 1000; i++) bins[in[i] / 100]--;
  for (int bin = 0; bin < 10; bin++) EXPECT(bins[bin] == 0);
  for (int i = 0, sum = 0; i < 2 * threads; i++) EXPECT(scan[i] == (sum += in[i]));
  for (int i = 1; i < threads; i++) EXPECT(sorted[i - 1] <= sorted[i]);
  EXPECT(sums[0] == scan[63] && sums[1] == scan[20]);
}

// The corners of the tile stay unset, and so do the registers of threads outside the image.
__global__ void stencil(const int* in, int* out, int side) {
  __shared__ int tile[10][10];
  const int x = threadIdx.x, y = threadIdx.y;
  const int col = blockIdx.x * 8 + x - 1, row = blockIdx.y * 8 + y - 1;
  const bool inside = row >= 0 && row < side && col >= 0 && col < side;
  if (inside) tile[y][x] = in[row * side + col];
  __syncthreads();
  if (!inside || x == 0 || x == 9 || y == 0 || y == 9) return;
  const int left = tile[y][x - 1], above = tile[y - 1][x];
  out[row * side + col] = tile[y][x] + (col > 0 ? left : 0) + (row > 0 ? above : 0);
}

void stencils() {
  constexpr int side = 13;
  Array<int> in(side * side, scattered), out(side * side);
  stencil<<<dim3(2, 2), dim3(10, 10)>>>(in, out, side);
  wait_for_kernels();
  for (int i = 0; i < side * side; i++) {
    EXPECT(out[i] == in[i] + (i % side ? in[i - 1] : 0) + (i >= side ? in[i - side] : 0));
  }
}

// Threads that reach a vertex together store the same values.
__global__ void visit(const int* levels, int* next_levels, int n, int level, bool* changed) {
  const int vertex = global_index();
  if (vertex >= n || levels[vertex] != level) return;
  for (int step = 1; step <= 3; step++) {
    const int next = (vertex + step) % n;
    if (levels[next] == -1) {
      next_levels[next] = level + 1;
      *changed = true;
    }
  }
}

void breadth_first_search() {
  constexpr int n = 70;
  Array<int> levels(n), next_levels(n, [](int i) { return i == 0 ? 0 : -1; });
  Array<bool> changed(1, [](int) { return true; });
  for (int level = 0; changed[0]; level++) {
    changed[0] = false;
    CUDA(cudaMemcpy(levels, next_levels, n * sizeof(int), cudaMemcpyDefault));
    visit<<<3, 32>>>(levels, next_levels, n, level, changed);
    wait_for_kernels();
  }
  for (int i = 0; i < n; i++) EXPECT(levels[i] == (i + 2) / 3);
}

// The fourth member of a position is never set, but is copied along.
__global__ void attract(const float4* bodies, float* pulls) {
  __shared__ float4 tile[32];
  const float4 own = bodies[global_index()];
  float pull = 0;
  for (int first = 0; first < 64; first += 32) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (const float4& other : tile) {
      const float dx = other.x - own.x, dy = other.y - own.y;
      pull += dx * rsqrtf(dx * dx + dy * dy + 1);
    }
    __syncthreads();
  }
  pulls[global_index()] = pull;
}

void bodies() {
  Array<float4> positions(64);
  Array<float> pulls(64);
  for (int i = 0; i < 64; i++) positions[i].x = positions[i].y = i;
  attract<<<2, 32>>>(positions, pulls);
  wait_for_kernels();
  EXPECT(pulls[0] > 40 && fabsf(pulls[0] + pulls[63]) < 1e-3F);
}

int main() {
  sums_and_sorts();
  stencils();
  breadth_first_search();
  bodies();
  return verdict();
}
