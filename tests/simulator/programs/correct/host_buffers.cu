// Copies to and from every sort of host buffer, whole and in part, must not be taken for overruns.
#include <alloca.h>
#include <sys/mman.h>

#include <cstdlib>

#include "expect.cuh"

constexpr size_t most_bytes = 1 << 20;
void* device;

void round_trip(void* host, size_t bytes) {
  CUDA(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
  CUDA(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
}

/// The values resemble the sizes that an allocator keeps before its blocks.
void every_tail(void* host, size_t bytes) {
  auto* words = static_cast<size_t*>(host);
  const size_t count = bytes / sizeof(size_t);
  for (size_t i = 0; i < count; i++) words[i] = 33 + 16 * (i % 3);
  for (size_t i = 0; i < count && i < 16; i++) round_trip(words + i, bytes - i * sizeof(size_t));
}

struct Counted {
  size_t value;
  ~Counted() { value = 0; }  // A destructor makes new[] keep a count before the array.
};

void heap() {
  for (size_t bytes = 8; bytes <= most_bytes; bytes *= 4) {
    void* blocks[] = {std::malloc(bytes), std::calloc(bytes, 1), std::aligned_alloc(8, bytes),
                      std::malloc(8)};
    if (void* grown = std::realloc(blocks[3], bytes)) blocks[3] = grown;
    for (void* block : blocks) {
      every_tail(block, bytes);
      std::free(block);
    }
  }
  auto* counted = new Counted[40];
  every_tail(counted, 40 * sizeof(Counted));
  delete[] counted;
  void* pages = mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  every_tail(pages, 8192);
  munmap(pages, 8192);
}

struct Table {
  size_t cells[40];
};
void by_value(Table table) { every_tail(&table, sizeof table); }

void stack_and_static(size_t bytes) {
  static size_t kept[8][8];
  size_t matrix[8][8];
  every_tail(kept[0], sizeof kept);
  every_tail(matrix[0], sizeof matrix);
  every_tail(alloca(bytes), bytes);
  by_value({});
  {
    size_t small[2];
    every_tail(small, sizeof small);
  }
  {
    size_t large[90];
    every_tail(large, sizeof large);
  }
  CUDA(cudaMemcpy(device, "a literal", 10, cudaMemcpyHostToDevice));
}

int main() {
  CUDA(cudaMalloc(&device, most_bytes));
  heap();
  stack_and_static(512);
  CUDA(cudaFree(device));
  return verdict();
}
