#include "browser.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

#include "support/url.hpp"

namespace trace_tests {
namespace {

using nlohmann::json;

constexpr process::TimeLimits browser_limits = {.asleep_seconds = 180};

process::Command chromium_command(const std::string& home) {
  // It reads descriptor 3 and writes 4. Its sandbox refuses to start as root, as CI is.
  return {{"sh", "-c", R"(exec "$@" 4>&3)", "sh", CHROMIUM, "--headless", "--no-sandbox",
           "--no-zygote", "--disable-gpu", "--disable-dev-shm-usage", "--disable-extensions",
           "--disable-background-networking", "--disable-component-update", "--no-first-run",
           "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
           "--user-data-dir=" + home, "about:blank"},
          {{"HOME", home}, {"XDG_CONFIG_HOME", ""}, {"XDG_CACHE_HOME", ""}}};
}

}  // namespace

Browser::Browser() : process_(chromium_command(home_.path())) {
  const json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ =
      call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
  call("Page.enable");
  call("Page.addScriptToEvaluateOnNewDocument", {{"source", R"(
    problems = [];
    addEventListener("error", (event) => problems.push(`error: ${event.message}`), true);
    addEventListener("securitypolicyviolation", (event) => problems.push(event.blockedURI));)"}});
}

Browser::~Browser() {
  // It ends when its pipe closes, and only then stops writing to its folder.
  process_.wait({.asleep_seconds = 20});
}

void Browser::open(const std::filesystem::path& page, int width, bool is_dark) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", 900}, {"deviceScaleFactor", 1}, {"mobile", false}});
  const json scheme = {{"name", "prefers-color-scheme"}, {"value", is_dark ? "dark" : "light"}};
  call("Emulation.setEmulatedMedia", {{"features", json::array({scheme})}});
  is_loaded_ = false;
  call("Page.navigate", {{"url", "file://" + support::url_escaped(page.string())}});
  while (!is_loaded_) next_message("");
}

json Browser::value(const std::string& expression) {
  const json reply =
      call("Runtime.evaluate",
           {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (reply.contains("exceptionDetails")) throw std::runtime_error(expression + reply.dump());
  return reply.at("result").value("value", json());
}

std::string Browser::texts(const std::string& selector) {
  return value(
      fmt::format("[...document.querySelectorAll({})].map((it) => it.textContent)"
                  ".join(' | ')",
                  json(selector).dump()));
}

void Browser::press(const std::string& key) {
  constexpr int shift = 8;
  const std::map<std::string, int> codes = {{"Tab", 9}, {"Enter", 13}, {"ArrowDown", 40}};
  json event = {{"type", "keyDown"}, {"key", key}};
  if (key.size() == 1 && std::isupper(key[0]) != 0) event["modifiers"] = shift;
  if (codes.contains(key)) event["windowsVirtualKeyCode"] = codes.at(key);
  if (key == "Enter") event["text"] = "\r";
  call("Input.dispatchKeyEvent", event);
}

bool Browser::tab_to(const std::string& id) {
  constexpr int most_stops = 60;
  for (int stop = 0; stop < most_stops; ++stop) {
    press("Tab");
    if (value("document.activeElement.id") == id) return true;
  }
  return false;
}

void Browser::click(const std::string& selector, double across, double down) {
  const json box = value(fmt::format(
      "((it) => (it.scrollIntoView({{block: 'center'}}), it.getBoundingClientRect().toJSON()))"
      "(document.querySelector({}))",
      json(selector).dump()));
  const double x = box.at("x").get<double>() + across * box.at("width").get<double>();
  const double y = box.at("y").get<double>() + down * box.at("height").get<double>();
  for (const char* type : {"mousePressed", "mouseReleased"}) {
    call("Input.dispatchMouseEvent",
         {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
  }
}

json Browser::call(const std::string& method, const json& parameters) {
  json request = {{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  json reply = next_message(request.dump() + '\0');
  while (reply.value("id", 0) != calls_) reply = next_message("");
  if (reply.contains("error")) throw std::runtime_error(method + ": " + reply.dump());
  return reply.at("result");
}

/// Messages end with a zero byte.
json Browser::next_message(std::string_view to_send) {
  std::string text;
  while (!text.ends_with('\0')) {
    const auto byte = process_.exchange(text.empty() ? to_send : "", 1, browser_limits);
    if (!byte) throw std::runtime_error("Chromium has gone:\n" + process_.take_output().err);
    text += *byte;
  }
  const json message = json::parse(text);
  is_loaded_ = is_loaded_ || message.value("method", "") == "Page.loadEventFired";
  return message;
}

}  // namespace trace_tests
