// expect: race
// Two executable copies of one graph run side by side on the same buffer.
#include <initializer_list>

__global__ void bump(int* cells) {
  cells[threadIdx.x]++;  // <- here
}

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaMemset(cells, 0, 128);
  cudaStream_t stream, other;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  bump<<<1, 32, 0, stream>>>(cells);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  for (cudaStream_t each : {stream, other}) {
    cudaGraphExec_t exec;
    cudaGraphInstantiate(&exec, graph);
    cudaGraphLaunch(exec, each);
  }
  cudaFree(cells);
}
