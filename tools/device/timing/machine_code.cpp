#include "timing/machine_code.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

#include "timing/opcodes.hpp"

namespace sim::timing {
namespace {

/// The number that follows the last `mark`, or 0.
std::uint64_t number_after(std::string_view text, std::string_view mark, int base) {
  std::uint64_t number = 0;
  if (const std::size_t at = text.rfind(mark); at != std::string_view::npos)
    std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), number, base);
  return number;
}

/// From the second word of the encoding, whose layout is the same from `sm_70` to `sm_90`.
void read_schedule(std::uint64_t word, MachineInstruction& instruction) {
  const auto field = [&](unsigned first, unsigned bits) {
    return static_cast<std::uint8_t>(word >> first & ((1U << bits) - 1));
  };
  instruction.stall = std::max<std::uint8_t>(field(41, 4), 1);
  instruction.result_scoreboard = field(46, 3);
  instruction.source_scoreboard = field(49, 3);
  instruction.awaited_scoreboards = field(52, 6);
}

/// Both a branch's "`(.L_x_3)" and a table's list of them.
std::vector<std::string> labels_in(std::string_view operands) {
  std::vector<std::string> labels;
  for (std::size_t at = 0; (at = operands.find(".L_", at)) != std::string_view::npos;) {
    const std::size_t end = operands.find_first_of("),\" ", at);
    labels.emplace_back(operands.substr(at, end - at));
    at = end;
  }
  return labels;
}

class Reader {
 public:
  void read(const std::string& line) {
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string::npos) return;
    const std::string_view text = std::string_view(line).substr(start);
    if (text.starts_with("//##")) {
      if (!is_in_routine_) ptx_line_ = static_cast<int>(number_after(text, "line ", 10));
    } else if (text.starts_with("/* 0x") && !code_.instructions.empty()) {
      read_schedule(number_after(text, "0x", 16), code_.instructions.back());
    } else if (text.starts_with("/*")) {
      read_instruction(text.substr(text.find("*/") + 2));
    } else if (start == 0 && text.ends_with(':')) {
      read_label(text.substr(0, text.size() - 1));
    }
  }

  MachineCode finish() {
    for (const auto& [block, label] : jumps_) {
      const auto target = code_.block_at_label.find(label);
      if (target != code_.block_at_label.end())
        code_.blocks[block].successors.push_back(target->second);
    }
    return std::move(code_);
  }

 private:
  void read_label(std::string_view label) {
    if (!label.starts_with('.')) is_in_routine_ = label.starts_with("$__internal");
    if (is_in_routine_) ptx_line_ = 0;
    unplaced_labels_.emplace_back(label);
    is_block_open_ = false;
  }

  void open_block() {
    const auto number = static_cast<std::uint32_t>(code_.blocks.size());
    if (number > 0 && falls_through_) code_.blocks.back().successors.push_back(number);
    for (std::string& label : unplaced_labels_) code_.block_at_label[std::move(label)] = number;
    unplaced_labels_.clear();
    code_.blocks.push_back({.first = static_cast<std::uint32_t>(code_.instructions.size())});
    is_block_open_ = falls_through_ = true;
  }

  void read_instruction(std::string_view text) {
    if (!is_block_open_) open_block();
    std::istringstream words{std::string(text.substr(0, text.find(';')))};
    MachineInstruction& instruction = code_.instructions.emplace_back();
    words >> instruction.opcode;
    instruction.is_guarded = instruction.opcode.starts_with('@');
    if (instruction.is_guarded) words >> instruction.opcode;
    std::string operands;
    std::getline(words >> std::ws, operands);
    instruction.ptx_line = ptx_line_;
    classify(instruction);
    if (instruction.is("DEPBAR") || instruction.unit == Unit::await_products)
      instruction.groups_left = number_after(operands, "0x", 16);
    if (const std::size_t tiles = operands.find("gdesc"); tiles != std::string::npos) {
      instruction.product_cols = number_after(instruction.opcode, ".64x", 10);
      instruction.takes_registers = operands.rfind(',', tiles) != operands.find(',');
      instruction.commits_products = operands.find("gsb") != std::string::npos;
    }
    if (instruction.unit <= Unit::multiply) count_reads(instruction, operands);
    code_.blocks.back().end = code_.instructions.size();
    end_block_at(instruction, operands);
  }

  void count_reads(MachineInstruction& instruction, const std::string& operands) {
    std::istringstream list(operands.substr(operands.find(',') + 1));
    std::set<int> read;
    std::size_t place = 0;
    for (std::string operand; std::getline(list, operand, ',') && place < kept_.size();) {
      const std::size_t start = operand.find_first_not_of(" -~|!");
      if (start == std::string::npos || operand[start] == 'P') continue;
      const bool is_register = operand[start] == 'R' && operand[start + 1] != 'Z';
      const int number = is_register ? static_cast<int>(number_after(operand, "R", 10)) : -1;
      if (is_register && read.insert(number).second) {
        ++instruction.reads[number % 2];
        if (kept_[place][number % 2] != number) ++instruction.reads_beyond_reuse[number % 2];
        kept_[place][number % 2] = operand.find(".reuse") != std::string::npos ? number : -1;
      }
      ++place;
    }
  }

  void end_block_at(const MachineInstruction& instruction, const std::string& operands) {
    const std::vector<std::string> labels = labels_in(operands);
    // A call of a plain label is a far jump.
    const bool is_call = instruction.is("CALL") && labels.empty();
    const bool leaves = instruction.is("EXIT") || instruction.is("RET");
    const bool jumps =
        instruction.is("BRA") || instruction.is("BRX") || (instruction.is("CALL") && !is_call);
    // The other way is for lanes that have parted where ptxas expects them together.
    if (instruction.is("BRA.DIV") || !(is_call || leaves || jumps)) return;
    is_block_open_ = false;
    if (is_call) {
      const std::size_t start = operands.find('(') + 1;
      code_.blocks.back().callee = operands.substr(start, operands.find(')') - start);
      return;
    }
    const bool has_condition = instruction.is("BRA") && !operands.starts_with('`');
    falls_through_ = instruction.is_guarded || has_condition;
    for (const std::string& label : labels) jumps_.emplace_back(code_.blocks.size() - 1, label);
  }

  MachineCode code_;
  std::vector<std::pair<std::size_t, std::string>> jumps_;
  std::vector<std::string> unplaced_labels_;
  std::array<std::array<int, 2>, 3> kept_{
      {{-1, -1}, {-1, -1}, {-1, -1}}};  ///< By operand, then by bank.
  int ptx_line_ = 0;
  bool is_block_open_ = false;
  bool falls_through_ = false;
  bool is_in_routine_ = false;
};

}  // namespace

MachineCode read_machine_code(std::string_view listing, std::string_view symbol) {
  const std::size_t start = listing.find("\n.text." + std::string(symbol) + ":\n");
  if (start == std::string_view::npos) return {};
  std::istringstream lines{
      std::string(listing.substr(start, listing.find("\n//----", start) - start))};
  Reader reader;
  for (std::string line; std::getline(lines, line);) reader.read(line);
  return reader.finish();
}

}  // namespace sim::timing
