// The lattice as a flat array. Each pass shrinks it 512 times, until one value is left.
constexpr int threads = 256;
constexpr int per_block = 2 * threads;

template <class T>
__global__ void shrink(const T* from, long long* to, int n) {
  __shared__ long long slots[threads];
  const int me = threadIdx.x;
  const int index = blockIdx.x * per_block + me;
  const long long low = index < n ? from[index] : 0;
  slots[me] = low + (index + threads < n ? from[index + threads] : 0);
  for (int half = threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (me < half) slots[me] += slots[me + half];
  }
  if (me == 0) to[blockIdx.x] = slots[0];
}

template <class T>
void sum_into(long long* total, const T* from, int n) {
  const int blocks = (n + per_block - 1) / per_block;
  if (blocks == 1) {
    shrink<<<1, threads>>>(from, total, n);
    return;
  }
  long long* sums = nullptr;
  cudaMalloc(&sums, blocks * sizeof(long long));
  shrink<<<blocks, threads>>>(from, sums, n);
  sum_into(total, sums, blocks);
  cudaFree(sums);
}

void lattice_sum(const int* cells, long long* total, int rows, int cols) {
  sum_into(total, cells, rows * cols);
}
