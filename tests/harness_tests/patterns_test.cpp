#include "grader/explain/patterns.hpp"

#include <numeric>

#include "grader/explain/cell_map.hpp"
#include "grader/explain/pictures.hpp"
#include "harness/cases.hpp"
#include "support/text.hpp"

using namespace harness;
using support::contains;

namespace {

constexpr int untouched = 0x5a5a5a5a;

/// A matrix of irregular ints, and what an answer made of it.
struct Attempt {
  template <class Cell>
  Attempt(int rows, int cols, const Cell& cell)
      : right(Random(1, "patterns").ints(rows * cols, -1'000'000, 1'000'000)),
        buffer(output("out", right).as_matrix(rows > 1 ? cols : 0).buffer),
        mismatch(buffer, detail::bytes_of(std::vector(right.size(), untouched)), [&] {
          std::vector<int> actual(right.size());
          for (int at = 0; at < rows * cols; ++at) actual[at] = cell(right, at / cols, at % cols);
          return detail::bytes_of(actual);
        }()) {}

  /// As the simulator would tell of one launch whose blocks write these tiles.
  Attempt& launched(std::uint32_t across, std::uint32_t down, Tile tile) {
    mismatch.knows_launches = true;
    sim::Launch& launch = mismatch.launches.emplace_back();
    launch.grid = {across, down, 1};
    launch.block = {static_cast<std::uint32_t>(tile.cols), static_cast<std::uint32_t>(tile.rows),
                    1};
    mismatch.tile = tile;
    mismatch.first_writer.launch = mismatch.last_writer.launch = 1;
    return *this;
  }

