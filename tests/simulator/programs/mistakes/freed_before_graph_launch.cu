// expect: use-after-free
// A graph still holds a pointer to a buffer that has been freed.
int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(cells, 0, 128, stream);  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaFree(cells);  // <- here
  cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
}
