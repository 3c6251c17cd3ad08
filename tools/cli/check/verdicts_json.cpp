#include "check/verdicts_json.hpp"

#include "profile/medal_json.hpp"
#include "support/json_text.hpp"

namespace cli {

std::string verdicts_json(const std::vector<Verdict>& verdicts) {
  nlohmann::json document;
  document["format"] = support::output_format;
  document["exercises"] = nlohmann::json::array();
  for (const Verdict& verdict : verdicts) {
    if (verdict.reached()) {
      document["exercises"].push_back(nlohmann::json::parse(verdict.json));
      document["exercises"].back()["medal"] = medal_json(verdict.medal);
    } else {
      document["errors"].push_back({{"name", verdict.exercise->name}, {"message", verdict.text}});
    }
  }
  return support::json_text(document);
}

}  // namespace cli
