// Beginning and ending a capture, and questions about it.
#include <utility>

#include "server/capture.hpp"

using namespace sim;

namespace {

bool is_capture_mode(cudaStreamCaptureMode mode) {
  return static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed;
}

cudaError_t capture_info(cudaStream_t handle, cudaStreamCaptureStatus* status,
                         unsigned long long* id, cudaGraph_t* graph, const cudaGraphNode_t** nodes,
                         const cudaGraphEdgeData** edges, size_t* count) {
  return api_call([&](Context& context) {
    const Stream& stream = stream_of(context, handle);
    demand(stream.number != Timeline::legacy_stream ||
               capture_blocking_legacy_stream(context) == nullptr,
           cudaErrorStreamCaptureImplicit);
    if (stream.capture == nullptr) return give(status, cudaStreamCaptureStatusNone);
    if (stream.capture->is_invalidated) return give(status, cudaStreamCaptureStatusInvalidated);
    give(status, cudaStreamCaptureStatusActive);

    std::vector<cudaGraphNode_t> list;
    list.reserve(stream.last_nodes.size());
    for (const Node* node : stream.last_nodes) list.push_back(node->handle);
    if (id != nullptr) *id = address_of(stream.capture->graph->handle);
    if (graph != nullptr) *graph = stream.capture->graph->handle;
    if (nodes != nullptr) *nodes = copy_for_host(context, list);
    if (edges != nullptr)
      *edges = copy_for_host(context, std::vector<cudaGraphEdgeData>(list.size()));
    if (count != nullptr) *count = list.size();
  });
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return api_call([&](Context& context) {
    demand(is_capture_mode(mode));
    begin_capture(context, stream_of(context, stream), mode);
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return api_call([&](Context& context) {
    if (graph != nullptr) *graph = nullptr;
    const Graph& captured = end_capture(context, stream_of(context, stream));
    if (graph != nullptr) *graph = captured.handle;
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return api_call([&](Context& context) {
    demand(mode != nullptr && is_capture_mode(*mode));
    std::swap(*mode, context.thread().capture_mode);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return capture_info(stream, status, nullptr, nullptr, nullptr, nullptr, nullptr);
}

#if CUDART_VERSION >= 13000
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** nodes, const cudaGraphEdgeData** edges,
                                     size_t* count) {
  return capture_info(stream, status, id, graph, nodes, edges, count);
}
#else
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** nodes, size_t* count) {
  return capture_info(stream, status, id, graph, nodes, nullptr, count);
}
cudaError_t cudaStreamGetCaptureInfo_v3(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                        unsigned long long* id, cudaGraph_t* graph,
                                        const cudaGraphNode_t** nodes,
                                        const cudaGraphEdgeData** edges, size_t* count) {
  return capture_info(stream, status, id, graph, nodes, edges, count);
}
#endif
