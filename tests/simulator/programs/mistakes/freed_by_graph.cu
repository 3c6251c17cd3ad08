// expect: use-after-free
// Memory that a graph allocates and frees is used after its launch.
__global__ void fill(int* cells, int value) {
  cells[threadIdx.x] = value;  // <- here
}

int main() {
  int* cells;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&cells, 128, stream);
  cudaFreeAsync(cells, stream);  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  fill<<<1, 32, 0, stream>>>(cells, 1);
  cudaStreamSynchronize(stream);
}
