// Simulations with a thread for each body, particle, pixel or option.
// The launches cover the items exactly.
#include "buffers.cuh"

constexpr int threads = 128;
constexpr int all_bodies = 16384;
constexpr float softening = 1e-4f;  // Keeps a body's pull on itself finite.
constexpr int all_particles = 1 << 22;
constexpr float time_step = 0.01f;
constexpr int image_side = 2048;
constexpr int pixel_tile_side = 16;
constexpr int all_max_iterations = 512;
constexpr int options = 1 << 23;
constexpr float interest_rate = 0.02f;
constexpr float volatility = 0.3f;

struct Particle {
  float position[3];
  float velocity[3];
  float mass;
  float charge;
};

// A body is its position in x, y and z and its mass in w.
extern "C" __global__ void nbody_naive(const float4* bodies, float4* accelerations, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 self = bodies[index];
  float4 total = {};
  for (int source = 0; source < count; ++source) {
    const float4 other = bodies[source];
    const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    const float squared_distance = dx * dx + dy * dy + dz * dz + softening;
    const float pull = other.w / (squared_distance * sqrtf(squared_distance));
    total.x += pull * dx;
    total.y += pull * dy;
    total.z += pull * dz;
  }
  accelerations[index] = total;
}

// A block loads each body once, and rsqrtf replaces both the root and the division.
extern "C" __global__ void nbody_tiled(const float4* bodies, float4* accelerations, int count) {
  __shared__ float4 tile[threads];
  const int index = blockIdx.x * threads + threadIdx.x;
  const float4 self = bodies[index];
  float4 total = {};
  for (int start = 0; start < count; start += threads) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    // NOLINTNEXTLINE(modernize-loop-convert): this is the code that was timed.
    for (int source = 0; source < threads; ++source) {
      const float4 other = tile[source];
      const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      const float inverse_distance = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      const float pull = other.w * inverse_distance * inverse_distance * inverse_distance;
      total.x += pull * dx;
      total.y += pull * dy;
      total.z += pull * dz;
    }
    __syncthreads();
  }
  accelerations[index] = total;
}

// Neighboring lanes are a whole struct apart, so each access touches many sectors.
extern "C" __global__ void move_array_of_structs(Particle* particles) {
  Particle& particle = particles[blockIdx.x * blockDim.x + threadIdx.x];
  for (int axis = 0; axis < 3; ++axis) {
    particle.position[axis] += time_step * particle.velocity[axis];
  }
}

// Each axis is its own run of `count` floats, so the accesses coalesce.
extern "C" __global__ void move_struct_of_arrays(float* __restrict__ positions,
                                                 const float* __restrict__ velocities, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  for (int axis = 0; axis < 3; ++axis) {
    positions[axis * count + index] += time_step * velocities[axis * count + index];
  }
}

// A warp runs as long as its slowest pixel.
extern "C" __global__ void mandelbrot(int* iterations, int side, int max_iterations) {
  constexpr float left = -2.0f, top = -1.5f, extent = 3.0f, escape_radius_squared = 4.0f;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const float point_real = left + extent * col / side;
  const float point_imag = top + extent * row / side;
  float real = 0.0f, imag = 0.0f;
  int iteration = 0;
  while (iteration < max_iterations && real * real + imag * imag < escape_radius_squared) {
    const float next_real = real * real - imag * imag + point_real;
    imag = 2.0f * real * imag + point_imag;
    real = next_real;
    ++iteration;
  }
  iterations[row * side + col] = iteration;
}

extern "C" __global__ void black_scholes(const float* spots, const float* strikes,
                                         const float* years, float* calls, float* puts) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const float spot = spots[index], strike = strikes[index], time = years[index];
  const float spread = volatility * sqrtf(time);
  const float d1 = (logf(spot / strike) + interest_rate * time) / spread + 0.5f * spread;
  const float discounted_strike = strike * expf(-interest_rate * time);
  const float call = spot * normcdff(d1) - discounted_strike * normcdff(d1 - spread);
  calls[index] = call;
  puts[index] = call - spot + discounted_strike;  // Put-call parity saves a second evaluation.
}

int main() {
  Buffers buffers;
  const float4* bodies = buffers.filled<float4>(all_bodies, [](int body) {
    return make_float4(random_signed(4 * body), random_signed(4 * body + 1),
                       random_signed(4 * body + 2), random_unit(4 * body + 3));
  });
  Particle* particles = buffers.filled<Particle>(all_particles, [](int index) {
    const float value = random_signed(index);
    return Particle{{value, -value, 0.0f}, {1.0f, value, -value}, 1.0f, value};
  });
  float* positions = buffers.filled<float>(3 * all_particles, random_signed);
  const float* velocities = buffers.filled<float>(3 * all_particles, random_unit);
  const float* spots =
      buffers.filled<float>(options, [](int index) { return 50 + 50 * random_unit(3 * index); });
  const float* strikes = buffers.filled<float>(
      options, [](int index) { return 50 + 50 * random_unit(3 * index + 1); });
  const float* years = buffers.filled<float>(
      options, [](int index) { return 0.25f + 5 * random_unit(3 * index + 2); });
  float4* accelerations = buffers.output<float4>(all_bodies);
  int* iterations = buffers.output<int>(image_side * image_side);
  float* calls = buffers.output<float>(options);
  float* puts = buffers.output<float>(options);

  const dim3 tile(pixel_tile_side, pixel_tile_side);
  const dim3 tiles(image_side / pixel_tile_side, image_side / pixel_tile_side);
  nbody_naive<<<all_bodies / threads, threads>>>(bodies, accelerations, all_bodies);
  nbody_tiled<<<all_bodies / threads, threads>>>(bodies, accelerations, all_bodies);
  move_array_of_structs<<<all_particles / threads, threads>>>(particles);
  move_struct_of_arrays<<<all_particles / threads, threads>>>(positions, velocities, all_particles);
  mandelbrot<<<tiles, tile>>>(iterations, image_side, all_max_iterations);
  black_scholes<<<options / threads, threads>>>(spots, strikes, years, calls, puts);
}
