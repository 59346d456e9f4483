#include "projector/projector.h"

#include "model/stream.h"

namespace smemlab::web {

using nlohmann::json;

Projector::Projector(std::string_view bytes) {
  const std::size_t end = bytes.find('\0');
  json contents = json::parse(bytes.substr(0, end));
  showings_ = std::move(contents["showings"]);
  model::Reader reader(model::as_it_is);
  reader.feed(bytes.substr(end + 1));
  for (model::Trace& run : reader.take()) {
    run.provenance.recorded = contents["recorded"].at(runs_.size());
    runs_.push_back(std::make_shared<const model::Trace>(std::move(run)));
  }
}

json Projector::answer(const json& request) {
  const std::size_t number = request.at("showing");
  const json& showing = showings_.at(number);
  const json action = request.value("action", json());
  if (showing.is_object()) return action.is_null() ? json{{"frame", showing}} : json::object();
  const float width = request.value("width", 1e6F);
  if (request.value("afresh", false)) return {{"frame", Screen(showing, runs_).draw(width)}};
  std::unique_ptr<Screen>& screen = screens_[number];
  const std::string what = action.is_null() ? "" : action.at("do");
  if (!screen || what == "restart") screen = std::make_unique<Screen>(showing, runs_);
  if (what == "tip")
    return {
        {"tip", screen->tip(action.at("figure"), {action.at("at").at(0), action.at("at").at(1)})}};
  if (!what.empty() && what != "restart" && !screen->act(action, request.value("hasWorker", false)))
    return json::object();
  return {{"frame", screen->draw(width, request.value("halfWidth", 0.0F))}};
}

const char* result_of(const std::function<json()>& work) {
  static std::string text;
  try {
    text = json_text(work());
  } catch (const std::bad_alloc&) {
    text = json_text({{"error", "this needs more memory than the browser gives"}});
  } catch (const std::exception& failure) {
    text = json_text({{"error", failure.what()}});
  }
  return text.c_str();
}

namespace {

std::map<std::size_t, Projector>& open_projectors() {
  static std::map<std::size_t, Projector> all;
  return all;
}

}  // namespace
}  // namespace smemlab::web

using smemlab::web::open_projectors;
using smemlab::web::result_of;

const char* smemlab_open(const char* bytes, std::size_t size) {
  static std::size_t count = 0;
  return result_of([&] {
    open_projectors().try_emplace(++count, std::string_view(bytes, size));
    return nlohmann::json{{"projector", count}};
  });
}

const char* smemlab_ask(std::size_t projector, const char* request) {
  return result_of(
      [&] { return open_projectors().at(projector).answer(nlohmann::json::parse(request)); });
}

void smemlab_close(std::size_t projector) { open_projectors().erase(projector); }
