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
  // Field by field: a wide copy of what has just been stored in narrow pieces stalls the processor.
  Path& added = warp.paths.add();
  added.frame = path.frame;
  added.position = path.position;
  added.lanes = path.lanes;
  added.state = path.state;
}

Path* next_path(Warp& warp) {
  if (warp.paths.size() == 1)
    return warp.paths.front().state == Path::State::ready ? warp.paths.begin() : nullptr;
  Path* next = nullptr;
  for (Path& path : warp.paths) {
    if (path.state == Path::State::ready && (next == nullptr || is_behind(path, *next)))
      next = &path;
  }
  return next;
}

bool wake_paths(Warp& warp, Path::State state) {
  if (warp.paths.size() == 1) {
    Path& only = *warp.paths.begin();
    if (only.state != state) return false;
    only.position += state != Path::State::yielded ? 1 : 0;
    only.state = Path::State::ready;
    return true;
  }
  bool woke = false;
  for (Path* next = warp.paths.begin(); next != warp.paths.end();) {
    Path path = *next;
    if (path.state != state) {
      ++next;
      continue;
    }
    warp.paths.remove(*next);
    if (state != Path::State::yielded) ++path.position;
    path.state = Path::State::ready;
    add_path(warp, path);
    woke = true;
  }
  return woke;
}

}  // namespace sim
