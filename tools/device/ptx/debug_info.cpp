#include "ptx/debug_info.hpp"

#include <algorithm>
#include <unordered_map>

namespace sim::ptx {
namespace {

// The numbers are those of the DWARF standard.
enum Tag : std::uint8_t {
  tag_array = 0x01,
  tag_parameter = 0x05,
  tag_pointer = 0x0f,
  tag_reference = 0x10,
  tag_subrange = 0x21,
  tag_variable = 0x34,
};
enum Attribute : std::uint8_t {
  at_location = 0x02,
  at_name = 0x03,
  at_byte_size = 0x0b,
  at_upper_bound = 0x2f,
  at_abstract_origin = 0x31,
  at_count = 0x37,
  at_type = 0x49,
};
constexpr std::uint64_t op_address = 0x03;
constexpr std::uint64_t op_plus_constant = 0x23;
constexpr std::size_t unit_header_bytes = 11;
constexpr int longest_type_chain = 64;

struct Damaged {};

class Cursor {
 public:
  Cursor(const Data& data, std::size_t start) : at(start), bytes_(data.bytes) {}

  [[nodiscard]] bool done() const { return at >= bytes_.size(); }
  std::uint64_t fixed(unsigned count) {
    std::uint64_t value = 0;
    for (unsigned byte = 0; byte < count; ++byte) {
      if (done()) throw Damaged{};
      value |= std::uint64_t{bytes_[at++]} << (8 * byte);
    }
    return value;
  }
  std::uint64_t leb128() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 70; shift += 7) {
      const std::uint64_t byte = fixed(1);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw Damaged{};
  }
  std::string_view text() {
    const std::size_t start = at;
    while (fixed(1) != 0) {
    }
    return {reinterpret_cast<const char*>(bytes_.data()) + start, at - start - 1};
  }

  std::size_t at;

 private:
  const std::vector<std::uint8_t>& bytes_;
};

struct Abbreviation {
  std::uint64_t tag = 0;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> attributes;  // With their forms.
};

struct Entry {
  std::uint64_t tag = 0;
  std::string_view name;
  std::uint64_t type = 0;
  std::uint64_t origin = 0;
  std::uint64_t bytes = 0;
  std::uint64_t count = 0;
  std::vector<std::uint64_t> sides;
  std::string_view symbol;
  std::uint64_t offset = 0;
};

class DebugInfoReader {
 public:
  DebugInfoReader(const Data& abbreviations, const Data& info) : info_(info) {
    try {
      read_abbreviations(abbreviations);
      read_entries();
    } catch (const Damaged&) {
      entries_.clear();  // Half a table could give a variable the wrong extent.
    }
  }

  [[nodiscard]] SourceVariables variables() const {
    SourceVariables found;
    for (const auto& [offset, entry] : entries_) {
      if (entry.symbol.empty() || (entry.tag != tag_variable && entry.tag != tag_parameter))
        continue;
      const auto origin = entries_.find(entry.origin);
      const Entry& declared = origin == entries_.end() ? entry : origin->second;
      SourceVariable variable{std::string(declared.name), entry.offset, 0, "", 0};
      describe_type(declared.type, variable);
      found[entry.symbol].push_back(std::move(variable));
    }
    return found;
  }

 private:
  void read_abbreviations(const Data& data) {
    Cursor cursor(data, 0);
    while (const std::uint64_t code = cursor.leb128()) {
      Abbreviation& abbreviation = abbreviations_[code];
      abbreviation.tag = cursor.leb128();
      cursor.fixed(1);
      for (std::uint64_t name = cursor.leb128(), form = cursor.leb128(); name != 0;
           name = cursor.leb128(), form = cursor.leb128()) {
        abbreviation.attributes.emplace_back(name, form);
      }
    }
  }

