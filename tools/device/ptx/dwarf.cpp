#include "ptx/dwarf.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace sim::ptx {
namespace {

// The numbers are those of the DWARF standard.
enum Tag : std::uint8_t {
  tag_array = 0x01,
  tag_parameter = 0x05,
  tag_member = 0x0d,
  tag_pointer = 0x0f,
  tag_reference = 0x10,
  tag_subrange = 0x21,
  tag_function = 0x2e,
  tag_variable = 0x34,
};
enum Attribute : std::uint8_t {
  at_location = 0x02,
  at_name = 0x03,
  at_byte_size = 0x0b,
  at_low_pc = 0x11,
  at_high_pc = 0x12,
  at_upper_bound = 0x2f,
  at_abstract_origin = 0x31,
  at_count = 0x37,
  at_specification = 0x47,
  at_type = 0x49,
};
constexpr std::uint64_t op_address = 0x03;
constexpr std::uint64_t op_plus_constant = 0x23;
constexpr std::uint64_t op_frame_base = 0x91;
constexpr std::uint64_t newest_version = 4;
constexpr int longest_type_chain = 64;

struct Damaged {};

class Cursor {
 public:
  Cursor(std::span<const std::uint8_t> bytes, std::size_t start) : at(start), bytes_(bytes) {}

  [[nodiscard]] bool done() const { return at >= bytes_.size(); }
  std::uint64_t fixed(unsigned count) {
    std::uint64_t value = 0;
    for (unsigned byte = 0; byte < count; ++byte) {
      if (done()) throw Damaged{};
      value |= std::uint64_t{bytes_[at++]} << (8 * byte);
    }
    return value;
  }
  std::uint64_t leb128(bool is_signed = false) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 70; shift += 7) {
      const std::uint64_t byte = fixed(1);
      value |= (byte & 0x7f) << shift;
      if (byte >= 0x80) continue;
      const bool is_negative = is_signed && byte >= 0x40 && shift + 7 < 64;
      return is_negative ? value | ~std::uint64_t{0} << (shift + 7) : value;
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
  std::span<const std::uint8_t> bytes_;
};

struct Abbreviation {
  std::uint64_t tag = 0;
  bool has_children = false;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> attributes;  // With their forms.
};

struct Scope {
  std::uint64_t begin = 0;
  std::uint64_t bytes = 0;
};

struct Entry {
  std::uint64_t at = 0;
  std::uint64_t tag = 0;
  std::string_view name = {};
  std::uint64_t type = 0;
  std::uint64_t origin = 0;
  std::uint64_t bytes = 0;
  std::uint64_t count = 0;
  std::vector<std::uint64_t> sides = {};
  Scope scope = {};
  std::size_t location = 0;
  std::size_t location_end = 0;
};

class DwarfReader {
 public:
  explicit DwarfReader(const DwarfSections& sections) : sections_(sections) {}

  /// @throws Damaged
  std::vector<PlacedVariable> variables() {
    for (Cursor cursor(sections_.info, 0); !cursor.done();) read_unit(cursor);
    std::vector<PlacedVariable> found;
    for (const Entry& entry : entries_) {
      PlacedVariable placed;
      if ((entry.tag != tag_variable && entry.tag != tag_parameter) || !locate(entry, placed))
        continue;
      const Entry* origin = entry_at(entry.origin);
      const Entry& declared = origin != nullptr ? *origin : entry;
      placed.variable.name = declared.name;
      describe_type(entry.type != 0 ? entry.type : declared.type, placed.variable);
      found.push_back(std::move(placed));
    }
    return found;
  }

 private:
  [[nodiscard]] const Entry* entry_at(std::uint64_t at) const {
    const auto found = std::ranges::lower_bound(entries_, at, {}, &Entry::at);
    return found != entries_.end() && found->at == at ? &*found : nullptr;
  }

  void read_abbreviations(std::size_t start) {
    abbreviations_.clear();
    Cursor cursor(sections_.abbreviations, start);
    while (const std::uint64_t code = cursor.leb128()) {
      Abbreviation& abbreviation = abbreviations_[code];
      abbreviation.tag = cursor.leb128();
      abbreviation.has_children = cursor.fixed(1) != 0;
      for (std::uint64_t name = cursor.leb128(), form = cursor.leb128(); name != 0;
           name = cursor.leb128(), form = cursor.leb128()) {
        abbreviation.attributes.emplace_back(name, form);
      }
    }
  }

  void read_unit(Cursor& cursor) {
    unit_ = cursor.at;
    const std::uint64_t bytes = cursor.fixed(4);
    // In PTX the length can be a distance between labels, which reads as 0.
    const std::size_t end = bytes != 0 ? cursor.at + bytes : sections_.info.size();
    if (cursor.fixed(2) <= newest_version) {
      read_abbreviations(cursor.fixed(4));
      cursor.fixed(1);
      read_entries(cursor, std::min(end, sections_.info.size()));
    }
    cursor.at = std::max(cursor.at, end);
  }

