/// @file
/// Arithmetic on Vec3, for kernels.
#pragma once

#include <cuda_runtime.h>

#include "vec3.hpp"

__device__ inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
__device__ inline Vec3 operator*(float s, Vec3 a) { return {s * a.x, s * a.y, s * a.z}; }

/// `dot(a, a)` is the square of the length of `a`.
__device__ inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// The same direction, with a length of 1.
__device__ inline Vec3 unit(Vec3 a) { return rsqrtf(dot(a, a)) * a; }
