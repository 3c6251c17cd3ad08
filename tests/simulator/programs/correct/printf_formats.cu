// The formats of printf in a kernel; printf_formats.out has what it must print.
#include "expect.cuh"

__global__ void show(const char* word) {
  printf("%d %u %x %lld|%6.2f|%.2e|%g|%-5s|%c|%03d|%+hd|100%%\n", -5, 4000000000U, 255,
         -123456789012LL, 3.14159F, 1500.0, 0.25, word, 'x', 7, short{2});
}

int main() {
  Array<char> word(3, [](int i) { return "ab"[i]; });
  show<<<1, 1>>>(word);
  return verdict();
}
