/// @file
/// Lets a check keep its own state on an engine object, with that object's lifetime.
#pragma once

#include <memory>
#include <vector>

namespace sim {

class Attachments {
 public:
  /// This object's `State`, made from `arguments` on first use.
  template <class State, class... Arguments>
  State& attached(Arguments&&... arguments) {
    if (auto* state = find_attached<State>()) return *state;
    if (states_.size() <= index<State>) states_.resize(index<State> + 1);
    auto state = std::make_shared<State>(std::forward<Arguments>(arguments)...);
    states_[index<State>] = state;
    return *state;
  }

  template <class State>
  [[nodiscard]] State* find_attached() const {
    return index<State> < states_.size() ? static_cast<State*>(states_[index<State>].get())
                                         : nullptr;
  }

  void detach_all() { states_.clear(); }

 private:
  static inline std::size_t kinds = 0;
  template <class State>
  static inline const std::size_t index = kinds++;

  std::vector<std::shared_ptr<void>> states_;
};

}  // namespace sim
