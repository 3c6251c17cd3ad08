// One step of n bodies under gravity. A block's threads share tiles of the bodies that pull.
// Task: chapters/17-simulation/nbody_step/task.hpp
#include "../../chapters/17-simulation/nbody_step/task.hpp"
#include "../../chapters/17-simulation/vec3_math.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

// The acceleration that `other` gives a body at `position`.
__device__ Vec3 pull(Body other, Vec3 position, float softening) {
  // TODO: use the formula of the task.
  return {};
}

__global__ void accelerate(const Body* bodies, Vec3* velocities, int n, float time_step,
                           float softening) {
  // TODO: add up the pulls on the thread's body, a tile of bodies at a time.
  // TODO: update its velocity.
}

void nbody_step(Body* bodies, Vec3* velocities, int n, float time_step, float softening) {
  // TODO: update the velocities, and move the bodies. When may the first one move?
}
