// Files as people save them, and files that are graded again.
#include <sys/stat.h>

#include "graded.hpp"
#include "support/encoding.hpp"
#include "support/fingerprint.hpp"

using namespace support;

namespace {

std::string in_utf16(const std::u16string& text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(is_big_endian ? unit : unit >> 8);
  }
  return bytes;
}

std::u16string widened(const std::string& ascii) { return {ascii.begin(), ascii.end()}; }

/// When the file's entry in the cache was written, or "".
std::string cached_entry_of(const std::string& file) {
  for (const auto& entry : fs::directory_iterator(BUILD_FOLDER "/modules/vector_add")) {
    struct stat status{};
    if (!contains(read_file(entry.path()).value_or(""), file + '\n')) continue;
    REQUIRE(stat(entry.path().c_str(), &status) == 0);
    return std::to_string(status.st_ctim.tv_sec) + '.' + std::to_string(status.st_ctim.tv_nsec);
  }
  return "";
}

}  // namespace

TEST_SUITE("logic") {
  TEST_CASE("every way of saving a file gives the same code") {
    const std::string clean = "int a; // \xE8\xA1\xA8 \xF0\x9F\x98\x80\nint b;\n";
    const std::u16string wide = u"int a; // \u8868 \U0001F600\r\nint b;\r\n";
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + clean, clean + '\x1A',
          std::string("int a; // \xE8\xA1\xA8 \xF0\x9F\x98\x80\rint b;\r"),
          in_utf16(u'\uFEFF' + wide, false), in_utf16(u'\uFEFF' + wide, true)}) {
      CHECK(compilable_source(saved) == clean);
      CHECK(fingerprint(saved) == fingerprint(clean));
    }
  }

  TEST_CASE("a code page keeps its bytes, but cannot splice a comment to the next line") {
    const std::string cyrillic =
        "puts(\"\xE4\xE0\\n\"); // \xED\xE5\xF2\n#define A /* \xE0 */ \\\n1";
    CHECK(compilable_source(cyrillic) == cyrillic);
    CHECK(compilable_source("// \x95\\\r\nint b;") == "// \x95 \nint b;");
    CHECK(compilable_source("// \xC3\xA9\\\nstill a comment") == "// \xC3\xA9\\\nstill a comment");
    CHECK(source_as_utf8("a\xE4z") == "a\xEF\xBF\xBDz");
  }

  TEST_CASE("UTF-16 that is cut short loses only its last character") {
    CHECK(compilable_source(in_utf16(u"\uFEFFint a;", false) + 'x') == "int a;\xEF\xBF\xBD");
  }
}

TEST_SUITE("saved-files") {
  TEST_CASE("in UTF-16, includes are found and findings quote the student's own line") {
    const TempFolder scratch;
    const std::string file = scratch.path("my $answer.cu");
    write_file(scratch.path("mine.h"), "#define PAST 1\n");
    const std::string code = "#include \"mine.h\"\n" + answer("c[i + PAST] = 0;", launch);
    const std::string saved = in_utf16(u'\uFEFF' + widened(code), false);
    write_file(file, saved);
    const Graded graded = grade_file(file, scratch);
    CHECK(graded.outcome() == "failed out-of-bounds");
    CHECK(graded.result.at("findings").at(0).at("file") == file);
    CHECK(contains(graded.text(), "5 |   c[i + PAST] = 0;"));
    CHECK(read_file(file) == saved);
  }

  TEST_CASE("a Shift JIS comment that ends in the byte of a backslash") {
    CHECK(grade_code(answer(std::string("// \x95\\\r\n") + right_store, launch)).outcome() ==
          "passed");
  }

  TEST_CASE("a file is compiled again only when it or one of its headers has changed") {
    const TempFolder scratch;
    const std::string file = scratch.path("answer.cu");
    const fs::path header = scratch.path("my $sign.h");
    write_file(header, "#define SIGN +\n");
    write_file(file, "#include \"my $sign.h\"\n" + answer("c[i] = a[i] SIGN b[i];", launch));
    // A header as new as the compile may be changing under it, so the first try may keep nothing.
    CHECK(grade_file(file, scratch).outcome() == "passed");
    if (cached_entry_of(file).empty()) grade_file(file, scratch);
    const std::string entry = cached_entry_of(file);
    REQUIRE_FALSE(entry.empty());
    CHECK(grade_file(file, scratch).outcome() == "passed");
    CHECK(cached_entry_of(file) == entry);

    const auto time = fs::last_write_time(header);
    write_file(header, "#define SIGN -\n");
    fs::last_write_time(header, time);
    CHECK(grade_file(file, scratch).outcome() == "failed wrong-value");
    write_file(file, "#include \"my $sign.h\"\n" + answer("c[i] = a[i] SIGN-b[i];", launch));
    CHECK(grade_file(file, scratch).outcome() == "passed");
  }
}
