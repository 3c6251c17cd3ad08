/// @file
/// Exercise nbody_step: let every body pull on every other, and move them all.
#pragma once

#include "../vec3.hpp"

/// Sixteen bytes, aligned so that one instruction can load them.
struct alignas(16) Body {
  Vec3 position;
  float mass;
};

/// Advances all bodies by one step of time, in place.
///
/// With `offset = other.position - body.position`, a body's acceleration is the sum, over all
/// other bodies, of `other.mass * offset / (dot(offset, offset) + softening * softening)^1.5`.
/// All accelerations are those of the positions on entry. Then
///
/// 1. `velocity` grows by `time_step * acceleration`, and
/// 2. `position` grows by `time_step * velocity`, with the new velocity.
///
/// Both pointers are device pointers. The function may return before its kernels end. The tolerance
/// allows for floats, `rsqrtf`, and any order of summation.
///
/// @param bodies `n` bodies, with coordinates from -100 to 100 and masses from 0 to 1,000. Several
/// may lie at one point. The masses must not change
/// @param velocities one for each body
/// @param n from 1 to 65,536
/// @param time_step,softening from 0.00001 to 1
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes.
///
/// @par Budget
/// Kernels of your own do the work. On 700 bodies they use at least 128 threads, and load at most
/// 0.45 bytes from global memory for each of the `n * n` pairs. A load of one address by a whole
/// warp counts once. Blocks of 64 threads or more that share tiles of bodies meet this.
void nbody_step(Body* bodies, Vec3* velocities, int n, float time_step, float softening);
