// expect: host-pointer
// A table of host rows is copied to the device.
__global__ void clear(int** rows) {
  rows[threadIdx.x][0] = 0;  // <- here
}

int main() {
  static int cells[2][4];
  int *rows[2] = {cells[0], cells[1]}, **table;
  cudaMalloc(&table, sizeof rows);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
  clear<<<1, 2>>>(table);
  cudaFree(table);
}
