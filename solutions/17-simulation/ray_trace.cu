// Draws spheres in sunlight. Each thread follows one pixel's ray, and then one towards the sun.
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
  const Vec3 to_centre = sphere.centre - ray.origin;
  const float along = dot(to_centre, ray.direction);
  const float miss_squared = dot(to_centre, to_centre) - along * along;
  const float half_chord_squared = sphere.radius * sphere.radius - miss_squared;
  if (half_chord_squared < 0) return INFINITY;
  const float distance = along - sqrtf(half_chord_squared);
  return distance > 0 ? distance : INFINITY;
}

__device__ Hit first_hit(const Scene& scene, Ray ray) {
  Hit first;
  for (int sphere = 0; sphere < scene.count; ++sphere) {
    const float distance = distance_to(scene.spheres[sphere], ray);
    if (distance < first.distance) first = {sphere, distance};
  }
  return first;
}

__device__ Vec3 colour_along(const Scene& scene, Ray ray) {
  const Hit hit = first_hit(scene, ray);
  if (hit.sphere == no_sphere) return scene.sky;
  const Sphere sphere = scene.spheres[hit.sphere];
  const Vec3 point = ray.origin + hit.distance * ray.direction;
  const float facing = dot(unit(point - sphere.centre), scene.sun);
  // On the sunny side the ray leaves its own sphere, and only entering one counts.
  const bool is_lit = facing > 0 && first_hit(scene, {point, scene.sun}).sphere == no_sphere;
  const float sunlight = is_lit ? facing : 0;
  return (ambient + (1 - ambient) * sunlight) * sphere.colour;
}

__device__ unsigned char byte_of(float part) {
  return static_cast<unsigned char>(rintf(255 * part));
}

__global__ void draw(Scene scene, Camera camera, unsigned char* picture, int rows, int cols) {
  const int col = blockIdx.x * block_side + threadIdx.x;
  const int row = blockIdx.y * block_side + threadIdx.y;
  if (row >= rows || col >= cols) return;

  const Vec3 direction = unit(camera.corner + col * camera.right + row * camera.down);
  const Vec3 colour = colour_along(scene, {camera.eye, direction});
  unsigned char* pixel = picture + (row * cols + col) * bytes_per_pixel;
  pixel[0] = byte_of(colour.x);
  pixel[1] = byte_of(colour.y);
  pixel[2] = byte_of(colour.z);
}

void ray_trace(Scene scene, Camera camera, unsigned char* picture, int rows, int cols) {
  const dim3 block(block_side, block_side);
  const dim3 grid((cols + block_side - 1) / block_side, (rows + block_side - 1) / block_side);
  draw<<<grid, block>>>(scene, camera, picture, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
