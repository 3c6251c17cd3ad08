// Shows how the cost of many small calls grows: each job runs at one size and at ten times that.
// These are times of a processor, and say nothing of a GPU.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

__global__ void mark(int* cells, int index) { cells[index] = index; }

void launches(int* cells, int count) {
  for (int index = 0; index < count; ++index) mark<<<1, 1>>>(cells, index);
}

void streams(int* cells, int count) {
  std::vector<cudaStream_t> all(count);
  for (int index = 0; index < count; ++index) {
    check(cudaStreamCreate(&all[index]));
    mark<<<1, 1, 0, all[index]>>>(cells, index);
  }
  check(cudaDeviceSynchronize());
  for (cudaStream_t stream : all) check(cudaStreamDestroy(stream));
}

using Work = void (*)(int*, int);

double seconds_of(Work work, int count) {
  int* cells = nullptr;
  check(cudaMalloc(&cells, count * sizeof(int)));
  const auto start = std::chrono::steady_clock::now();
  work(cells, count);
  check(cudaFree(cells));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void measure(const char* name, Work work, int count) {
  const double usual = seconds_of(work, count);
  const double tenfold = seconds_of(work, 10 * count);
  std::printf("%-9s %8d %8.2f %10.2f %6.1fx\n", name, count, usual, tenfold, tenfold / usual);
}

}  // namespace

int main() {
  std::puts("job          count  seconds  ten times   ratio");
  measure("launches", launches, 20'000);
  measure("streams", streams, 10'000);
}