  void read_entries(Cursor& cursor, std::size_t end) {
    std::vector<Scope> scopes;
    while (cursor.at < end) {
      Entry entry{cursor.at};
      const std::uint64_t code = cursor.leb128();
      if (code == 0) {
        if (!scopes.empty()) scopes.pop_back();
        continue;
      }
      const auto found = abbreviations_.find(code);
      if (found == abbreviations_.end()) throw Damaged{};
      const Abbreviation& abbreviation = found->second;
      entry.tag = abbreviation.tag;
      for (const auto& [name, form] : abbreviation.attributes)
        read_attribute(cursor, name, form, entry);

      if (entry.scope.bytes == 0 && entry.tag != tag_function && !scopes.empty())
        entry.scope = scopes.back();
      if (abbreviation.has_children) scopes.push_back(entry.scope);
      keep_if_needed(std::move(entry));
    }
  }

  /// Most of a C++ program's entries declare functions and members.
  void keep_if_needed(Entry entry) {
    if (entry.tag == tag_subrange) {
      if (!entries_.empty() && entries_.back().tag == tag_array)
        entries_.back().sides.push_back(entry.count);
    } else if (entry.tag != tag_function && entry.tag != tag_member &&
               (entry.tag != tag_parameter || !entry.name.empty() || entry.location != 0)) {
      entries_.push_back(std::move(entry));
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
    const bool is_within_unit = form >= 0x11 && form <= 0x15;
    const bool is_block =
        form == 0x03 || form == 0x04 || form == 0x09 || form == 0x0a || form == 0x18;
    if (is_block) {
      if (value > sections_.info.size()) throw Damaged{};
      if (name == at_location) {
        entry.location = cursor.at;
        entry.location_end = cursor.at + value;
      }
      cursor.at += value;
      return;
    }
    if (is_within_unit) value += unit_;
    switch (name) {
      case at_name:
        if (value < sections_.strings.size()) entry.name = Cursor(sections_.strings, value).text();
        break;
      case at_type: entry.type = value; break;
      case at_specification:
      case at_abstract_origin: entry.origin = value; break;
      case at_low_pc: entry.scope.begin = value; break;
      case at_high_pc: entry.scope.bytes = form == 0x01 ? value - entry.scope.begin : value; break;
      case at_byte_size: entry.bytes = value; break;
      case at_count: entry.count = is_within_unit ? 0 : value; break;
      case at_upper_bound: entry.count = is_within_unit ? 0 : value + 1; break;
      default: break;
    }
  }

  [[nodiscard]] bool locate(const Entry& entry, PlacedVariable& placed) const {
    if (entry.location == entry.location_end) return false;
    Cursor cursor(sections_.info, entry.location);
    const std::uint64_t operation = cursor.fixed(1);
    if (operation == op_frame_base) {
      placed.is_in_frame = true;
      placed.variable.offset = cursor.leb128(true);
      placed.scope_begin = entry.scope.begin;
      placed.scope_end = entry.scope.begin + entry.scope.bytes;
    } else if (operation == op_address) {
      placed.address_at = cursor.at;
      placed.address = cursor.fixed(8);
      if (cursor.at < entry.location_end) {
        if (cursor.fixed(1) != op_plus_constant) return false;
        placed.variable.offset = cursor.leb128();
      }
    } else {
      return false;
    }
    return cursor.at == entry.location_end;
  }

  void describe_type(std::uint64_t type, SourceVariable& variable) const {
    std::uint64_t count = 1;
    for (int step = 0; step < longest_type_chain; ++step) {
      const Entry* found = entry_at(type);
      if (found == nullptr) return;
      const Entry& entry = *found;
      const bool is_pointer = entry.tag == tag_pointer || entry.tag == tag_reference;
      if (entry.tag == tag_array) {
        for (const std::uint64_t side : entry.sides) count *= variable.sides.emplace_back(side);
      } else if (is_pointer || entry.bytes != 0) {
        variable.element_type = is_pointer ? "pointer" : entry.name;
        if (entry.tag == tag_reference) variable.element_type = "reference";
        variable.element_bytes = is_pointer ? 8 : entry.bytes;
        variable.bytes = count * variable.element_bytes;
        return;
      }
      type = entry.type;
    }
  }

  DwarfSections sections_;
  std::size_t unit_ = 0;
  std::unordered_map<std::uint64_t, Abbreviation> abbreviations_;
  std::vector<Entry> entries_;  ///< In the order of the section.
};

}  // namespace

std::vector<PlacedVariable> read_dwarf_variables(const DwarfSections& sections) {
  try {
    return DwarfReader(sections).variables();
  } catch (const Damaged&) {
    return {};  // Half a table could give a variable the wrong extent.
  }
}

}  // namespace sim::ptx
