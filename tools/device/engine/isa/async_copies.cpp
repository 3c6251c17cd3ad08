// `cp.async` runs as a load into spare registers and a store from them, so that every check sees
// two ordinary accesses. When the bytes may be relied on is for the race check to judge.
#include "engine/device.hpp"
#include "engine/isa/access_decoding.hpp"
#include "engine/isa/bulk_copies.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"
#include "engine/isa/mbarriers.hpp"
#include "engine/isa/memory_access.hpp"

namespace sim {
namespace {

constexpr unsigned copy_word_bytes = 4;

/// The loads that a source shorter than its copy is read with. Each word has these, in this order.
enum WordPiece : std::uint8_t {
  whole_word_piece,
  first_byte,
  first_half,
  third_byte,
  pieces_per_word
};

/// `lanes` all read `bytes`, which are fewer than the copy's.
void load_short_source(Warp& warp, const Instruction& whole, Lanes lanes, unsigned bytes) {
  const Instruction* pieces = &warp.frame->function->pieces[whole.target];
  const auto load = [&](WordPiece piece) { pieces[piece].execute(warp, pieces[piece], lanes); };
  for (; bytes >= copy_word_bytes; bytes -= copy_word_bytes, pieces += pieces_per_word)
    load(whole_word_piece);
  if (bytes != 0) load(bytes == 1 ? first_byte : first_half);
  if (bytes != 3) return;
  load(third_byte);
  for (const unsigned lane : EachLane{lanes})
    warp.result(pieces[first_half])[lane] |= warp.result(pieces[third_byte])[lane] << 16;
}

/// The second source is the number of bytes to read. The rest of the copy is zeros.
void load_copy_source(Warp& warp, const Instruction& whole, Lanes lanes) {
  std::array<Lanes, 17> by_size{};
  for (const unsigned lane : EachLane{lanes}) {
    const auto size = static_cast<std::uint32_t>(warp.source(whole, 1)[lane]);
    const bool is_misaligned =
        (warp.source(whole, 0)[lane] + whole.offset) % whole.access_bytes != 0;
    const bool is_whole = size >= whole.access_bytes || (size != 0 && is_misaligned);
    by_size[is_whole ? whole.access_bytes : size] |= lane_bit(lane);
  }
  const Lanes whole_lanes = by_size[whole.access_bytes];
  if (whole_lanes != 0) load_handler(whole.type)(warp, whole, whole_lanes);
  for (unsigned word = 0; word < whole.result_count; ++word)
    broadcast(warp.result(whole, word), 0, lanes & ~whole_lanes);
  for (unsigned size = 1; size < whole.access_bytes; ++size) {
    if (by_size[size] != 0) load_short_source(warp, whole, by_size[size], size);
  }
}

void add_short_loads(Decoder& decoder, Instruction& whole) {
  std::vector<Instruction>& pieces = decoder.builder().function().pieces;
  whole.target = pieces.size();
  const auto add = [&](Slot result, unsigned at, std::uint8_t bits) {
    Instruction& piece = pieces.emplace_back(whole);
    piece.type = piece.source_type = {ptx::Family::bits, bits};
    piece.execute = load_handler(piece.type);
    piece.result_count = piece.source_count = 1;
    piece.results = {result};
    describe_access(piece, AccessKind::load, whole.space, whole.offset + at, 1);
  };
  const Slot spare = decoder.temporary();
  for (unsigned word = 0; word < whole.result_count; ++word) {
    for (const std::uint8_t bits : {32, 8, 16})
      add(whole.results[word], word * copy_word_bytes, bits);
    add(spare, word * copy_word_bytes + 2, 8);
  }
}

/// The fourth operand is a number of bytes, or a predicate that says to read none.
Source source_size_of(Decoder& decoder, std::uint64_t bytes) {
  const bool has_policy = decoder.has("L2::cache_hint");
  if (decoder.operand_count() < (has_policy ? 5 : 4)) return decoder.constant(bytes);
  const std::optional<Symbol> symbol = decoder.symbol(decoder.operand(3));
  if (!symbol || symbol->bytes != ptx::pred.bytes()) return decoder.source(3, ptx::u32);
  const Slot size = decoder.temporary();
  decoder
      .emit(Operator::select_32, ptx::u32, size,
            {decoder.constant(0), decoder.constant(bytes), decoder.source(3, ptx::pred)})
      .flow = Flow::select;
  return {size, 32};
}

void decode_copy_start(Decoder& decoder) {
  require(decoder.take_space() == Space::shared && decoder.take_space() == Space::global);
  const std::uint64_t bytes = decoder.operand(2).value;
  require(bytes == 4 || bytes == 8 || bytes == 16);
  const Source size = source_size_of(decoder, bytes);
  skip_cache_hints(decoder);
  const ptx::Operand& to = address_operand(decoder, 0);
  const ptx::Operand& from = address_operand(decoder, 1);

  std::vector<Slot> words;
  std::vector<Source> stored{base_of(decoder, to, Space::shared)};
  while (words.size() * copy_word_bytes < bytes) {
    words.push_back(decoder.temporary());
    stored.push_back({words.back(), 32});
  }
  const bool is_whole = size.slot == decoder.constant(bytes).slot;
  const std::array loaded{base_of(decoder, from, Space::global), size};
  Instruction& load =
      decoder.emit(is_whole ? load_handler(ptx::b32) : load_copy_source, ptx::b32, words, loaded);
  describe_access(load, AccessKind::load, Space::global, from.value, words.size());
  load.carrier = Carrier::async_copy;
  if (!is_whole) add_short_loads(decoder, load);

  Instruction& store =
      decoder.emit(store_handler(ptx::b32), ptx::b32, std::span<const Slot>(), stored);
  describe_access(store, AccessKind::store, Space::shared, to.value, words.size());
  store.carrier = Carrier::async_copy;
}

void commit_copies(Warp& warp, const Instruction& /*instruction*/, Lanes lanes) {
  warp.core->tell<&Observer::on_copies_committed>(warp, lanes);
}

void await_copies(Warp& warp, const Instruction& instruction, Lanes lanes) {
  warp.core->tell<&Observer::on_copies_awaited>(warp, lanes,
                                                static_cast<unsigned>(instruction.offset));
}

void decode_async_copy(Decoder& decoder) {
  require(decoder.take("async"));
  if (decoder.take("bulk")) return decode_bulk_copy(decoder);
  if (decoder.take("mbarrier")) return decode_arrival_of_copies(decoder);
  enum Step : std::uint8_t { commit_group, wait_group, wait_all };
  const std::optional<std::uint8_t> step =
      decoder.take_any({"commit_group", "wait_group", "wait_all"});
  if (!step) return decode_copy_start(decoder);
  if (*step != wait_group) decoder.emit(commit_copies, Type{}, discard_slot, {});
  if (*step == commit_group) return;
  decoder.emit(await_copies, Type{}, discard_slot, {}).offset =
      *step == wait_all ? 0 : decoder.operand(0).value;
}

}  // namespace

OpcodeFamily async_copies() {
  return {
      "Asynchronous copies (`cp.async`, `cp.async.bulk`, `cp.reduce.async.bulk`) and their "
      "barriers",
      {{"cp", decode_async_copy}, {"mbarrier", decode_mbarrier}}};
}

}  // namespace sim
