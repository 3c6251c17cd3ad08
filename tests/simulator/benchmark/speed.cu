// Times the simulator, with all checks on, against the plain host loop for the same job.
// Usage: simulator_speed [SCALE [JOB]]. These are times of a processor, and say nothing of a GPU.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr int tile = 16;
constexpr int block_threads = 256;
constexpr int repeats = 5;

__global__ void add(const float* a, const float* b, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) out[index] = a[index] + b[index];
}

__global__ void transpose(const float* a, const float* /*b*/, float* out, int side) {
  __shared__ float cells[tile][tile + 1];
  const int left = blockIdx.x * tile;
  const int top = blockIdx.y * tile;
  cells[threadIdx.y][threadIdx.x] = a[(top + threadIdx.y) * side + left + threadIdx.x];
  __syncthreads();
  out[(left + threadIdx.y) * side + top + threadIdx.x] = cells[threadIdx.x][threadIdx.y];
}

__global__ void block_sums(const float* a, const float* /*b*/, float* out, int /*n*/) {
  __shared__ float sums[block_threads];
  sums[threadIdx.x] = a[blockIdx.x * block_threads + threadIdx.x];
  for (unsigned stride = block_threads / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) sums[threadIdx.x] += sums[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void multiply(const float* a, const float* b, float* out, int side) {
  __shared__ float left[tile][tile];
  __shared__ float right[tile][tile];
  const int row = blockIdx.y * tile + threadIdx.y;
  const int col = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int base = 0; base < side; base += tile) {
    left[threadIdx.y][threadIdx.x] = a[row * side + base + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(base + threadIdx.y) * side + col];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  out[row * side + col] = sum;
}

void add_on_host(const float* a, const float* b, float* out, int n) {
  for (int index = 0; index < n; ++index) out[index] = a[index] + b[index];
}

void transpose_on_host(const float* a, const float* /*b*/, float* out, int side) {
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) out[col * side + row] = a[row * side + col];
  }
}

void block_sums_on_host(const float* a, const float* /*b*/, float* out, int n) {
  for (int block = 0; block < n / block_threads; ++block) {
    float sum = 0;
    for (int index = 0; index < block_threads; ++index) sum += a[block * block_threads + index];
    out[block] = sum;
  }
}

void multiply_on_host(const float* a, const float* b, float* out, int side) {
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      float sum = 0;
      for (int k = 0; k < side; ++k) sum += a[row * side + k] * b[k * side + col];
      out[row * side + col] = sum;
    }
  }
}

using Work = void (*)(const float*, const float*, float*, int);

struct Job {
  const char* name;
  Work kernel;
  Work on_host;
  int size;
  int cells;
  int inputs;
  int outputs;
  dim3 blocks;
  dim3 threads;
};

template <class Run>
double milliseconds_of(const Run& run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// Of the device, which is this program's parent.
double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/" + std::to_string(getppid()) + "/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

float* on_device(const std::vector<float>& values) {
  float* device = nullptr;
  if (cudaMalloc(&device, values.size() * sizeof(float)) != cudaSuccess) std::exit(EXIT_FAILURE);
  cudaMemcpy(device, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
  return device;
}

bool measure(const Job& job) {
  // Small whole numbers, so that any order of adding gives the same sums.
  std::vector<float> a(job.cells), b(job.cells), expected(job.outputs), result(job.outputs);
  for (int index = 0; index < job.cells; ++index) {
    a[index] = static_cast<float>(index % 17);
    b[index] = static_cast<float>(index % 13);
  }
  std::vector<double> host_times, simulator_times, bookkeeping;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto host_loop = [&] { job.on_host(a.data(), b.data(), expected.data(), job.size); };
    host_loop();  // The host gets warm caches, and the simulator fresh buffers to shadow.
    host_times.push_back(milliseconds_of(host_loop));

    float* device_a = on_device(a);
    float* device_b = on_device(b);
    float* device_out = nullptr;
    cudaMalloc(&device_out, job.outputs * sizeof(float));
    const double before = resident_bytes();
    simulator_times.push_back(milliseconds_of([&] {
      job.kernel<<<job.blocks, job.threads>>>(device_a, device_b, device_out, job.size);
      cudaDeviceSynchronize();
    }));
    bookkeeping.push_back(resident_bytes() - before);
    cudaMemcpy(result.data(), device_out, job.outputs * sizeof(float), cudaMemcpyDeviceToHost);
    for (float* buffer : {device_a, device_b, device_out}) cudaFree(buffer);
  }
  const double time = median(simulator_times);
  const double touched = sizeof(float) * (1.0 * job.inputs * job.cells + job.outputs);
  std::printf("%-10s %10d %12.1f %9.2f %7.0fx %12.2f %14.1f%s\n", job.name, job.cells, time,
              median(host_times), time / median(host_times), job.cells / time / 1e3,
              *std::max_element(bookkeeping.begin(), bookkeeping.end()) / touched,
              result == expected ? "" : "  WRONG RESULT");
  return result == expected;
}

}  // namespace

int main(int count, char** arguments) {
  const double scale = count > 1 ? std::strtod(arguments[1], nullptr) : 1;
  if (scale < 0.01 || scale > 30) {
    std::fputs("SCALE multiplies the work of every job: give a number from 0.01 to 30.\n", stderr);
    return 2;
  }
  const int n = static_cast<int>(scale * (4 << 20)) / block_threads * block_threads;
  const int side = static_cast<int>(std::sqrt(n)) / tile * tile;
  const int small = static_cast<int>(384 * std::cbrt(scale)) / tile * tile;
  const Job jobs[] = {{"add", add, add_on_host, n, n, 2, n, dim3(n / block_threads), block_threads},
                      {"transpose", transpose, transpose_on_host, side, side * side, 1, side * side,
                       dim3(side / tile, side / tile), dim3(tile, tile)},
                      {"reduction", block_sums, block_sums_on_host, n, n, 1, n / block_threads,
                       dim3(n / block_threads), block_threads},
                      {"matmul", multiply, multiply_on_host, small, small * small, 2, small * small,
                       dim3(small / tile, small / tile), dim3(tile, tile)}};
  std::puts("job           threads simulator ms   host ms    ratio  M threads/s  shadow / byte");
  bool all_right = true;
  for (const Job& job : jobs) {
    if (count < 3 || std::string(arguments[2]) == job.name) all_right &= measure(job);
  }
  return all_right ? 0 : 1;
}
