// What the runtime answers to doubtful calls. api_errors.out is the output on a real GPU.
#include <cstdio>

__global__ void nothing() {}
__global__ void store(int* p) { *p = 1; }

#define SHOW(...) \
  (std::printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__)), cudaGetLastError())
/// CUDA 12 has another code than CUDA 13 for a bad shape. It is shown as the one recorded.
cudaError_t launch_error(dim3 blocks, dim3 threads, size_t shared_bytes = 0) {
  nothing<<<blocks, threads, shared_bytes>>>();
  const cudaError_t error = cudaGetLastError();
  if (CUDART_VERSION >= 13000 || error == cudaSuccess || shared_bytes != 0) return error;
  return error == cudaErrorInvalidConfiguration ? cudaErrorInvalidValue : cudaErrorUnknown;
}
#define LAUNCH(...) \
  std::printf("<<<%s>>> -> %s\n", #__VA_ARGS__, cudaGetErrorName(launch_error(__VA_ARGS__)))

int main() {
  int host[64] = {}, *device, *other;
  size_t pitch;
  SHOW(cudaMalloc(&device, 64));
  SHOW(cudaMalloc(&other, size_t{1} << 50));
  SHOW(cudaMalloc(&other, 0));
  std::printf("zero bytes gives null: %d\n", other == nullptr);
  SHOW(cudaMallocPitch(&other, &pitch, 100, 3));
  std::printf("pitch for 100 bytes: %zu\n", pitch);
  SHOW(cudaMemcpy2D(other, 64, host, 64, 80, 2, cudaMemcpyHostToDevice));
  SHOW(cudaFree(other));
  SHOW(cudaFree(other));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(host));
  SHOW(cudaFree(device + 1));
  SHOW(cudaMemcpy(device, host, 128, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, host, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, host, 64, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, host, 64, cudaMemcpyDefault));
  SHOW(cudaMemcpy(nullptr, host, 64, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(device, 0, 65));
  SHOW(cudaMemset(host, 0, 64));
  SHOW(cudaSetDevice(7));
  LAUNCH(0, 32);
  LAUNCH(1, 0);
  LAUNCH(1, 1024);
  LAUNCH(1, 1025);
  LAUNCH(1, dim3(32, 33));
  LAUNCH(1, dim3(1, 1, 65));
  LAUNCH(dim3(1, 65536), 1);
  LAUNCH(1, 32, 49152);
  LAUNCH(1, 32, 49153);
  cudaEvent_t start, stop;
  float ms;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  store<<<1, 1>>>(nullptr);
  SHOW(cudaPeekAtLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMalloc(&other, 4));
  SHOW(cudaFree(device));
}
