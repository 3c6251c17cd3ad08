// Copies, fills and launches that are each wrong in a way of their own.
#include <cstdlib>
#include <vector>

__global__ void allocate(int** place) { *place = static_cast<int*>(malloc(64)); }
__global__ void release(int** place) { free(*place); }
__global__ void clear(int* cells, int n) { cells[threadIdx.x % n] = 0; }
__global__ void clear_first(const int2& size, int* cells) {
  if (size.x > 0) *cells = 0;  // <- says `size`, a reference
}

constexpr cudaMemcpyKind inferred = cudaMemcpyDefault;
int table[8];

void host_variables(int* cells, int* out) {
  int preview[16], neighbour[64] = {};
  std::vector<int> list(16);
  cudaMemcpy(preview, cells, 80, inferred);    // <- says `preview`, holds 64 bytes
  cudaMemcpy(table + 4, cells, 20, inferred);  // <- says `table`, holds 32 bytes
  cudaMemcpy(&out, cells, 4, inferred);        // <- says `&out` is the address of the pointer
  cudaMemcpy(&list, cells, 64, inferred);      // <- says list.data()
  cudaMemcpy(neighbour, cells, sizeof neighbour, inferred);
  cudaMemcpy(&out, cells, sizeof out, inferred);
}

void fills_and_overlaps(int* cells) {
  cudaMemset(cells, 1000, 256);  // <- says every byte was set to 0xe8
  for (const int value : {-1, 255, 0xffff, 0x3f3f3f3f}) cudaMemset(cells, value, 256);
  cudaMemcpy(cells, cells + 1, 16, inferred);              // <- says overlap
  cudaMemcpy2D(cells + 7, 32, cells, 32, 8, 2, inferred);  // <- says overlap
  cudaMemcpy2D(cells + 2, 32, cells, 32, 8, 4, inferred);
  cudaMemcpy(cells, cells + 4, 16, inferred);
  cudaMemcpy(cells, cells, 16, inferred);
}

void empty_chunks(int* cells, int count) {
  cudaMemset(cells, 0, (count - 1) * sizeof(int));    // <- says -4 bytes
  clear<<<(count + 31) / 32, 32>>>(cells, count);     // <- says skip the launch. The last
  clear<<<(count + 5) / 32, 32>>>(cells, count + 5);  // <- says rounds down
}

void kernels_memory(int* cells) {
  int** place = nullptr;
  cudaMallocManaged(&place, sizeof(int*));
  allocate<<<1, 1>>>(place);
  cudaDeviceSynchronize();
  cudaMemcpy(cells, *place, 4, inferred);  // <- says Only kernels can use
  cudaFree(*place);                        // <- says freed in a kernel too
  release<<<1, 1>>>(place);
  cudaFree(place);
}

void overflowed_size(int count) {
  const int bytes = static_cast<int>(count * sizeof(int));
  int *cells = nullptr, first = 0;
  cudaMalloc(&cells, bytes);  // <- says when it overflows
  clear<<<1, 32>>>(cells, 32);
  cudaMemcpy(&first, cells, sizeof first, inferred);
}

int main() {
  int *cells = nullptr, out = 0;
  cudaMalloc(&cells, 256);
  fills_and_overlaps(cells);
  host_variables(cells, &out);
  empty_chunks(cells, 0);
  kernels_memory(cells);
  clear_first<<<1, 1>>>({1, 1}, cells);
  cudaDeviceReset();
  overflowed_size(560'000'000);
}
