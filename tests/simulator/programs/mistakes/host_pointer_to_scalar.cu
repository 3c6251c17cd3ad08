// expect: host-pointer
// The result goes to the address of a host variable.
__global__ void add(int a, int b, int* sum) {
  *sum = a + b;  // <- here
}

int main() {
  int sum = 0;
  add<<<1, 1>>>(2, 7, &sum);
  cudaDeviceSynchronize();
}
