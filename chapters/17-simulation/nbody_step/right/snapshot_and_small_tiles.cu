// One kernel moves the bodies, and reads a copy of the old ones. Its last tile is cut short.
#include "../task.hpp"

constexpr int tile_size = 64;

__global__ void step(const float4* old, Body* bodies, Vec3* velocities, int n, float dt,
                     float soft) {
  __shared__ float4 tile[tile_size];
  const int i = blockIdx.x * tile_size + threadIdx.x;
  const float4 own = old[min(i, n - 1)];
  Vec3 v = i < n ? velocities[i] : Vec3{};
  for (int first = 0; first < n; first += tile_size) {
    const int count = min(tile_size, n - first);
    __syncthreads();
    if (threadIdx.x < count) tile[threadIdx.x] = old[first + threadIdx.x];
    __syncthreads();
    for (int j = count - 1; j >= 0; --j) {
      if (first + j == i) continue;
      const float dx = tile[j].x - own.x, dy = tile[j].y - own.y, dz = tile[j].z - own.z;
      const float square = soft * soft + dx * dx + dy * dy + dz * dz;
      const float kick = dt * tile[j].w / sqrtf(square * square * square);
      v.x += kick * dx;
      v.y += kick * dy;
      v.z += kick * dz;
    }
  }
  if (i >= n) return;
  velocities[i] = v;
  bodies[i] = {{own.x + dt * v.x, own.y + dt * v.y, own.z + dt * v.z}, own.w};
}

void nbody_step(Body* bodies, Vec3* velocities, int n, float time_step, float softening) {
  float4* old = nullptr;
  cudaMalloc(&old, n * sizeof(Body));
  cudaMemcpy(old, bodies, n * sizeof(Body), cudaMemcpyDeviceToDevice);
  step<<<(n + tile_size - 1) / tile_size, tile_size>>>(old, bodies, velocities, n, time_step,
                                                       softening);
  cudaFree(old);
}
