// expect: race
// The host does not wait, and the first cell that it reads is not one that the kernel writes.
__global__ void fill(int* cells) { cells[threadIdx.x + 1] = 1; }

int main() {
  int* cells;
  cudaMallocManaged(&cells, 33 * sizeof(int));
  cells[0] = 1;
  fill<<<1, 32>>>(cells);  // <- here
  int sum = 0;
  for (int i = 0; i < 33; i++) sum += cells[i];  // <- here
  cudaFree(cells);
  return sum != 33;
}
