/// @file
/// A headless Chromium, driven over its debugging pipe, so that keys and clicks are real ones.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "process/process.hpp"
#include "support/temp_folder.hpp"

namespace trace_tests {

class Browser {
 public:
  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// Errors and refused requests are gathered in the page's `problems`.
  void open(const std::filesystem::path& page, int width = 1400, bool is_dark = false);
  /// The value of a JavaScript expression, awaited. Throws if it does.
  nlohmann::json value(const std::string& expression);
  /// The texts of all elements that match, joined by " | ".
  std::string texts(const std::string& selector);
  /// @param key as `KeyboardEvent.key` has it; a capital letter comes with Shift
  void press(const std::string& key);
  /// Presses Tab until the element with this id has the focus. False if it never does.
  bool tab_to(const std::string& id);
  /// Clicks at fractions of an element's width and height.
  void click(const std::string& selector, double across = 0.5, double down = 0.5);

 private:
  nlohmann::json call(const std::string& method,
                      const nlohmann::json& parameters = nlohmann::json::object());
  nlohmann::json next_message(std::string_view to_send);

  support::TempFolder home_;
  process::Process process_;
  std::string session_;
  int calls_ = 0;
  bool is_loaded_ = false;
};

}  // namespace trace_tests