  std::vector<int> right;
  Buffer buffer;
  Mismatch mismatch;
};

std::string named(const Mismatch& mismatch) {
  const MaybePattern pattern = find_pattern(mismatch);
  return pattern ? pattern->name + ": " + pattern->text : "none";
}

Attempt written_up_to(int rows, int cols, int last_rows, int last_cols) {
  return {rows, cols, [=](const auto& right, int row, int col) {
            return row < last_rows && col < last_cols ? right[row * cols + col] : untouched;
          }};
}

template <class T>
std::string named(const std::vector<T>& right, const std::vector<T>& actual,
                  const Buffer* input = nullptr) {
  const Buffer buffer = output("out", right).buffer;
  Mismatch mismatch(buffer, std::string(buffer.bytes(), 'Z'), detail::bytes_of(actual));
  if (input != nullptr) mismatch.inputs = {input};
  return named(mismatch);
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("that nothing was launched is said only when it is known") {
  Attempt attempt = written_up_to(1, 5, 0, 0);
  CHECK(named(attempt.mismatch) == "none");
  attempt.mismatch.knows_launches = true;
  CHECK(named(attempt.mismatch).starts_with("nothing-launched"));
  CHECK(named(attempt.launched(1, 1, {1, 32}).mismatch).starts_with("nothing-stored"));
}

TEST_CASE("missing ends are counted") {
  CHECK(named(written_up_to(1, 40, 1, 37).mismatch).starts_with("tail-missing: The last 3 cells"));
  CHECK(contains(named(written_up_to(4, 5, 3, 5).mismatch), "The last row is missing"));
  CHECK(contains(named(written_up_to(4, 5, 3, 3).mismatch), "last row and the last 2 columns"));
  const Attempt holes(
      1, 40, [](const auto& right, int, int col) { return col % 2 == 0 ? right[col] : untouched; });
  CHECK(named(holes.mismatch) == "none");
}

TEST_CASE("a single block is blamed only if it did all that it could") {
  CHECK(named(written_up_to(1, 99, 1, 32).launched(1, 1, {1, 32}).mismatch)
            .starts_with("first-block-only"));
  CHECK(named(written_up_to(1, 20, 1, 19).launched(1, 1, {1, 32}).mismatch)
            .starts_with("tail-missing"));
}

TEST_CASE("a swapped grid is told from one that is rounded down") {
  CHECK(named(written_up_to(2, 33, 2, 16).launched(1, 3, {16, 16}).mismatch)
            .starts_with("rows-and-columns-swapped"));
  CHECK(named(written_up_to(15, 33, 15, 32).launched(1, 2, {8, 32}).mismatch)
            .starts_with("edge-missing"));
}

TEST_CASE("right values in wrong places") {
  const Attempt whole(3, 5, [](const auto& right, int row, int col) {
    const int at = row * 5 + col;
    return right[at % 3 * 5 + at / 3];
  });
  CHECK(named(whole.mismatch).starts_with("transposed"));
  const Attempt fetched(3, 5,
                        [](const auto& right, int row, int col) { return right[col * 3 + row]; });
  CHECK(named(fetched.mismatch).starts_with("rows-and-columns-swapped"));
  const Attempt within(16, 24, [](const auto& right, int row, int col) {
    return right[(row / 8 * 8 + col % 8) * 24 + col / 8 * 8 + row % 8];
  });
  CHECK(named(within.mismatch).starts_with("not-transposed-within-tiles: Each 8 x 8 tile"));
  const Attempt between(32, 32, [](const auto& right, int row, int col) {
    return right[(col / 16 * 16 + row % 16) * 32 + row / 16 * 16 + col % 16];
  });
  CHECK(named(between.mismatch).starts_with("tiles-not-exchanged: Each 16 x 16"));
  const Attempt late(1, 9,
                     [](const auto& right, int, int col) { return col > 0 ? right[col - 1] : 0; });
  CHECK(contains(named(late.mismatch), "belongs in the cell before"));
}

TEST_CASE("a small square may be one tile or the whole, so neither is claimed") {
  const Attempt square(8, 8,
                       [](const auto& right, int row, int col) { return right[col * 8 + row]; });
  CHECK(named(square.mismatch) == "none");
}

TEST_CASE("a sum without its last block") {
  const std::vector<int> values = Random(1, "sum").ints(300, -1'000'000, 1'000'000);
  const auto sum_of = [](const std::vector<int>& terms, int count) {
    return std::vector{std::accumulate(terms.begin(), terms.begin() + count, 0)};
  };
  const Buffer in = input("in", values).buffer;
  CHECK(contains(named(sum_of(values, 300), sum_of(values, 256), &in), "its last 44 cells"));
  CHECK(named(sum_of(values, 300), {sum_of(values, 256)[0] + 1}, &in) == "none");

  // Any 44 ones would do, so nothing says that they were the last.
  const std::vector<int> ones(300, 1);
  const Buffer flat = input("in", ones).buffer;
  CHECK(named(sum_of(ones, 300), sum_of(ones, 256), &flat) == "none");
}

TEST_CASE("rounding is told from logic") {
  CHECK(named<float>({1}, {1.0000002F}).starts_with("rounding"));
  CHECK(named<float>({1}, {1.001F}) == "none");
  CHECK(contains(named<int>({1'000'000'001}, {1'000'000'000}), "A float holds 24 bits"));
  CHECK(named<int>({1'000'000'002}, {1'000'000'001}) == "none");
  CHECK(named<int>({5}, {4}) == "none");
}

TEST_CASE("outputs that are wrong at random get no pattern") {
  Random random(7, "noise");
  for (int round = 0; round < 300; ++round) {
    const int wrong_in = random.integer(1, 8);
    const int cols = random.integer(1, 20);
    const Attempt attempt(random.integer(1, 20), cols, [&](const auto& right, int row, int col) {
      const bool is_wrong = row + col == 0 || random.integer(1, wrong_in) == 1;
      return is_wrong ? random.integer(-1'000'000, 1'000'000) : right[row * cols + col];
    });
    REQUIRE(named(attempt.mismatch) == "none");
  }
}

TEST_CASE("a map shows each state, and the borders of tiles") {
  Attempt attempt(3, 5, [](const auto& right, int row, int col) {
    return col == 4 ? untouched : right[row * 5 + col] + (row == 1 && col == 2 ? 9 : 0);
  });
  CHECK(cell_map(attempt.launched(2, 2, {2, 2}).mismatch)
            .ends_with("      0  ..|..|?\n"
                       "      1  ..|X.|?\n"
                       "         --+--+-\n"
                       "      2  ..|..|?\n"));
}

TEST_CASE("a large map stays small, and hides no cell") {
  const std::string map = cell_map(written_up_to(300, 500, 299, 500).mismatch);
  CHECK(support::split_lines(map).size() <= 20);
  CHECK(map.ends_with(std::string(63, '?') + '\n'));
}

TEST_CASE("a bitmap has padded rows, from the bottom up") {
  const std::string grey = bitmap("abcdef", 3, 1);
  CHECK(grey.starts_with(std::string("BM\x4e\0\0\0", 6)));
  CHECK(grey.substr(54) == std::string("dddeeefff\0\0\0aaabbbccc\0\0\0", 24));
  CHECK(bitmap("rgbRGB", 1, 3).substr(54) == std::string("BGR\0bgr\0", 8));
}

TEST_SUITE_END();
