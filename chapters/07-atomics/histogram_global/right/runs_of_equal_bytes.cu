// A kernel clears the counts. Each thread then takes 16 bytes, with one atomic for each run.
constexpr int span = 16;

__global__ void clear(unsigned* counts) { counts[threadIdx.x] = 0; }

__global__ void count_runs(const unsigned char* bytes, unsigned* counts, int n) {
  int at = (blockIdx.x * blockDim.x + threadIdx.x) * span;
  const int end = min(at + span, n);
  while (at < end) {
    const int start = at++;
    while (at < end && bytes[at] == bytes[start]) ++at;
    atomicAdd(counts + bytes[start], at - start);
  }
}

void histogram_global(const unsigned char* bytes, unsigned* counts, int n) {
  clear<<<1, 256>>>(counts);
  count_runs<<<(n - 1) / (64 * span) + 1, 64>>>(bytes, counts, n);
}
