#include "runtime/graphs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/runtime.hpp"

namespace sim {
namespace {

constexpr std::uint64_t first_graph_handle = 0x2d20'0000'0000;
constexpr std::uint64_t first_node_handle = 0x2d40'0000'0000;
constexpr std::uint64_t first_executable_handle = 0x2d60'0000'0000;

template <class Object>
Object& add_with_handle(std::deque<Object>& objects, std::uint64_t first_handle) {
  Object& object = objects.emplace_back();
  object.handle =
      static_cast<decltype(object.handle)>(pointer_to(first_handle + objects.size() - 1));
  return object;
}

template <class Object>
Object* find_by_handle(std::deque<Object>& objects, std::uint64_t first_handle, void* handle) {
  const std::uint64_t index = address_of(handle) - first_handle;
  return index < objects.size() ? &objects[index] : nullptr;
}

template <class Object>
Object& living(Runtime& runtime, Object* object, const char* what, const char* origin) {
  if (object == nullptr) {
    runtime.refuse(
        cudaErrorInvalidValue, "uninitialized",
        {fmt::format("{} that was never created", what),
         fmt::format("This call was given a value that is no {}.", what),
         fmt::format("It comes from {}. Check that this was called, and succeeded.", origin)});
  }
  if (object->destroyed_by != 0) {
    runtime.refuse(cudaErrorInvalidValue, "use-after-free",
                   {fmt::format("{} used after it was destroyed", what),
                    fmt::format("The {} given to this call has been destroyed.", what),
                    "Destroy each once, after its last use. A graph takes its nodes with it."},
                   runtime.host_calls.site_of(object->destroyed_by));
  }
  return *object;
}

}  // namespace

bool Graph::has_memory_nodes() const {
  return std::ranges::any_of(nodes, [](const Node* node) {
    return node->work.type == cudaGraphNodeTypeMemAlloc ||
           node->work.type == cudaGraphNodeTypeMemFree;
  });
}

Graph& Graphs::add_graph() { return add_with_handle(graphs_, first_graph_handle); }

Node& Graphs::add_node(Graph& graph, Work work, const std::vector<Node*>& dependencies) {
  Node& node = add_with_handle(nodes_, first_node_handle);
  node.graph = &graph;
  node.work = std::move(work);
  graph.nodes.push_back(&node);
  for (Node* dependency : dependencies) add_edge(*dependency, node);
  return node;
}

Executable& Graphs::add_executable() {
  return add_with_handle(executables_, first_executable_handle);
}

void Graphs::destroy(Graph& graph, HostCall call) {
  for (Node* node : graph.nodes) {
    *node = {};
    node->destroyed_by = call;
  }
  graph.nodes = {};
  graph.destroyed_by = call;
}

Graph* Graphs::find(cudaGraph_t handle) {
  return find_by_handle(graphs_, first_graph_handle, handle);
}
Node* Graphs::find(cudaGraphNode_t handle) {
  return find_by_handle(nodes_, first_node_handle, handle);
}
Executable* Graphs::find(cudaGraphExec_t handle) {
  return find_by_handle(executables_, first_executable_handle, handle);
}

Graph& graph_of(Runtime& runtime, cudaGraph_t handle) {
  return living(runtime, runtime.graphs.find(handle), "graph",
                "cudaStreamEndCapture or cudaGraphCreate");
}
Node& node_of(Runtime& runtime, cudaGraphNode_t handle) {
  return living(runtime, runtime.graphs.find(handle), "graph node",
                "cudaGraphGetNodes or a call that adds a node");
}
Executable& executable_of(Runtime& runtime, cudaGraphExec_t handle) {
  return living(runtime, runtime.graphs.find(handle), "executable graph", "cudaGraphInstantiate");
}

Node& node_in(Runtime& runtime, const Graph& graph, cudaGraphNode_t handle) {
  Node& node = node_of(runtime, handle);
  if (node.graph == &graph) return node;
  refuse_graph(runtime, cudaErrorInvalidValue,
               {"node of another graph", "A node given to this call belongs to another graph.",
                "A dependency joins two nodes of one graph."},
               node.work.call);
}

void add_edge(Node& from, Node& to) {
  from.dependents.push_back(&to);
  to.dependencies.push_back(&from);
}

void refuse_graph(Runtime& runtime, cudaError_t status, Explanation explanation, HostCall other) {
  runtime.refuse(status, "bad-graph", std::move(explanation), runtime.host_calls.site_of(other));
}

}  // namespace sim
