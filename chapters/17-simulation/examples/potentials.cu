// How deep each body lies in the gravity of all: the sum of mass / distance, in three ways.
//   ./workbook run chapters/17-simulation/examples/potentials.cu --optimized -- BODIES
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../cuda_check.hpp"
#include "../../stopwatch.hpp"
#include "../nbody_step/task.hpp"
#include "../vec3_math.hpp"

constexpr int block_size = 256;
constexpr float softening = 0.1F;

__device__ float softened_square(Vec3 offset) {
  return dot(offset, offset) + softening * softening;
}

// In this program, n is a multiple of the block size.
__global__ void with_division(const Body* bodies, float* depths, int n) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  const Vec3 position = bodies[index].position;
  float depth = 0;
  for (int other = 0; other < n; ++other) {
    const Body body = bodies[other];
    depth += body.mass / sqrtf(softened_square(body.position - position));
  }
  depths[index] = depth;
}

__global__ void with_rsqrtf(const Body* bodies, float* depths, int n) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  const Vec3 position = bodies[index].position;
  float depth = 0;
  for (int other = 0; other < n; ++other) {
    const Body body = bodies[other];
    depth += body.mass * rsqrtf(softened_square(body.position - position));
  }
  depths[index] = depth;
}

__global__ void with_tiles(const Body* bodies, float* depths, int n) {
  __shared__ Body tile[block_size];
  const int index = blockIdx.x * block_size + threadIdx.x;
  const Vec3 position = bodies[index].position;
  float depth = 0;
  for (int first = 0; first < n; first += block_size) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (const Body& body : tile) {
      depth += body.mass * rsqrtf(softened_square(body.position - position));
    }
    __syncthreads();
  }
  depths[index] = depth;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 512;
  if (n <= 0 || n % block_size != 0) {
    std::fprintf(stderr, "Give a number of bodies that is a multiple of %d.\n", block_size);
    return EXIT_FAILURE;
  }
  // Equal bodies on a ring all lie equally deep, so one sum on the host checks them all.
  std::vector<Body> ring(n);
  double wanted = 0;
  for (int index = 0; index < n; ++index) {
    const auto angle = static_cast<float>(2 * M_PI * index / n);
    ring[index] = {{std::cos(angle), std::sin(angle), 0}, 1};
    wanted += 1 / std::hypot(2 * std::sin(angle / 2), softening);
  }

  Body* bodies = nullptr;
  float* depths = nullptr;
  CUDA_CHECK(cudaMalloc(&bodies, n * sizeof(Body)));
  CUDA_CHECK(cudaMalloc(&depths, n * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(bodies, ring.data(), n * sizeof(Body), cudaMemcpyHostToDevice));

  int wrong = 0;
  const auto try_kernel = [&](const char* name, auto kernel) {
    CUDA_CHECK(cudaMemset(depths, 0, n * sizeof(float)));
    std::printf("%-14s %.3f ms\n", name, milliseconds_of([&] {
                  kernel<<<n / block_size, block_size>>>(bodies, depths, n);
                }));
    std::vector<float> found(n);
    CUDA_CHECK(cudaMemcpy(found.data(), depths, n * sizeof(float), cudaMemcpyDeviceToHost));
    for (const float depth : found) wrong += std::abs(depth / wanted - 1) < 0.01 ? 0 : 1;
  };
  try_kernel("with_division", with_division);
  try_kernel("with_rsqrtf", with_rsqrtf);
  try_kernel("with_tiles", with_tiles);
  CUDA_CHECK(cudaFree(bodies));
  CUDA_CHECK(cudaFree(depths));
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
