#include "handout/leaks.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "support/encoding.hpp"
#include "support/fingerprint.hpp"
#include "support/starter.hpp"

namespace instructor {
namespace {

// Lessons teach idioms of up to five lines that answers then use, such as asking the device how
// many blocks it can hold.
constexpr int telling_own_lines = 6;
constexpr int shortest_telling_run = 4;

struct CodeLine {
  std::string code;  ///< Without white space.
  int number = 0;
};

/// Lines as short as `}` say nothing, and are left out.
std::vector<CodeLine> code_lines(std::string_view text) {
  constexpr const char* margin = " \t+->*";  // Of a patch, a quotation or a block comment.
  constexpr std::size_t shortest_line = 8;
  std::vector<CodeLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of(margin), line.size()));
    std::string code(line.substr(0, line.find("//")));
    char* end = code.data();
    for (const char* letter = end; *letter != '\0'; ++letter) {
      if (static_cast<unsigned char>(*letter) > ' ') *end++ = *letter;
    }
    code.resize(end - code.data());
    if (code.size() >= shortest_line) lines.push_back({std::move(code), number});
  }
  return lines;
}

struct IndexedAnswer {
  const SecretAnswer* answer = nullptr;
  std::vector<CodeLine> lines;
  std::vector<bool> is_own;
  int own_lines = 0;
};

IndexedAnswer index_answer(const SecretAnswer& answer) {
  std::set<std::string> given;
  for (const CodeLine& line : code_lines(answer.starter)) given.insert(line.code);
  IndexedAnswer indexed{&answer, code_lines(answer.code), {}, 0};
  for (const CodeLine& line : indexed.lines) indexed.is_own.push_back(!given.contains(line.code));
  indexed.own_lines = static_cast<int>(std::ranges::count(indexed.is_own, true));
  return indexed;
}

bool starts_telling_run(const std::vector<CodeLine>& lines, std::size_t at,
                        const IndexedAnswer& answer, std::size_t in_answer) {
  int length = 0;
  int own = 0;
  for (; at < lines.size() && in_answer < answer.lines.size(); ++at, ++in_answer) {
    if (lines[at].code != answer.lines[in_answer].code) break;
    ++length;
    if (answer.is_own[in_answer]) ++own;
  }
  return own >= telling_own_lines ||
         (length >= shortest_telling_run && own > 0 && 3 * own >= 2 * answer.own_lines);
}

/// With one level of comments undone, so that those inside it are still comments.
std::string uncommented(std::string_view text) {
  std::string bare;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    line.remove_prefix(std::min(line.find_first_not_of('/'), line.size()));
    bare.append(line).push_back('\n');
  }
  return bare;
}

class LeakFinder {
 public:
  explicit LeakFinder(const std::vector<SecretAnswer>& answers) {
    for (const SecretAnswer& answer : answers) {
      answers_.push_back(index_answer(answer));
      by_fingerprint_.emplace(support::fingerprint(answer.code), answer.path);
    }
    for (const IndexedAnswer& answer : answers_) {
      for (std::size_t at = 0; at < answer.lines.size(); ++at) {
        places_[answer.lines[at].code].emplace_back(&answer, at);
      }
    }
  }

  /// The first leak in the file, or one with no answer.
  Leak search(const std::string& path, const std::string& content) const {
    // A repair that only moves or deletes lines has none of its own.
    if (path.ends_with(".cu")) {
      const auto same = by_fingerprint_.find(support::fingerprint(content));
      if (same != by_fingerprint_.end()) return {path, 1, same->second};
    }
    Leak in_code = search_lines(path, code_lines(content));
    if (!in_code.answer.empty()) return in_code;
    return search_lines(path, code_lines(uncommented(content)));
  }

 private:
  Leak search_lines(const std::string& path, const std::vector<CodeLine>& lines) const {
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const auto places = places_.find(lines[at].code);
      if (places == places_.end()) continue;
      for (const auto& [answer, in_answer] : places->second) {
        if (starts_telling_run(lines, at, *answer, in_answer)) {
          return {path, lines[at].number, answer->answer->path};
        }
      }
    }
    return {};
  }

  std::vector<IndexedAnswer> answers_;
  std::map<std::string, std::vector<std::pair<const IndexedAnswer*, std::size_t>>> places_;
  std::map<std::string, std::string> by_fingerprint_;
};

}  // namespace

std::vector<SecretAnswer> secret_answers(const cli::Workspace& workspace) {
  const fs::path& root = workspace.manifest.root;
  std::vector<SecretAnswer> answers;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    std::string starter;
    // One that is still being written may lack its starter, and must not hold the others up.
    if (!support::is_being_written(exercise) || fs::exists(exercise.starter)) {
      starter = support::original_starter(exercise);
    }
    std::vector<std::string> paths =
        files_below(root, "chapters/" + exercise.chapter + '/' + exercise.name + "/right");
    paths.insert(paths.begin(), exercise.solution.lexically_relative(root));
    for (const std::string& path : paths) {
      if (const auto code = support::read_file(root / path)) {
        answers.push_back({path, support::source_as_utf8(*code), starter});
      }
    }
  }
  return answers;
}

std::vector<Leak> find_leaks(const FileSet& files, const std::vector<SecretAnswer>& answers) {
  const LeakFinder finder(answers);
  std::vector<Leak> leaks;
  for (const auto& [path, file] : files) {
    const Leak leak = finder.search(path, file.content);
    if (!leak.answer.empty()) leaks.push_back(leak);
  }
  return leaks;
}

}  // namespace instructor
