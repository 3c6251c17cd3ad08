#include "grader/explain/pictures.hpp"

#include "support/files.hpp"

namespace harness {

std::string grey_bitmap(std::string_view pixels, std::size_t cols) {
  constexpr std::size_t levels = 256;
  constexpr std::size_t info_bytes = 40;
  constexpr std::size_t pixels_start = 14 + info_bytes + 4 * levels;
  constexpr std::size_t one_plane_of_8_bits = 0x0008'0001;
  const std::size_t rows = pixels.size() / cols;
  const std::size_t row_bytes = (cols + 3) / 4 * 4;

  std::string file = "BM";
  const auto put = [&](std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) {
      for (const int shift : {0, 8, 16, 24}) file += static_cast<char>(word >> shift);
    }
  };
  put({pixels_start + rows * row_bytes, 0, pixels_start});
  put({info_bytes, cols, rows, one_plane_of_8_bits, 0, rows * row_bytes, 0, 0, levels, 0});
  for (std::size_t level = 0; level < levels; ++level) put({level * 0x010101});
  for (std::size_t row = rows; row-- > 0;) {  // The bottom row comes first.
    file += pixels.substr(row * cols, cols);
    file.append(row_bytes - cols, '\0');
  }
  return file;
}

std::vector<std::string> save_pictures(const Hearing& hearing,
                                       const std::filesystem::path& folder) {
  std::vector<std::string> files;
  const std::vector<Buffer>& buffers = hearing.test.description().buffers;
  if (hearing.run.contents.empty()) return files;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const Buffer& buffer = buffers[index];
    if (!buffer.is_picture) continue;
    const std::string pixels =
        gather_cells(buffer, hearing.layout.placements[index], hearing.run.contents);
    const std::filesystem::path file = folder / (buffer.name + ".bmp");
    try {
      std::filesystem::create_directories(folder);
      support::replace_file(file, grey_bitmap(pixels, buffer.cols));
      files.push_back(file);
    } catch (const std::runtime_error&) {
      break;  // A folder that cannot be written must not cost a mark.
    }
  }
  return files;
}

}  // namespace harness
