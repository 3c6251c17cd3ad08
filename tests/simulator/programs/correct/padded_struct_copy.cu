// A float4 copy carries along padding bytes that nothing ever wrote.
#include <cstdio>
#include <vector>

struct alignas(16) Particle {
  float x, y, z;
  char kind;  // followed by three bytes of padding
};
static_assert(sizeof(Particle) == sizeof(float4), "one particle per float4");

__global__ void create(Particle* p) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i].x = i;
  p[i].y = 2 * i;
  p[i].z = -i;
  p[i].kind = 'a' + i % 26;
}

__global__ void reverse(const float4* from, float4* to, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[n - 1 - i] = from[i];
}

int main() {
  const int n = 256;
  std::vector<Particle> out(n);

  Particle *d_from, *d_to;
  cudaMalloc(&d_from, n * sizeof(Particle));
  cudaMalloc(&d_to, n * sizeof(Particle));
  create<<<n / 64, 64>>>(d_from);
  reverse<<<n / 64, 64>>>((const float4*)d_from, (float4*)d_to, n);
  cudaMemcpy(out.data(), d_to, n * sizeof(Particle), cudaMemcpyDeviceToHost);
  cudaFree(d_from);
  cudaFree(d_to);

  bool ok = true;
  for (int i = 0; i < n; i++) {
    const Particle& p = out[n - 1 - i];
    ok &= p.x == i && p.y == 2 * i && p.z == -i && p.kind == 'a' + i % 26;
  }
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
