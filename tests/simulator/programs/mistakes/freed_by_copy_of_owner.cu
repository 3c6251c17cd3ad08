// expect: use-after-free
// A buffer passed by value is freed by the copy's destructor.
struct Buffer {
  int* data;
  Buffer() { cudaMalloc(&data, 128); }
  ~Buffer() { cudaFree(data); }
};

__global__ void fill(Buffer buffer) {
  buffer.data[threadIdx.x] = 1;  // <- here
}

int main() {
  Buffer buffer;
  fill<<<1, 32>>>(buffer);
  fill<<<1, 32>>>(buffer);
}
