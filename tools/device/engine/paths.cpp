#include "engine/paths.hpp"

namespace sim {
namespace {

/// Paths in different frames are compared where their call stacks part.
bool is_behind(Path a, Path b) {
  const bool is_shallower = a.frame->depth < b.frame->depth;
  while (a.frame != b.frame) {
    Path& deeper = a.frame->depth > b.frame->depth ? a : b;
    deeper.position = deeper.frame->call_position;
    deeper.frame = deeper.frame->caller;
  }
  if (a.position == b.position) return is_shallower;
  return a.instruction().rank < b.instruction().rank;
}

}  // namespace

bool is_same_place(const Path& a, const Path& b) {
  if (&a.instruction() != &b.instruction()) return false;
  const Frame* first = a.frame;
  const Frame* second = b.frame;
  for (; first->caller != nullptr && second->caller != nullptr;
       first = first->caller, second = second->caller) {
    if (first->call_position != second->call_position ||
        first->caller->function != second->caller->function)
      return false;
  }
  return first->caller == second->caller;
}

void add_path(Warp& warp, const Path& path) {
  if (path.lanes == 0) return;
  for (Path& other : warp.paths) {
    if (other.frame == path.frame && other.position == path.position && other.state == path.state) {
      other.lanes |= path.lanes;
      return;
    }
  }
  warp.paths.push_back(path);
}

std::optional<Path> take_next_path(Warp& warp) {
  Path* next = nullptr;
  for (Path& path : warp.paths) {
    if (path.state == Path::State::ready && (next == nullptr || is_behind(path, *next)))
      next = &path;
  }
  if (next == nullptr) return std::nullopt;
  const Path taken = *next;
  *next = warp.paths.back();
  warp.paths.pop_back();
  return taken;
}

bool wake_paths(Warp& warp, Path::State state) {
  bool woke = false;
  for (std::size_t index = 0; index < warp.paths.size();) {
    Path path = warp.paths[index];
    if (path.state != state) {
      ++index;
      continue;
    }
    warp.paths.erase(warp.paths.begin() + static_cast<std::ptrdiff_t>(index));
    if (state == Path::State::at_barrier) ++path.position;
    path.state = Path::State::ready;
    add_path(warp, path);
    woke = true;
  }
  return woke;
}

}  // namespace sim
