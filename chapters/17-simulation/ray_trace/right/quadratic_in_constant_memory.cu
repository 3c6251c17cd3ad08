// Solves the school quadratic for rays of any length, and takes either root. The spheres are in
// constant memory, and a shadow's ray starts just off the surface.
#include "../../vec3_math.hpp"
#include "../task.hpp"

__constant__ Sphere balls[1024];

// Returns the nearest ball but `skipped`, or -1, and sets `t` in lengths of `d`.
__device__ int nearest(int count, int skipped, Vec3 o, Vec3 d, float& t) {
  int found = -1;
  for (int i = count - 1; i >= 0; --i) {
    const Vec3 oc = o - balls[i].centre;
    const float a = dot(d, d), b = 2 * dot(oc, d);
    const float c = dot(oc, oc) - balls[i].radius * balls[i].radius;
    const float discriminant = b * b - 4 * a * c;
    if (i == skipped || discriminant <= 0) continue;
    float root = (-b - sqrtf(discriminant)) / (2 * a);
    if (root <= 0) root = (-b + sqrtf(discriminant)) / (2 * a);
    if (root <= 0 || (found >= 0 && root >= t)) continue;
    found = i;
    t = root;
  }
  return found;
}

__global__ void render(Scene scene, Camera camera, uchar3* picture, int pixels, int cols) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= pixels) return;
  const int row = pixel / cols, col = pixel % cols;
  const Vec3 d = row * camera.down + col * camera.right + camera.corner;
  Vec3 colour = scene.sky;
  float t = 0;
  if (const int i = nearest(scene.count, -1, camera.eye, d, t); i >= 0) {
    const Vec3 point = camera.eye + t * d;
    const Vec3 normal = 1 / balls[i].radius * (point - balls[i].centre);
    const bool dark = nearest(scene.count, i, point + 0.001F * normal, scene.sun, t) >= 0;
    colour = (dark ? 0.25F : 0.25F + 0.75F * __saturatef(dot(normal, scene.sun))) * balls[i].colour;
  }
  picture[pixel] = make_uchar3(rintf(255 * colour.x), rintf(255 * colour.y), rintf(255 * colour.z));
}

void ray_trace(Scene scene, Camera camera, unsigned char* picture, int rows, int cols) {
  if (scene.count > 0) {
    cudaMemcpyToSymbol(balls, scene.spheres, scene.count * sizeof(Sphere), 0,
                       cudaMemcpyDeviceToDevice);
  }
  render<<<(rows * cols + 127) / 128, 128>>>(scene, camera, reinterpret_cast<uchar3*>(picture),
                                             rows * cols, cols);
}
