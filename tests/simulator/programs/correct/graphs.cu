// Graphs in the ways that programs use them: captured, built by hand, replayed and updated.
// also: --optimized
#include <utility>

#include "expect.cuh"

constexpr int size = 64, bytes = size * sizeof(int);

__constant__ int bias;

__global__ void add(int* cells, int amount) { cells[threadIdx.x] += amount; }
__global__ void add_bias(int* cells) { cells[threadIdx.x] += bias; }
__global__ void sum(const int* a, const int* b, int* out) {
  out[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

template <class Work>
cudaGraph_t capture(cudaStream_t stream, const Work& work) {
  cudaGraph_t graph = nullptr;
  CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  CUDA(cudaStreamEndCapture(stream, &graph));
  return graph;
}

cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t exec = nullptr;
  CUDA(cudaGraphInstantiate(&exec, graph));
  CUDA(cudaGraphDestroy(graph));
  return exec;
}

void fork_and_join(cudaStream_t* streams) {
  Array<int> left(size, zero), right(size, zero), out(size);
  cudaEvent_t event;
  CUDA(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  int amount = 1;
  cudaGraphExec_t exec = instantiate(capture(streams[0], [&] {
    CUDA(cudaEventRecord(event, streams[0]));
    CUDA(cudaStreamWaitEvent(streams[1], event));
    add<<<1, size, 0, streams[0]>>>(left, amount);
    amount = 10;
    add<<<1, size, 0, streams[1]>>>(right, amount);
    CUDA(cudaEventRecord(event, streams[1]));
    CUDA(cudaStreamWaitEvent(streams[0], event));
    sum<<<1, size, 0, streams[0]>>>(left, right, out);
  }));
  amount = 1000;
  EXPECT(left[0] == 0);
  // Launches of one executable graph follow each other, whatever their streams.
  for (int turn = 0; turn < 300; turn++) CUDA(cudaGraphLaunch(exec, streams[turn % 2]));
  CUDA(cudaStreamSynchronize(streams[1]));
  EXPECT(out[size - 1] == 3300);
  CUDA(cudaGraphExecDestroy(exec));
  CUDA(cudaEventDestroy(event));
}

void round_trip(cudaStream_t stream) {
  int *host, *cells;
  CUDA(cudaMallocHost(&host, bytes));
  cudaGraphExec_t exec = instantiate(capture(stream, [&] {
    CUDA(cudaMallocAsync(&cells, bytes, stream));
    CUDA(cudaMemcpyAsync(cells, host, bytes, cudaMemcpyHostToDevice, stream));
    CUDA(cudaMemcpyToSymbolAsync(bias, host, sizeof(int), 0, cudaMemcpyHostToDevice, stream));
    add_bias<<<1, size, 0, stream>>>(cells);
    CUDA(cudaMemcpyAsync(host, cells, bytes, cudaMemcpyDeviceToHost, stream));
    CUDA(cudaFreeAsync(cells, stream));
    CUDA(cudaLaunchHostFunc(stream, [](void* data) { static_cast<int*>(data)[1] *= -1; }, host));
  }));
  for (int turn = 1; turn <= 3; turn++) {
    for (int i = 0; i < size; i++) host[i] = turn + i;
    CUDA(cudaGraphLaunch(exec, stream));
    CUDA(cudaStreamSynchronize(stream));
    EXPECT(host[1] == -(2 * turn + 1) && host[9] == 2 * turn + 9);
  }
  CUDA(cudaGraphExecDestroy(exec));
  CUDA(cudaFreeHost(host));
}

void updated_by_capture(cudaStream_t stream) {
  Array<int> cells(size, zero);
  const auto adding = [&](int amount) {
    return capture(stream, [&] { add<<<1, size, 0, stream>>>(cells, amount); });
  };
  cudaGraphExec_t exec = instantiate(adding(0));
  for (int amount = 1; amount <= 4; amount++) {
    cudaGraph_t graph = adding(amount);
    cudaGraphExecUpdateResultInfo info;
    CUDA(cudaGraphExecUpdate(exec, graph, &info));
    CUDA(cudaGraphDestroy(graph));
    CUDA(cudaGraphLaunch(exec, stream));
  }
  CUDA(cudaGraphExecDestroy(exec));
  wait_for_kernels();
  EXPECT(cells[5] == 10);
}

void built_by_hand() {
  Array<int> first(size), second(size);
  int *from = first, *to = second;
  cudaGraph_t graph;
  CUDA(cudaGraphCreate(&graph, 0));
  cudaGraphNode_t doubling;
  void* arguments[] = {&from, &from, &to};
  const cudaKernelNodeParams kernel{reinterpret_cast<void*>(sum), 1, size, 0, arguments, nullptr};
  CUDA(cudaGraphAddKernelNode(&doubling, graph, nullptr, 0, &kernel));
  cudaGraphExec_t exec;
  CUDA(cudaGraphInstantiate(&exec, graph));
  for (int i = 0; i < size; i++) first[i] = i;
  for (int turn = 0; turn < 4; turn++) {
    CUDA(cudaGraphExecKernelNodeSetParams(exec, doubling, &kernel));
    CUDA(cudaGraphLaunch(exec, nullptr));
    std::swap(from, to);
  }
  wait_for_kernels();
  EXPECT(first[3] == 48);
  CUDA(cudaGraphExecDestroy(exec));
  CUDA(cudaGraphDestroy(graph));
}

void polled_timing(cudaStream_t stream) {
  Array<int> cells(size, zero);
  cudaGraphExec_t exec =
      instantiate(capture(stream, [&] { add<<<1, size, 0, stream>>>(cells, 1); }));
  cudaEvent_t start, stop;
  CUDA(cudaEventCreate(&start));
  CUDA(cudaEventCreate(&stop));
  CUDA(cudaEventRecord(start, stream));
  CUDA(cudaGraphLaunch(exec, stream));
  CUDA(cudaEventRecord(stop, stream));
  float milliseconds = -1;
  while (cudaEventElapsedTime(&milliseconds, start, stop) == cudaErrorNotReady) {
  }
  EXPECT(milliseconds > 0 && cells[0] == 1);
  CUDA(cudaGraphExecDestroy(exec));
  CUDA(cudaEventDestroy(start));
  CUDA(cudaEventDestroy(stop));
}

int main() {
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams)
    CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  fork_and_join(streams);
  round_trip(streams[0]);
  updated_by_capture(streams[1]);
  built_by_hand();
  polled_timing(streams[0]);
  for (cudaStream_t stream : streams) CUDA(cudaStreamDestroy(stream));
  return verdict();
}
