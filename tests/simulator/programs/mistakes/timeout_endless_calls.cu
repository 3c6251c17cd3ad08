// The time that the device spends on a call counts as the host's.
// expect: timeout
// flags: --max-seconds 1
int main() {
  constexpr int bytes = 1 << 22;
  char* cells = nullptr;
  cudaMalloc(&cells, bytes);
  while (true) cudaMemset(cells, 0, bytes);  // <- here
}
