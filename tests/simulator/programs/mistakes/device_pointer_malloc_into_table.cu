// expect: device-pointer
// cudaMalloc is asked to store its result in device memory.
int main() {
  int** rows;
  cudaMalloc(&rows, 4 * sizeof(int*));
  for (int row = 0; row < 4; row++) cudaMalloc(&rows[row], 64);  // <- here
}
