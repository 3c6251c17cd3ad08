/// @file
/// The one type that nbody_step and ray_trace share. Its arithmetic is in vec3_math.hpp.
#ifndef WORKBOOK_VEC3
#define WORKBOOK_VEC3

/// A point, a direction, or a colour as red, green and blue.
struct Vec3 {
  float x, y, z;
};

#endif
