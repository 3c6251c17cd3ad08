// expect: leak
// The table is freed but its rows are not.
int main() {
  int *rows[4], **table;
  for (int*& row : rows) cudaMalloc(&row, 64);  // <- here
  cudaMalloc(&table, sizeof rows);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
  cudaFree(table);
}
