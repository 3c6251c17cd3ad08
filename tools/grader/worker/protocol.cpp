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
    coder.field(allocation.on_host);
    coder.field(allocation.is_pinned);
    coder.field(allocation.is_garbage);
    coder.field(allocation.content);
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
  coder.field(request.instructions);
  coder.field(request.host_seconds);
  coder.field(request.needs_steps);
}

}  // namespace

std::string encode_request(const Request& request) {
  Encoder framed;
  std::uint64_t size = 0;
  framed.bytes.reserve(2 * reply_size(request));
  framed.field(size);
  code_fields(framed, request);
  size = framed.bytes.size() - sizeof size;
  std::memcpy(framed.bytes.data(), &size, sizeof size);
  return std::move(framed.bytes);
}

Request decode_request(std::string_view bytes) {
  Request request;
  Decoder decoder(bytes);
  code_fields(decoder, request);
  return request;
}

std::size_t reply_size(const Request& request) {
  std::size_t size = sizeof(ReplyHeader);
  for (const Allocation& allocation : request.allocations) size += 1 + allocation.content.size();
  return size;
}

}  // namespace harness
