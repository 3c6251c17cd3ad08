// expect: host-pointer
// An object built on the host has the host's table of virtual functions.
struct Shape {
  __host__ __device__ virtual int sides() const { return 4; }
};

__global__ void ask(const Shape* shape, int* out) {
  *out = shape->sides();  // <- here
}

int main() {
  Shape host, *shape;
  int* out;
  cudaMalloc(&shape, sizeof host);
  cudaMalloc(&out, 4);
  cudaMemcpy(shape, &host, sizeof host, cudaMemcpyHostToDevice);
  ask<<<1, 1>>>(shape, out);
  cudaFree(shape);
  cudaFree(out);
}
