#include "grader/explain/pictures.hpp"

#include "support/files.hpp"

namespace harness {

std::string bitmap(std::string_view pixels, std::size_t cols, std::size_t channels) {
  constexpr std::size_t info_bytes = 40;
  constexpr std::size_t pixels_start = 14 + info_bytes;
  constexpr std::size_t colours = 3;
  constexpr std::size_t one_plane_of_24_bits = 0x0018'0001;
  const std::size_t rows = pixels.size() / (cols * channels);
  const std::size_t row_bytes = (colours * cols + 3) / 4 * 4;

  std::string file = "BM";
  const auto put = [&](std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) {
      for (const int shift : {0, 8, 16, 24}) file += static_cast<char>(word >> shift);
    }
  };
  put({pixels_start + rows * row_bytes, 0, pixels_start});
  put({info_bytes, cols, rows, one_plane_of_24_bits, 0, rows * row_bytes, 0, 0, 0, 0});
  for (std::size_t row = rows; row-- > 0;) {  // The bottom row comes first, and so does blue.
    for (std::size_t col = 0; col < cols; ++col) {
      for (std::size_t colour = colours; colour-- > 0;)
        file += pixels[(row * cols + col) * channels + colour % channels];
    }
    file.append(row_bytes - colours * cols, '\0');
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
    const std::size_t channels = buffer.picture_channels;
    if (channels == 0) continue;
    const std::string pixels =
        gather_cells(buffer, hearing.layout.placements[index], hearing.run.contents);
    const std::filesystem::path file = folder / (buffer.name + ".bmp");
    try {
      std::filesystem::create_directories(folder);
      support::replace_file(file, bitmap(pixels, buffer.cols / channels, channels));
      files.push_back(file);
    } catch (const std::runtime_error&) {
      break;  // A folder that cannot be written must not cost a mark.
    }
  }
  return files;
}

}  // namespace harness
