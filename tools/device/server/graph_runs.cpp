#include "server/graph_runs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/wording.hpp"
#include "server/work.hpp"

namespace sim {
namespace {

/// Each node after all that it depends on, and otherwise in the order of their making.
std::vector<const Node*> sorted_nodes(Context& context, const Graph& graph) {
  std::map<const Node*, std::size_t> waiting_for;
  std::map<cudaGraphNode_t, const Node*> ready;
  for (const Node* node : graph.nodes) {
    waiting_for[node] = node->dependencies.size();
    if (node->dependencies.empty()) ready[node->handle] = node;
  }
  std::vector<const Node*> sorted;
  while (!ready.empty()) {
    sorted.push_back(ready.begin()->second);
    ready.erase(ready.begin());
    for (const Node* next : sorted.back()->dependents) {
      if (--waiting_for[next] == 0) ready[next->handle] = next;
    }
  }
  if (sorted.size() == graph.nodes.size()) return sorted;

  // Going back from a node that is stuck, by way of others, ends up in the circle itself.
  const auto is_stuck = [&](const Node* node) { return waiting_for[node] != 0; };
  const Node* node = *std::ranges::find_if(graph.nodes, is_stuck);
  for (std::size_t step = 0; step < graph.nodes.size(); ++step)
    node = *std::ranges::find_if(node->dependencies, is_stuck);
  refuse_graph(
      context, cudaErrorInvalidValue,
      {"graph with a cycle",
       fmt::format("The node made on {} depends, by way of others, on itself.",
                   line_name(context.for_checks(), context.host_calls.site_of(node->work.call))),
       "A graph cannot loop: launch it again instead. A dependency goes from the earlier "
       "node to the later."},
      node->work.call);
}

void log_build(Context& context, const Graph& graph) {
  context.work_log.add_graph_build(std::ranges::count_if(
      graph.nodes, [](const Node* node) { return node->work.type == cudaGraphNodeTypeKernel; }));
}

std::vector<const Node*> sinks_of(const Graph& graph) {
  std::vector<const Node*> sinks;
  for (const Node* node : graph.nodes) {
    if (node->dependents.empty()) sinks.push_back(node);
  }
  return sinks;
}

void demand_memory_is_free(Context& context, const Executable& executable) {
  for (const Executable::Task& task : executable.tasks) {
    Allocation* allocation = task.work.allocated.get();
    if (allocation == nullptr) continue;
    if (context.backlog.holds(executable.last_launch)) context.wait_for(executable.last_launch);
    if (allocation->is_freed) continue;
    if (executable.frees_on_launch) {
      context.release(*allocation);
      continue;
    }
    refuse_graph(context, cudaErrorInvalidValue,
                 {"graph's memory is still allocated",
                  fmt::format("The graph allocates {}, which has not been freed since its last "
                              "launch.",
                              words_for(context.for_checks(), *allocation).name()),
                  "Capture a cudaFreeAsync too, or free it between launches."},
                 task.work.call);
  }
}

}  // namespace

Executable& instantiate(Context& context, Graph& graph, unsigned long long flags) {
  if ((flags & cudaGraphInstantiateFlagDeviceLaunch) != 0)
    throw Unsupported("graphs that kernels launch");
  constexpr unsigned long long known_flags =
      cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
  demand((flags & ~known_flags) == 0);
  if (graph.executables != 0 && graph.has_memory_nodes()) {
    refuse_graph(context, cudaErrorNotSupported,
                 {"graph instantiated twice",
                  "A graph that allocates or frees memory can have one executable graph at a time.",
                  "Launch the first one again, or destroy it."});
  }
  const std::vector<const Node*> nodes = sorted_nodes(context, graph);
  Executable& executable = context.graphs.add_executable();
  executable.source = &graph;
  executable.frees_on_launch = (flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0;
  ++graph.executables;
  for (const Node* node : nodes) {
    executable.task_by_node[node] = executable.tasks.size();
    Executable::Task& task = executable.tasks.emplace_back();
    task.work = node->work;
    for (const Node* dependency : node->dependencies)
      task.after.push_back(executable.task_by_node[dependency]);
  }
  for (const Node* sink : sinks_of(graph))
    executable.sinks.push_back(executable.task_by_node[sink]);
  log_build(context, graph);
  return executable;
}

/// Nodes are paired as CUDA pairs them: the last ones in the order of their making, and from there
/// backwards, each node's dependencies in the order in which they were given.
cudaGraphExecUpdateResultInfo update(Context& context, Executable& executable, const Graph& graph) {
  if (graph.has_memory_nodes()) throw Unsupported("updating a graph that allocates or frees");
  const std::vector<const Node*> sinks = sinks_of(graph);
  if (graph.nodes.size() != executable.tasks.size() || sinks.size() != executable.sinks.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};

  std::vector<const Node*> partners(executable.tasks.size());
  for (std::size_t index = 0; index < sinks.size(); ++index)
    partners[executable.sinks[index]] = sinks[index];
  for (std::size_t index = partners.size(); index-- > 0;) {
    const Executable::Task& task = executable.tasks[index];
    const Node& node = *partners[index];
    if (node.dependencies.size() != task.after.size())
      return {cudaGraphExecUpdateErrorTopologyChanged, node.handle, nullptr};
    if (node.work.type != task.work.type)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, node.handle, nullptr};
    for (std::size_t edge = 0; edge < task.after.size(); ++edge) {
      const Node*& partner = partners[task.after[edge]];
      if (partner != nullptr && partner != node.dependencies[edge])
        return {cudaGraphExecUpdateErrorTopologyChanged, node.handle,
                node.dependencies[edge]->handle};
      partner = node.dependencies[edge];
    }
  }
  for (std::size_t index = 0; index < partners.size(); ++index)
    executable.tasks[index].work = partners[index]->work;
  log_build(context, graph);
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

void launch_graph(Context& context, Executable& executable, const Stream& stream) {
  Timeline& timeline = context.device.timeline;
  demand_memory_is_free(context, executable);
  timeline.make_wait(stream.number, executable.last_launch);
  const Operation launch = timeline.enqueue(stream.number, context.host_calls.capture());
  context.work_log.add(launch, Step::Kind::graph_launch);

  Clock all_done = launch.done();
  std::vector<Clock> done;
  done.reserve(executable.tasks.size());
  for (const Executable::Task& task : executable.tasks) {
    if (context.kernel_fault != cudaSuccess) break;
    Clock after = launch.done();
    for (const std::size_t earlier : task.after) after.include(done[earlier]);
    const Operation operation = timeline.enqueue_node(std::move(after), task.work.call);
    all_done.include(done.emplace_back(operation.done()));
    context.launching_call = task.work.call;
    try {
      submit_work(context, task.is_enabled ? task.work : Work{}, operation);
    } catch (const ApiError&) {
      continue;  // It has been reported. A GPU would not have told the launch either.
    }
  }
  timeline.make_wait(stream.number, all_done);
  executable.last_launch = std::move(all_done);
}

}  // namespace sim
