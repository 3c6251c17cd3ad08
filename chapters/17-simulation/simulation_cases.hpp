// What the references of nbody_step and ray_trace share: vectors of doubles.
#pragma once

#include <cmath>

#include "vec3.hpp"

namespace simulation {

/// The largest relative error of one rounding to float.
constexpr double roundoff = 0x1p-24;

struct Vector {
  double x = 0, y = 0, z = 0;
};

inline Vector widened(Vec3 a) { return {a.x, a.y, a.z}; }
inline Vec3 narrowed(Vector a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(double s, Vector a) { return {s * a.x, s * a.y, s * a.z}; }
inline Vector magnitudes(Vector a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double norm(Vector a) { return std::sqrt(dot(a, a)); }
inline Vector unit(Vector a) { return 1 / norm(a) * a; }
inline Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace simulation
