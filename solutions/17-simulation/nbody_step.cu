// One step of n bodies under gravity. A block's threads share tiles of the bodies that pull.
#include "../../chapters/17-simulation/nbody_step/task.hpp"
#include "../../chapters/17-simulation/vec3_math.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

// A body's pull on itself is zero, since the offset is, so it needs no special case.
__device__ Vec3 pull(Body other, Vec3 position, float softening) {
  const Vec3 offset = other.position - position;
  const float closeness = rsqrtf(dot(offset, offset) + softening * softening);
  return other.mass * closeness * closeness * closeness * offset;
}

__global__ void accelerate(const Body* bodies, Vec3* velocities, int n, float time_step,
                           float softening) {
  __shared__ Body tile[block_size];
  const int index = blockIdx.x * block_size + threadIdx.x;
  // A thread with no body of its own must still help to load the tiles.
  const Vec3 position = index < n ? bodies[index].position : Vec3{};

  Vec3 acceleration = {};
  for (int first = 0; first < n; first += block_size) {
    const int other = first + threadIdx.x;
    tile[threadIdx.x] = other < n ? bodies[other] : Body{};  // No mass, so no pull.
    __syncthreads();
    for (const Body& body : tile) acceleration = acceleration + pull(body, position, softening);
    __syncthreads();  // All have read, so the next tile may be loaded.
  }
  if (index < n) velocities[index] = velocities[index] + time_step * acceleration;
}

__global__ void advance(Body* bodies, const Vec3* velocities, int n, float time_step) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  if (index >= n) return;
  bodies[index].position = bodies[index].position + time_step * velocities[index];
}

void nbody_step(Body* bodies, Vec3* velocities, int n, float time_step, float softening) {
  const int blocks = (n + block_size - 1) / block_size;
  accelerate<<<blocks, block_size>>>(bodies, velocities, n, time_step, softening);
  CUDA_CHECK(cudaGetLastError());
  // No body may move until every block has read it, which takes a second launch.
  advance<<<blocks, block_size>>>(bodies, velocities, n, time_step);
  CUDA_CHECK(cudaGetLastError());
}
