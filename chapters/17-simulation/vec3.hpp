/// @file
/// The one type that nbody_step and ray_trace share. Its arithmetic is in vec3_math.hpp.
#pragma once

/// A point, a direction, or a colour as red, green and blue.
struct Vec3 {
  float x, y, z;
};
