#include "knowledge/causes.h"

#include <toml++/toml.h>

#include <algorithm>

#include "model/text.h"

namespace gpuwhy::knowledge {
namespace {

struct Page {
  std::string_view id;
  std::string_view toml;
};

const std::vector<Page>& pages() {
  static const std::vector<Page> embedded{
#include "cause_pages.inc"
  };
  return embedded;
}

std::string text_of(toml::node_view<const toml::node> node) {
  return std::string(text::trim(node.value_or(std::string_view())));
}

}  // namespace

std::vector<std::string> cause_ids() {
  std::vector<std::string> ids;
  for (const Page& page : pages()) ids.emplace_back(page.id);
  return ids;
}

std::optional<Cause> find_cause(std::string_view id) {
  const auto page = std::ranges::find(pages(), id, &Page::id);
  if (page == pages().end()) return std::nullopt;
  const toml::table table = toml::parse(page->toml);
  Cause cause{.id = std::string(id),
              .title = text_of(table["title"]),
              .family = text_of(table["family"]),
              .explanation = text_of(table["explanation"]),
              .evidence = text_of(table["evidence"]),
              .silent_when = text_of(table["silent_when"])};
  if (const toml::table* fixes = table["fix"].as_table()) {
    for (const auto& [key, fix] : *fixes) {
      cause.fixes.push_back({std::string(key.str()), text_of(toml::node_view(fix))});
    }
  }
  return cause;
}

std::string fix_for(std::string_view id, const std::vector<std::string>& keys) {
  const std::vector<Fix> fixes = find_cause(id).value_or(Cause{}).fixes;
  std::vector<std::string> wanted = keys;
  wanted.emplace_back("default");
  for (const std::string& key : wanted) {
    if (const auto fix = std::ranges::find(fixes, key, &Fix::key); fix != fixes.end()) return fix->text;
  }
  return {};
}

}  // namespace gpuwhy::knowledge
