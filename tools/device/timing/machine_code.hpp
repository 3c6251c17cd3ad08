/// @file
/// A kernel's machine instructions, as nvdisasm lists them with their PTX lines and encodings.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sim::timing {

/// Where an instruction goes once it is issued. The first few are pipes, of which each scheduler
/// has its own.
enum class Unit : std::uint8_t {
  fp32,
  integer,   ///< Also logic, comparisons and moves.
  multiply,  ///< Of integers.
  fp64,
  fp16,
  special,  ///< `__sinf` and its like, and most conversions.
  tensor,
  none,  ///< Needs only its turn to be issued.
  memory,
  constant,
  shuffle,
  barrier,
  fence,
  commit_copies,
  await_copies,
  await_products
};
constexpr unsigned pipe_count = static_cast<unsigned>(Unit::none);

struct MachineInstruction {
  static constexpr std::uint8_t no_scoreboard = 7;

  std::string opcode;  ///< With its modifiers, as in "LDG.E.128".
  int ptx_line = 0;    ///< 0 inside the routines that ptxas adds.
  Unit unit = Unit::none;
  float passes = 1;        ///< Through its pipe, as a multiple of that pipe's usual instruction.
  std::uint8_t bytes = 4;  ///< That each lane loads or stores.
  bool is_guarded = false;
  bool is_local = false;
  bool is_store = false;
  bool bypasses_l1 = false;
  bool is_async_copy = false;
  bool is_bulk_copy = false;
  std::uint16_t product_cols = 0;  ///< Of a `wgmma`,
  bool takes_registers = false;    ///< whose left factor may be in registers,
  bool commits_products = false;   ///< and which may be the last of its group.
  bool is_retried = false;         ///< The compare-and-swap of a loop that stands for an atomic.
  bool is_increment = false;  ///< A shared atomic that adds 1, and takes equal addresses at once.

  // ptxas schedules each instruction itself. Results that take a varying time go through six
  // scoreboards.
  std::uint8_t stall = 1;  ///< Cycles until the warp's next instruction.
  std::uint8_t result_scoreboard = no_scoreboard;
  std::uint8_t source_scoreboard = no_scoreboard;
  std::uint8_t awaited_scoreboards = 0;
  /// Operands from the even and the odd registers; and those that are left if the last instruction
  /// was the same warp's, and has kept some.
  std::array<std::uint8_t, 2> reads{};
  std::array<std::uint8_t, 2> reads_beyond_reuse{};
  std::uint8_t groups_left = 0;  ///< That a wait for copies or products leaves in flight.

  [[nodiscard]] bool is(std::string_view stem) const {
    return opcode.starts_with(stem) && (opcode.size() == stem.size() || opcode[stem.size()] == '.');
  }
};

struct MachineBlock {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  std::vector<std::uint32_t> successors = {};
  std::string callee = {};  ///< Of the call that ends it.
};

/// The kernel starts at block 0. The functions that it calls follow it.
struct MachineCode {
  std::vector<MachineInstruction> instructions;
  std::vector<MachineBlock> blocks;
  std::map<std::string, std::uint32_t, std::less<>> block_at_label;
};

/// Empty if the listing has no such kernel.
MachineCode read_machine_code(std::string_view listing, std::string_view symbol);

}  // namespace sim::timing
