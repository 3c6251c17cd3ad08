// Draws spheres in sunlight. Each thread follows one pixel's ray, and then one towards the sun.
// Task: chapters/17-simulation/ray_trace/task.hpp
#include "../../chapters/17-simulation/ray_trace/task.hpp"
#include "../../chapters/17-simulation/vec3_math.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_side = 16;
constexpr int bytes_per_pixel = 3;
constexpr float ambient = 0.25F;
constexpr int no_sphere = -1;

// The direction has a length of 1.
struct Ray {
  Vec3 origin;
  Vec3 direction;
};

struct Hit {
  int sphere = no_sphere;
  float distance = INFINITY;
};

// How far the ray goes before it enters the sphere; INFINITY if it never does.
__device__ float distance_to(const Sphere& sphere, Ray ray) {
  // TODO: use the two right triangles of the lesson.
  return INFINITY;
}

__device__ Hit first_hit(const Scene& scene, Ray ray) {
  // TODO: try every sphere, and keep the nearest.
  return {};
}

__device__ Vec3 colour_along(const Scene& scene, Ray ray) {
  // TODO: find the point that the ray meets, and how much sunlight falls on it.
  return scene.sky;
}

__global__ void draw(Scene scene, Camera camera, unsigned char* picture, int rows, int cols) {
  // TODO: make the ray of the thread's pixel, and store its colour as three bytes.
}

void ray_trace(Scene scene, Camera camera, unsigned char* picture, int rows, int cols) {
  // TODO: launch a thread for each pixel, and check the launch.
}
