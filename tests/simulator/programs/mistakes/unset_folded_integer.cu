// expect: uninitialized
// Even with -G, nvcc folds this product to 0 and leaves no trace of the variable.
__global__ void multiply(int* cells) {
  int product;
  product *= cells[1];  // <- here
  cells[0] = product;   // <- here
}

int main() {
  int* cells;
  cudaMalloc(&cells, 2 * sizeof(int));
  cudaMemset(cells, 0, 2 * sizeof(int));
  multiply<<<1, 1>>>(cells);
  cudaFree(cells);
}
