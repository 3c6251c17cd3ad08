// The graphs that captures make, and how captures end. The .out file is from a real GPU.
#include "graph_probe.cuh"

__global__ void add(int* cells, int amount) { cells[threadIdx.x] += amount; }

cudaStream_t first, second;
cudaEvent_t forked, joined;
cudaGraph_t graph;
cudaGraphExec_t exec;
int *cells, *temporary;
float milliseconds;

void set_up() {
  for (cudaStream_t* stream : {&first, &second}) cudaStreamCreate(stream);
  for (cudaEvent_t* event : {&forked, &joined}) cudaEventCreate(event);
  cudaMalloc(&cells, 256);
  cudaMemset(cells, 0, 256);
  cudaDeviceSynchronize();
}

void begin() {
  set_up();
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
}

void work(cudaStream_t stream, int cell = 0) { add<<<1, 1, 0, stream>>>(cells + cell, 1); }

void link(cudaStream_t from, cudaEvent_t event, cudaStream_t to) {
  cudaEventRecord(event, from);
  cudaStreamWaitEvent(to, event);
}

void end() {
  SHOW(cudaStreamEndCapture(first, &graph));
  if (graph != nullptr) show_graph(graph);
}

int status_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  cudaStreamIsCapturing(stream, &status);
  return status;
}

int read(const int* cell) {
  int value = -1;
  cudaMemcpy(&value, cell, 4, cudaMemcpyDeviceToHost);
  return value;
}

void nothing_captured() {
  begin();
  end();
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(cudaGraphLaunch(exec, first));
}

void diamond() {
  begin();
  work(first);
  link(first, forked, second);
  PRINT(status_of(second));
  work(first);
  work(second, 1);
  link(second, joined, first);
  unsigned long long id = 0, second_id = 1;
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t* last = nullptr;
  size_t count = 0;
  SHOW(cudaStreamGetCaptureInfo(first, &status, &id, &graph, &last, NO_EDGE_DATA & count));
  cudaStreamGetCaptureInfo(second, &status, &second_id);
  PRINT(id == second_id);
  PRINT(count);
  SHOW(cudaGraphDestroy(graph));
  work(first, 1);
  end();
  PRINT(status_of(second));
  PRINT(read(cells));
  cudaGraphInstantiate(&exec, graph);
  SHOW(cudaGraphDestroy(graph));
  SHOW(cudaGraphUpload(exec, second));
  for (cudaStream_t stream : {first, second, cudaStream_t{}}) cudaGraphLaunch(exec, stream);
  SHOW(cudaGraphExecDestroy(exec));
  PRINT(read(cells));
}

void redundant_waits() {
  begin();
  work(first);
  link(first, forked, second);
  work(second);
  link(second, joined, first);
  cudaStreamWaitEvent(first, joined);
  work(first);
  cudaStreamWaitEvent(first, forked);
  work(first);
  end();
}

void two_roots() {
  begin();
  link(first, forked, second);
  work(first);
  work(second, 1);
  link(second, joined, first);
  end();
}

void work_after_the_join() {
  begin();
  link(first, forked, second);
  work(second);
  link(second, joined, first);
  work(second);
  end();
  PRINT(status_of(first));
  PRINT(status_of(second));
}

void events_afterwards() {
  begin();
  cudaEventRecord(forked, first);
  work(first);
  cudaEventRecord(joined, first);
  end();
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, first);
  cudaDeviceSynchronize();
  SHOW(cudaEventQuery(joined));
  SHOW(cudaEventSynchronize(joined));
  SHOW(cudaEventElapsedTime(&milliseconds, forked, joined));
  SHOW(cudaStreamWaitEvent(second, joined));
  PRINT(status_of(second));
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  SHOW(cudaStreamWaitEvent(first, joined));
  end();
  SHOW(cudaEventRecord(joined, first));
  SHOW(cudaEventSynchronize(joined));
}

void unrecorded_event() {
  begin();
  SHOW(cudaStreamWaitEvent(first, joined));
  end();
}

void two_captures() {
  begin();
  SHOW(cudaStreamBeginCapture(second, cudaStreamCaptureModeGlobal));
  work(second);
  cudaEventRecord(joined, second);
  SHOW(cudaStreamWaitEvent(first, joined));
  end();
  SHOW(cudaStreamEndCapture(second, &graph));
}

