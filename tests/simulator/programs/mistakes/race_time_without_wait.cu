// expect: race
// The time is asked for before the host has waited for the second event.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  fill<<<1, 32>>>(cells, 1);
  cudaEventRecord(stop);  // <- here
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);  // <- here
  cudaFree(cells);
}
