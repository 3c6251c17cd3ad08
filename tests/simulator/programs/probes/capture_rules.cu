// Which calls a capture allows, and what becomes of it. The .out file is from a real GPU.
#include <thread>

#include "graph_probe.cuh"

__global__ void nothing() {}
__device__ int symbol;

cudaStream_t captured, blocking, other;
cudaEvent_t outside, inside;
cudaGraphExec_t ready;
int *device, *spare, *pinned, *spare_pinned, *managed, *fresh, pageable[16];
float milliseconds;

cudaError_t launch(cudaStream_t stream, int threads = 1) {
  nothing<<<1, threads, 0, stream>>>();
  return cudaGetLastError();
}

void ignore(void* /*data*/) {}
void ignore_status(cudaStream_t /*stream*/, cudaError_t /*status*/, void* /*data*/) {}

cudaError_t in_thread(const std::function<cudaError_t()>& call) {
  cudaError_t error = cudaSuccess;
  std::thread([&] { error = call(); }).join();
  return error;
}

cudaError_t status_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  return cudaStreamIsCapturing(stream, &status);
}

cudaError_t end(cudaStream_t stream) {
  cudaGraph_t graph;
  return cudaStreamEndCapture(stream, &graph);
}

cudaError_t relaxed(const std::function<cudaError_t()>& call) {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  const cudaError_t error = call();
  cudaThreadExchangeStreamCaptureMode(&mode);
  return error;
}

/// Prints the call's result, the capture's status, and the results of a launch and of the end.
void try_in_capture(const char* label, unsigned flags, cudaStreamCaptureMode mode,
                    const std::function<cudaError_t()>& call) {
  cudaStreamCreateWithFlags(&captured, flags);
  cudaStreamCreate(&blocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEventCreate(&outside);
  cudaEventCreate(&inside);
  for (int** buffer : {&device, &spare}) cudaMalloc(buffer, 64);
  for (int** buffer : {&pinned, &spare_pinned}) cudaMallocHost(buffer, 64);
  cudaMallocManaged(&managed, 64);
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal);
  launch(other);
  cudaStreamEndCapture(other, &graph);
  cudaGraphInstantiate(&ready, graph);
  cudaEventRecord(outside, other);
  cudaDeviceSynchronize();

  cudaStreamBeginCapture(captured, mode);
  launch(captured);
  cudaEventRecord(inside, captured);
  std::printf("  %s: %s", label, name_of(call()));
  cudaStreamCaptureStatus status;
  cudaStreamIsCapturing(captured, &status);
  std::printf(", status %d, launch %s", status, name_of(launch(captured)));
  const cudaError_t ending = cudaStreamEndCapture(captured, &graph);
  std::printf(", end %s", name_of(ending));
  if (ending == cudaSuccess) std::printf(", %zu nodes", nodes_of(graph).size());
  cudaStreamIsCapturing(captured, &status);
  std::printf(", status %d\n", status);
  cudaDeviceSynchronize();
  cudaGetLastError();
}

void try_each_way(const std::function<cudaError_t()>& call) {
  try_in_capture("blocking, global", cudaStreamDefault, cudaStreamCaptureModeGlobal, call);
  try_in_capture("blocking, relaxed", cudaStreamDefault, cudaStreamCaptureModeRelaxed, call);
  try_in_capture("non-blocking, global", cudaStreamNonBlocking, cudaStreamCaptureModeGlobal, call);
  try_in_capture("non-blocking, local", cudaStreamNonBlocking, cudaStreamCaptureModeThreadLocal,
                 call);
  try_in_capture("non-blocking, relaxed", cudaStreamNonBlocking, cudaStreamCaptureModeRelaxed,
                 call);
}

#define CALL(...)                                                  \
  Scenario {                                                       \
    #__VA_ARGS__, [] { try_each_way([] { return __VA_ARGS__; }); } \
  }

