// expect: race
// The host reads what a graph downloads, without waiting for the launch.
#include <cstdio>

__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int *cells, *host;
  cudaMalloc(&cells, 128);
  cudaMallocHost(&host, 128);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 32, 0, stream>>>(cells, 1);
  cudaMemcpyAsync(host, cells, 128, cudaMemcpyDeviceToHost, stream);  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  std::printf("%d\n", host[0]);  // <- here
  cudaFree(cells);
  cudaFreeHost(host);
}