void after_invalidation() {
  begin();
  cudaEventRecord(forked, first);
  cudaStreamSynchronize(first);
  SHOW(cudaStreamSynchronize(first));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMalloc(&temporary, 4));
  SHOW(cudaMemsetAsync(cells, 0, 4, first));
  SHOW(cudaMemset(cells, 0, 4));
  SHOW(cudaEventRecord(joined, first));
  SHOW(cudaStreamWaitEvent(second, forked));
  PRINT(status_of(second));
  end();
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(cudaStreamSynchronize(first));
}

void default_streams() {
  SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(nullptr, &graph));
  SHOW(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  SHOW(cudaStreamBeginCapture(cudaStreamPerThread, static_cast<cudaStreamCaptureMode>(7)));
}

void origin_destroyed() {
  begin();
  work(first);
  SHOW(cudaStreamDestroy(first));
  SHOW(cudaDeviceSynchronize());
}

void instantiate_meanwhile() {
  cudaGraphCreate(&graph, 0);
  begin();
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(cudaGraphExecDestroy(exec));
  end();
}

void memory_inside() {
  begin();
  SHOW(cudaMallocAsync(&temporary, 4, first));
  cudaMemsetAsync(temporary, 0, 4, first);
  add<<<1, 1, 0, first>>>(temporary, 5);
  cudaMemcpyAsync(cells, temporary, 4, cudaMemcpyDeviceToDevice, first);
  SHOW(cudaFreeAsync(temporary, first));
  end();
  SHOW(cudaGraphInstantiate(&exec, graph));
  cudaGraphExec_t again;
  SHOW(cudaGraphInstantiate(&again, graph));
  cudaGraph_t clone;
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphDestroyNode(nodes_of(graph)[1]));
  SHOW(cudaGraphLaunch(exec, first));
  SHOW(cudaGraphLaunch(exec, first));
  PRINT(read(cells));
}

void memory_that_outlives(unsigned long long flags) {
  begin();
  cudaMallocAsync(&temporary, 4, first);
  cudaMemsetAsync(temporary, 1, 4, first);
  end();
  SHOW(cudaGraphInstantiate(&exec, graph, flags));
  SHOW(cudaGraphLaunch(exec, first));
  PRINT(read(temporary));
  SHOW(cudaGraphLaunch(exec, first));
  SHOW(cudaFree(temporary));
  SHOW(cudaGraphLaunch(exec, first));
  SHOW(cudaFreeAsync(temporary, first));
  SHOW(cudaDeviceSynchronize());
}

void pageable_copies() {
  int from = 1, to = 0;
  begin();
  cudaMemcpyAsync(cells, &from, 4, cudaMemcpyHostToDevice, first);
  cudaMemcpyAsync(&to, cells, 4, cudaMemcpyDeviceToHost, first);
  end();
  from = 2;
  cudaGraphInstantiate(&exec, graph);
  from = 3;
  cudaGraphLaunch(exec, first);
  cudaStreamSynchronize(first);
  PRINT(to);
}

void shapes_of_copies() {
  begin();
  cudaMemset2DAsync(cells, 32, 1, 8, 2, first);
  cudaMemcpy2DAsync(cells + 32, 16, cells, 32, 8, 2, cudaMemcpyDeviceToDevice, first);
  cudaMemcpy3DParms volume{};
  volume.srcPtr = {cells, 16, 16, 2};
  volume.dstPtr = {cells + 48, 16, 16, 2};
  volume.extent = {8, 2, 2};
  volume.kind = cudaMemcpyDeviceToDevice;
  cudaMemcpy3DAsync(&volume, first);
  end();
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, first);
  PRINT(read(cells + 37));
  PRINT(read(cells + 56));
}

void texts() {
  for (int code : {401, 600, 900, 901, 902, 903, 904, 905, 906, 907, 908, 910, 801})
    std::printf("  %d: %s\n", code, cudaGetErrorString(static_cast<cudaError_t>(code)));
}

int main() {
  run_all({{"nothing captured", nothing_captured},
           {"diamond", diamond},
           {"redundant waits", redundant_waits},
           {"two roots", two_roots},
           {"work after the join", work_after_the_join},
           {"events afterwards", events_afterwards},
           {"unrecorded event", unrecorded_event},
           {"two captures", two_captures},
           {"after invalidation", after_invalidation},
           {"default streams", default_streams},
           {"instantiate meanwhile", instantiate_meanwhile},
           {"memory inside", memory_inside},
           {"memory that outlives", [] { memory_that_outlives(0); }},
           {"memory freed on launch",
            [] { memory_that_outlives(cudaGraphInstantiateFlagAutoFreeOnLaunch); }},
           {"pageable copies", pageable_copies},
           {"shapes of copies", shapes_of_copies},
           {"texts", texts},
           {"origin destroyed", origin_destroyed}});
}
