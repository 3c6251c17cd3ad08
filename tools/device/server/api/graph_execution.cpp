// Executable graphs: making, updating, launching and destroying them.
#include "server/capture.hpp"
#include "server/graph_runs.hpp"

using namespace sim;

namespace {

constexpr const char* launch_after_capture =
    "End the capture first. To make one graph part of another, capture its work again.";

}  // namespace

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return api_call([&](Runtime& runtime) {
    forbid_in_strict_capture(runtime);
    demand(executable != nullptr);
    *executable = instantiate(runtime, graph_of(runtime, graph), flags).handle;
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* how) {
  if (how == nullptr) return cudaErrorInvalidValue;
  const unsigned long long upload = cudaGraphInstantiateFlagUpload;
  const cudaError_t status = cudaGraphInstantiate(executable, graph, how->flags & ~upload);
  how->errNode_out = nullptr;
  how->result_out = status == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
  return status;
}

/// A program may try an update and instantiate anew if it fails, so that is no finding.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  return api_call([&](Runtime& runtime) {
    demand(outcome != nullptr);
    *outcome = update(runtime, executable_of(runtime, executable), graph_of(runtime, graph));
    demand(outcome->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return api_call([&](Runtime& runtime) {
    executable_of(runtime, executable);
    uncaptured_stream(runtime, stream, launch_after_capture);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream) {
  return api_call([&](Runtime& runtime) {
    Executable& executable = executable_of(runtime, handle);
    launch_graph(runtime, executable, uncaptured_stream(runtime, stream, launch_after_capture));
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t handle) {
  return api_call([&](Runtime& runtime) {
    forbid_in_strict_capture(runtime);
    Executable& executable = executable_of(runtime, handle);
    --executable.source->executables;
    executable = {};
    executable.destroyed_by = runtime.host_calls.capture();
  });
}
