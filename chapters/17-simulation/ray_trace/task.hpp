/// @file
/// Exercise ray_trace: draw spheres in sunlight, with their shadows.
#ifndef WORKBOOK_RAY_TRACE_TASK
#define WORKBOOK_RAY_TRACE_TASK

#include "../vec3.hpp"

/// Spheres may overlap, and hide each other.
struct Sphere {
  Vec3 centre;   ///< Each coordinate is from -100 to 100.
  float radius;  ///< From 0.1 to 100.
  Vec3 colour;   ///< Each part is from 0 to 1.
};

struct Scene {
  const Sphere* spheres;  ///< A device pointer, or null if there are none. They must not change.
  int count;              ///< From 0 to 1,024.
  Vec3 sun;               ///< The direction towards the sun, with a length of 1.
  Vec3 sky;               ///< The colour where a ray meets nothing.
};

/// A pixel's ray starts at `eye`, and has the direction `corner + col * right + row * down`.
struct Camera {
  Vec3 eye;  ///< It lies outside all spheres.
  Vec3 corner, right, down;
};

/// Gives each pixel the colour of the first thing that its ray meets.
///
/// If that is a point on a sphere, its colour is `(0.25 + 0.75 * sunlight) * sphere.colour`.
/// `sunlight` is `dot(normal, sun)`, where `normal` points outwards and has a length of 1. But it
/// is 0 if that is negative, or if a ray from the point towards the sun meets another sphere.
///
/// The function may return before its kernels end. A byte may be off by 1, and by more where floats
/// cannot place the point well. If rounding could decide what a ray meets, as on an outline or at
/// the edge of a shadow, either outcome passes.
///
/// @param picture a device pointer to `rows` rows of `cols` pixels. Each is three bytes, for red,
/// green and blue: 255 times that part of the colour, rounded. They hold garbage on entry
/// @param rows, cols from 1 to 8,192
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own draw the picture. On 270 x 480 pixels, at least 2,048 threads do the work.
void ray_trace(Scene scene, Camera camera, unsigned char* picture, int rows, int cols);

#endif
