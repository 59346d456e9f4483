// What web/worker/engine.ts calls. As cli/ does for the program, it chooses the `Runs`.

#include "model/json.h"
#include "pages/kit.h"
#include "player/scripted_runs.h"
#include "projector/projector.h"
#include "source/launches.h"
#include "support/text.h"
#include "workshop/workshop.h"

/// Takes an `Invocation` as JSON, and gives an `Answer` in memory from `malloc`.
extern "C" char* smemlab_run_clang(const char* invocation);

namespace smemlab::web {
namespace {

using nlohmann::json;

clang::Answer run_clang(const clang::Invocation& call) {
  const std::string text = json_text({{"arguments", call.arguments}, {"files", call.files}});
  const std::unique_ptr<char, decltype(&std::free)> reply(smemlab_run_clang(text.c_str()),
                                                          std::free);
  const json answer = json::parse(reply.get());
  return {answer.at("succeeded"), answer.at("output"), answer.at("messages")};
}

/// A page shows a refusal as plain text.
std::string as_sentence(std::string_view message) {
  std::string text = replace_all(message, "`", "'");
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text.ends_with('.') ? text : text + '.';
}

class Worker {
 public:
  explicit Worker(Kit kit = {})
      : lesson_(std::move(kit.lesson)), runs_(std::move(kit.scripts), run_clang) {}

  json work(std::string_view action, const json& request) {
    if (action == "suggest") return {{"launch", source::suggest_launch(request.at("code"))}};
    if (action == "formula") return formula(request);
    make_reply(action, request);
    showings_ = last_.showings.bytes();
    json fields = last_.fields;
    fields["showings"] = {reinterpret_cast<std::uintptr_t>(showings_.data()), showings_.size()};
    return fields;
  }

 private:
  void make_reply(std::string_view action, const json& request) {
    last_ = {};
    last_request_ = nullptr;
    if (action == "check" && !marker_) marker_ = grading::marker_for(runs_, lesson_, settings_);
    last_ = action == "check" ? check_answer(runs_, lesson_, marker_, request, settings_, {})
            : action == "run" ? run_step(runs_, lesson_, request, settings_, {})
                              : run_playground(runs_, request, settings_, {});
    last_request_ = {{"action", action}, {"request", request}};
  }

  /// Of a number in the reply to an earlier request, which gives the same runs each time.
  json formula(const json& wanted) {
    const json& earlier = wanted.at("of");
    if (earlier != last_request_)
      make_reply(earlier.at("action").get<std::string>(), earlier.at("request"));
    const model::Trace& run = last_.showings.run(wanted.at("run"));
    const model::Inquiry inquiry{wanted.at("launch").get<std::uint32_t>(),
                                 model::NumberPlace{wanted.at("buffer"), wanted.at("index")}};
    return {{"inspection",
             to_json_text(inspect(run, inquiry, run.inspection ? &*run.inspection : nullptr, {}))}};
  }

  const model::Settings settings_{.engine = model::Engine::sim, .jobs = 1};
  course::Lesson lesson_;
  player::ScriptedRuns runs_;
  grading::Marker marker_;
  json last_request_;
  Reply last_;
  std::string showings_;  ///< of that, for the script to read
};

std::unique_ptr<Worker>& worker() {
  static auto only = std::make_unique<Worker>();
  return only;
}

}  // namespace

extern "C" const char* smemlab_load(const char* kit, std::size_t size) {
  return result_of([&] {
    worker() = std::make_unique<Worker>(Kit::open({kit, size}, "/pack"));
    return json::object();
  });
}

extern "C" const char* smemlab_work(const char* action, const char* request) {
  return result_of([&] {
    try {
      return worker()->work(action, json::parse(request));
    } catch (const Error& refusal) {
      throw Error(as_sentence(refusal.what()));
    }
  });
}

}  // namespace smemlab::web