int main() {
  constexpr cudaMemcpyKind any = cudaMemcpyDefault;
  run_all({
      CALL(launch(captured)),
      CALL(launch(nullptr)),
      CALL(launch(blocking)),
      CALL(launch(other)),
      CALL(launch(captured, 2000) == cudaSuccess ? cudaSuccess : cudaErrorUnknown),
      CALL(status_of(nullptr)),
      CALL(cudaDeviceSynchronize()),
      CALL(cudaStreamSynchronize(captured)),
      CALL(cudaStreamSynchronize(other)),
      CALL(cudaStreamSynchronize(nullptr)),
      CALL(cudaStreamQuery(captured)),
      CALL(cudaStreamQuery(other)),
      CALL(cudaEventSynchronize(inside)),
      CALL(cudaEventSynchronize(outside)),
      CALL(cudaEventQuery(inside)),
      CALL(cudaEventQuery(outside)),
      CALL(cudaEventElapsedTime(&milliseconds, outside, inside)),
      CALL(cudaEventElapsedTime(&milliseconds, outside, outside)),
      CALL(cudaEventRecord(outside, nullptr)),
      CALL(cudaEventRecord(inside, other)),
      CALL(cudaEventDestroy(inside)),
      CALL(cudaStreamWaitEvent(captured, outside)),
      CALL(cudaStreamWaitEvent(captured, inside)),
      CALL(cudaStreamWaitEvent(other, inside)),
      CALL(cudaStreamWaitEvent(nullptr, inside)),
      CALL(cudaStreamWaitEvent(nullptr, outside)),
      CALL((cudaStreamWaitEvent(other, inside), launch(other))),
      CALL((cudaStreamWaitEvent(other, inside), end(other))),
      CALL((cudaStreamWaitEvent(other, inside), cudaStreamDestroy(other))),
      CALL((cudaStreamWaitEvent(blocking, inside), launch(nullptr))),
      CALL(cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal)),
      CALL(end(other)),
      CALL(cudaStreamDestroy(other)),
      CALL(cudaStreamCreate(&other)),
      CALL(cudaMalloc(&fresh, 64)),
      CALL(cudaMallocHost(&fresh, 64)),
      CALL(cudaMallocManaged(&fresh, 64)),
      CALL(cudaMallocAsync(&fresh, 64, captured)),
      CALL(cudaMallocAsync(&fresh, 64, other)),
      CALL(cudaFree(spare)),
      CALL(cudaFree(nullptr)),
      CALL(cudaFreeHost(spare_pinned)),
      CALL(cudaFreeAsync(spare, captured)),
      CALL(cudaFreeAsync(spare, other)),
      CALL(cudaHostRegister(new int[4096], 64, 0)),
      CALL(cudaMemcpy(device, pageable, 64, any)),
      CALL(cudaMemcpy(pageable, device, 64, any)),
      CALL(cudaMemcpy(spare, device, 64, any)),
      CALL(cudaMemcpyToSymbol(symbol, pageable, 4)),
      CALL(cudaMemset(device, 0, 64)),
      CALL(cudaMemcpyAsync(device, pageable, 64, any, captured)),
      CALL(cudaMemcpyAsync(pageable, device, 64, any, captured)),
      CALL(cudaMemcpyAsync(pageable, device, 64, any, other)),
      CALL(cudaMemcpyAsync(pinned, device, 64, any, captured)),
      CALL(cudaMemcpyAsync(pageable, pinned, 64, any, captured)),
      CALL(cudaMemcpyAsync(device, pinned, 0, any, captured)),
      CALL(cudaMemcpyAsync(device, pinned, 128, any, captured)),
      CALL(cudaMemsetAsync(device, 0, 64, captured)),
      CALL(cudaMemsetAsync(device, 0, 0, captured)),
      CALL(cudaMemsetAsync(device, 0, 128, captured)),
      CALL(cudaStreamAttachMemAsync(captured, managed)),
      CALL(cudaLaunchHostFunc(captured, ignore, nullptr)),
      CALL(cudaStreamAddCallback(captured, ignore_status, nullptr, 0)),
      CALL(cudaGraphLaunch(ready, captured)),
      CALL(cudaGraphLaunch(ready, other)),
      CALL(cudaGraphUpload(ready, captured)),
      CALL(relaxed([] { return cudaMalloc(&fresh, 64); })),
      CALL(in_thread([] { return cudaMalloc(&fresh, 64); })),
      CALL(in_thread([] { return cudaDeviceSynchronize(); })),
      CALL(in_thread([] { return launch(captured); })),
      CALL(in_thread([] { return end(captured); })),
  });
}