  void read_entries() {
    Cursor cursor(info_, unit_header_bytes);
    Entry* array = nullptr;
    while (!cursor.done()) {
      const std::size_t offset = cursor.at;
      const std::uint64_t code = cursor.leb128();
      if (code == 0) continue;
      const auto abbreviation = abbreviations_.find(code);
      if (abbreviation == abbreviations_.end()) throw Damaged{};
      Entry& entry = entries_[offset];
      entry.tag = abbreviation->second.tag;

      for (const auto& [name, form] : abbreviation->second.attributes) {
        read_attribute(cursor, name, form, entry);
      }
      if (entry.tag == tag_array) array = &entry;
      if (entry.tag == tag_subrange && array != nullptr) array->sides.push_back(entry.count);
    }
  }

  void read_attribute(Cursor& cursor, std::uint64_t name, std::uint64_t form, Entry& entry) const {
    std::uint64_t value = 0;
    switch (form) {
      case 0x0a:
      case 0x0b:
      case 0x0c:
      case 0x11: value = cursor.fixed(1); break;
      case 0x03:
      case 0x05:
      case 0x12: value = cursor.fixed(2); break;
      case 0x04:
      case 0x06:
      case 0x0e:
      case 0x10:
      case 0x13:
      case 0x17: value = cursor.fixed(4); break;
      case 0x01:
      case 0x07:
      case 0x14: value = cursor.fixed(8); break;
      case 0x09:
      case 0x0d:
      case 0x0f:
      case 0x15:
      case 0x18: value = cursor.leb128(); break;
      case 0x19: break;
      case 0x08: {
        const std::string_view text = cursor.text();
        if (name == at_name) entry.name = text;
        return;
      }
      default: throw Damaged{};
    }
    const bool is_block =
        form == 0x03 || form == 0x04 || form == 0x09 || form == 0x0a || form == 0x18;
    if (is_block) {
      if (value > info_.bytes.size()) throw Damaged{};
      if (name == at_location) read_location(Cursor(info_, cursor.at), cursor.at + value, entry);
      cursor.at += value;
      return;
    }
    switch (name) {
      case at_type: entry.type = value; break;
      case at_abstract_origin: entry.origin = value; break;
      case at_byte_size: entry.bytes = value; break;
      case at_count: entry.count = value; break;
      case at_upper_bound: entry.count = value + 1; break;
      default: break;
    }
  }

  /// Keeps only `symbol` and `symbol + offset`; anything else is in a register or behind a pointer.
  void read_location(Cursor cursor, std::size_t end, Entry& entry) const {
    if (cursor.at == end || cursor.fixed(1) != op_address) return;
    const auto relocation =
        std::ranges::lower_bound(info_.relocations, cursor.at, {}, &Relocation::offset);
    if (relocation == info_.relocations.end() || relocation->offset != cursor.at) return;
    cursor.fixed(8);
    if (cursor.at < end) {
      if (cursor.fixed(1) != op_plus_constant) return;
      entry.offset = cursor.leb128();
    }
    if (cursor.at == end) entry.symbol = relocation->symbol;
  }

  void describe_type(std::uint64_t type, SourceVariable& variable) const {
    std::uint64_t count = 1;
    for (int step = 0; step < longest_type_chain; ++step) {
      const auto found = entries_.find(type);
      if (found == entries_.end()) return;
      const Entry& entry = found->second;
      const bool is_pointer = entry.tag == tag_pointer || entry.tag == tag_reference;
      if (entry.tag == tag_array) {
        for (const std::uint64_t side : entry.sides) count *= variable.sides.emplace_back(side);
      } else if (is_pointer || entry.bytes != 0) {
        variable.element_type = is_pointer ? "pointer" : entry.name;
        variable.element_bytes = is_pointer ? 8 : entry.bytes;
        variable.bytes = count * variable.element_bytes;
        return;
      }
      type = entry.type;
    }
  }

  const Data& info_;
  std::unordered_map<std::uint64_t, Abbreviation> abbreviations_;
  std::map<std::uint64_t, Entry> entries_;
};

}  // namespace

SourceVariables read_source_variables(const Module& module) {
  const auto abbreviations = module.sections.find(".debug_abbrev");
  const auto info = module.sections.find(".debug_info");
  if (abbreviations == module.sections.end() || info == module.sections.end()) return {};
  return DebugInfoReader(abbreviations->second, info->second).variables();
}

}  // namespace sim::ptx
