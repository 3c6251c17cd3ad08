// Every way to get memory that a kernel can use.
// also: --optimized
#include <cstdlib>

#include "expect.cuh"

struct Scale {
  char tag;
  float factor;
};
__constant__ Scale scale;
__constant__ int primes[2][3] = {{2, 3, 5}, {7, 11, 13}};
__device__ int table[32];
__device__ int* table_middle = table + 16;
__managed__ int calls = 5;

__global__ void use_variables() {
  static __device__ int offset = 100;
  table[threadIdx.x] = primes[threadIdx.x % 2][threadIdx.x % 3] * scale.factor + offset;
  __syncthreads();
  if (threadIdx.x == 0) calls += table_middle[-16];
}

__global__ void increment(int* cells) { cells[global_index()]++; }

void variables() {
  const Scale twice{'x', 2};
  CUDA(cudaMemcpyToSymbol(scale, &twice, sizeof twice));
  calls++;
  use_variables<<<1, 32>>>();
  int *address, host[32];
  CUDA(cudaGetSymbolAddress(reinterpret_cast<void**>(&address), table));
  increment<<<1, 32>>>(address);
  CUDA(cudaMemcpyFromSymbol(host, table, sizeof host));
  EXPECT(host[5] == 127 && calls == 110);
}

__global__ void add_position(cudaPitchedPtr volume) {
  char* row =
      static_cast<char*>(volume.ptr) + (threadIdx.z * volume.ysize + threadIdx.y) * volume.pitch;
  reinterpret_cast<int*>(row)[threadIdx.x] += 100 * threadIdx.z + 10 * threadIdx.y + threadIdx.x;
}

void pitched() {
  int host[3][4][5] = {}, *image;
  constexpr size_t row = sizeof host[0][0];
  size_t pitch;
  CUDA(cudaMallocPitch(&image, &pitch, row, 4));
  CUDA(cudaMemset2D(image, pitch, 0, row, 4));
  add_position<<<1, dim3(5, 4)>>>(make_cudaPitchedPtr(image, pitch, row, 4));
  CUDA(cudaMemcpy2D(host, row, image, pitch, row, 4, cudaMemcpyDeviceToHost));
  CUDA(cudaFree(image));

  cudaMemcpy3DParms copy{};
  copy.extent = make_cudaExtent(row, 4, 3);
  copy.srcPtr = make_cudaPitchedPtr(host, row, 5, 4);
  copy.kind = cudaMemcpyHostToDevice;
  cudaPitchedPtr volume;
  CUDA(cudaMalloc3D(&volume, copy.extent));
  copy.dstPtr = volume;
  CUDA(cudaMemcpy3D(&copy));
  add_position<<<1, dim3(5, 4, 3)>>>(volume);
  copy.dstPtr = copy.srcPtr;
  copy.srcPtr = volume;
  copy.kind = cudaMemcpyDeviceToHost;
  CUDA(cudaMemcpy3D(&copy));
  CUDA(cudaFree(volume.ptr));
  EXPECT(host[0][3][4] == 68 && host[2][3][4] == 234);
}

void mapped() {
  int *host, *device;
  CUDA(cudaHostAlloc(&host, 128, cudaHostAllocMapped));
  for (int i = 0; i < 32; i++) host[i] = i;
  CUDA(cudaHostGetDevicePointer(&device, host, 0));
  increment<<<1, 32>>>(device);
  wait_for_kernels();
  EXPECT(host[31] == 32);
  cudaPointerAttributes attributes;
  CUDA(cudaPointerGetAttributes(&attributes, host));
  EXPECT(attributes.type == cudaMemoryTypeHost);
  CUDA(cudaFreeHost(host));

  host = static_cast<int*>(std::calloc(32, sizeof(int)));
  CUDA(cudaHostRegister(host, 128, cudaHostRegisterMapped));
  CUDA(cudaHostGetDevicePointer(&device, host, 0));
  increment<<<1, 32>>>(device);
  wait_for_kernels();
  CUDA(cudaHostUnregister(host));
  EXPECT(host[31] == 1);
  std::free(host);
}

void managed() {
  Array<int> cells(64, zero);  // The host stores zeros, as fresh pages hold: they count as set.
#if CUDART_VERSION >= 13000
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0};
  CUDA(cudaMemPrefetchAsync(cells, 256, device, 0));
#else
  const int device = 0;
  CUDA(cudaMemPrefetchAsync(cells, 256, device));
#endif
  CUDA(cudaMemAdvise(cells, 256, cudaMemAdviseSetPreferredLocation, device));
  increment<<<1, 32>>>(cells);
  cells[40] = 7;  // Not a cell that the running kernel uses.
  wait_for_kernels();
  increment<<<1, 64>>>(cells);
  wait_for_kernels();
  EXPECT(cells[0] == 2 && cells[40] == 8);
}

void stream_ordered() {
  cudaStream_t stream;
  CUDA(cudaStreamCreate(&stream));
  int *cells, host[32];
  CUDA(cudaMallocAsync(&cells, sizeof host, stream));
  CUDA(cudaMemsetAsync(cells, 0, sizeof host, stream));
  increment<<<1, 32, 0, stream>>>(cells);
  CUDA(cudaMemcpyAsync(host, cells, sizeof host, cudaMemcpyDefault, stream));
  CUDA(cudaFreeAsync(cells, stream));
  CUDA(cudaStreamSynchronize(stream));
  CUDA(cudaStreamDestroy(stream));
  EXPECT(host[31] == 1);
}

// Each block frees its scratch, so a later block may be given the same bytes.
__global__ void use_heap(int* out) {
  __shared__ int* scratch;
  if (threadIdx.x == 0) scratch = static_cast<int*>(malloc(64 * sizeof(int)));
  __syncthreads();
  scratch[threadIdx.x] = threadIdx.x;
  __syncthreads();
  int* own = new int[2]{scratch[63 - threadIdx.x], 1};
  out[global_index()] = own[0] + own[1];
  delete[] own;
  __syncthreads();
  if (threadIdx.x == 0) free(scratch);
}

template <class T>
__global__ void use_dynamic_shared(T* out) {
  extern __shared__ __align__(8) unsigned char bytes[];
  __shared__ char bias;
  T* values = reinterpret_cast<T*>(bytes);
  char* tags = reinterpret_cast<char*>(values + blockDim.x);
  if (threadIdx.x == 0) bias = 1;
  values[threadIdx.x] = threadIdx.x;
  tags[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = values[32 - threadIdx.x] + tags[32 - threadIdx.x] + bias;
}

void inside_kernels() {
  Array<int> out(192);
  Array<double> sums(33);
  use_heap<<<3, 64>>>(out);
  use_dynamic_shared<double><<<1, 33, 33 * 9>>>(sums);
  wait_for_kernels();
  EXPECT(out[128] == 64 && sums[0] == 65);
}

int main() {
  CUDA(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
  variables();
  pitched();
  mapped();
  managed();
  stream_ordered();
  inside_kernels();
  return verdict();
}
