// A block stages a brick of cells with its halo, and each thread adds up six differences.
#include "../task.hpp"

constexpr int wide = 32, high = 4, deep = 4;

__global__ void bricks(const float* in, float* out, Box box, float rate) {
  __shared__ float brick[deep + 2][high + 2][wide + 2];
  const int x0 = blockIdx.x * wide, y0 = blockIdx.y * high, z0 = blockIdx.z * deep;
  for (int k = threadIdx.z; k < deep + 2; k += deep) {
    const int z = max(0, min(z0 + k - 1, box.planes - 1));
    for (int j = threadIdx.y; j < high + 2; j += high) {
      const float* line = in + (z * box.rows + max(0, min(y0 + j - 1, box.rows - 1))) * box.cols;
      for (int i = threadIdx.x; i < wide + 2; i += wide) {
        brick[k][j][i] = line[max(0, min(x0 + i - 1, box.cols - 1))];
      }
    }
  }
  __syncthreads();

  const int x = x0 + threadIdx.x, y = y0 + threadIdx.y, z = z0 + threadIdx.z;
  if (x >= box.cols || y >= box.rows || z >= box.planes) return;
  const int i = threadIdx.x + 1, j = threadIdx.y + 1, k = threadIdx.z + 1;
  const float own = brick[k][j][i];
  float heat = own;
  for (int step = -1; step <= 1; step += 2) {
    heat += rate * (brick[k][j][i + step] - own);
    heat += rate * (brick[k][j + step][i] - own);
    heat += rate * (brick[k + step][j][i] - own);
  }
  out[(z * box.rows + y) * box.cols + x] = heat;
}

void heat_3d(const float* in, float* out, Box box, float rate) {
  const dim3 grid((box.cols - 1) / wide + 1, (box.rows - 1) / high + 1,
                  (box.planes - 1) / deep + 1);
  bricks<<<grid, dim3(wide, high, deep)>>>(in, out, box, rate);
}
