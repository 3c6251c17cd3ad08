#include "grader/worker/protocol.hpp"

#include <cstring>
#include <stdexcept>
#include <utility>

namespace harness {
namespace {

class Encoder {
 public:
  template <class Plain>
  void field(const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void field(const std::string& text) {
    length(text);
    bytes += text;
  }
  template <class Sequence>
  void length(const Sequence& items) {
    field(std::uint64_t{items.size()});
  }

  std::string bytes;
};

class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <class Plain>
  void field(Plain& value) {
    take(&value, sizeof value);
  }
  void field(std::string& text) {
    length(text);
    take(text.data(), text.size());
  }
  template <class Sequence>
  void length(Sequence& items) {
    std::uint64_t size = 0;
    field(size);
    items.resize(size);
  }

 private:
  void take(void* into, std::size_t count) {
    if (count > rest_.size()) throw std::runtime_error("the request is cut short");
    std::memcpy(into, rest_.data(), count);
    rest_.remove_prefix(count);
  }

  std::string_view rest_;
};

/// The one list of fields, which serves both directions.
template <class Coder, class AnyRequest>
void code_fields(Coder& coder, AnyRequest& request) {
  coder.length(request.allocations);
  for (auto& allocation : request.allocations) {
    coder.field(allocation.name);
    coder.field(allocation.elements);
    coder.field(allocation.element_bytes);
    coder.field(allocation.bytes);
    coder.field(allocation.on_host);
    coder.field(allocation.is_output);
    coder.field(allocation.is_pinned);
    coder.field(allocation.is_managed);
    coder.field(allocation.is_garbage);
    coder.field(allocation.filling);
    coder.field(allocation.vast_bytes);
    coder.length(allocation.targets);
    for (auto& target : allocation.targets) coder.field(target);
  }
  for (auto* words : {&request.arguments, &request.questioned}) {
    coder.length(*words);
    for (auto& word : *words) {
      coder.field(word.bits);
      coder.field(word.allocation);
    }
  }
  coder.field(request.follows_non_finite);
  coder.field(request.instructions);
  coder.field(request.host_seconds);
  coder.field(request.stalled_instructions);
  coder.field(request.needs_steps);
  coder.field(request.is_sampled);
  coder.field(request.host_view);
  for (auto* swaps : {&request.swapped_loads, &request.swapped_stores}) {
    coder.length(*swaps);
    for (auto& [word, replacement] : *swaps) {
      coder.field(word);
      coder.field(replacement);
    }
  }
}

}  // namespace

std::string repeated(std::uint64_t word, std::size_t bytes) {
  std::string text(reinterpret_cast<const char*>(&word), sizeof word);
  text.reserve(bytes);
  while (text.size() < bytes) text.append(text, 0, bytes - text.size());
  text.resize(bytes);
  return text;
}

std::string Allocation::on_entry() const {
  return filling ? repeated(*filling, bytes) : std::string(content);
}

void encode_request(const Request& request, const std::function<void(std::string_view)>& send) {
  Encoder framed;
  std::uint64_t size = 0;
  framed.field(size);
  code_fields(framed, request);
  size = framed.bytes.size() - sizeof size;
  std::memcpy(framed.bytes.data(), &size, sizeof size);
  std::string& unsent = framed.bytes;
  for (const Allocation& allocation : request.allocations) {
    if (unsent.size() + allocation.content.size() > piece_bytes) send(std::exchange(unsent, {}));
    if (allocation.content.size() > piece_bytes) {
      send(allocation.content);
    } else {
      unsent += allocation.content;
    }
  }
  send(unsent);
}

Request decode_request(std::string_view fields) {
  Request request;
  Decoder decoder(fields);
  code_fields(decoder, request);
  return request;
}

}  // namespace harness
