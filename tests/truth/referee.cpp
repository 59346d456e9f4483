#include "tests/truth/referee.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <regex>

#include "model/values.h"
#include "presentation/direction.h"
#include "replay/flow/why.h"
#include "replay/opened_block.h"
#include "scene/views.h"
#include "scene/wording.h"
#include "source/lexer.h"
#include "support/text.h"
#include "tests/common/local_runs.h"

namespace smemlab::test {
namespace {

using scene::Box;

/// A scene's texts and outlines, where they lie and are not clipped away.
struct Marks {
  std::vector<scene::Text> texts;
  std::vector<Box> thick_outlines;

  void add(const scene::Shapes& shapes, scene::Point offset, Box clip) {
    for (const scene::Shape& shape : shapes) {
      if (const auto* group = std::get_if<scene::Group>(&shape)) {
        add(*group->shapes, {offset.x + group->offset.x, offset.y + group->offset.y},
            group->clip.moved(offset).within(clip));
      } else if (const auto* text = std::get_if<scene::Text>(&shape)) {
        if (text->text.empty() || !clip.contains(text->box.moved(offset).centre())) continue;
        texts.push_back(*text);
        texts.back().box = text->box.moved(offset);
      } else if (const auto* frame = std::get_if<scene::Rectangle>(&shape)) {
        if (frame->thickness >= 2) thick_outlines.push_back(frame->box.moved(offset));
      }
    }
  }
};

bool has_cells(const std::string& view) {
  const scene::ViewTraits& traits = scene::view_named(view).traits;
  return traits.picture_tab != 0 && !traits.of_whole_run;
}

/// Of the texts that hold a digit.
std::multiset<std::string> figures_in(const SeenPicture& picture) {
  std::multiset<std::string> figures;
  for (const SeenText& seen : picture.texts) {
    if (seen.text.find_first_of("0123456789") != std::string::npos) figures.insert(seen.text);
  }
  return figures;
}

void expect_true_outcome(const model::Trace& trace, const std::string& outcome) {
  if (outcome.empty()) return;
  if (outcome.ends_with(" wrong")) {
    EXPECT_THAT(split_lines(trace.outcome.standard_output),
                testing::Contains(replace_all(outcome, ",", "")));
  } else if (outcome == "Right by luck") {
    EXPECT_TRUE(trace.passed() && trace.has(model::Severity::error));
  } else if (outcome == "All right" || outcome == "This output is right") {
    EXPECT_TRUE(trace.passed() && !trace.has(model::Severity::error));
    EXPECT_EQ(outcome == "All right", trace.label != course::answer_stage);
  } else {
    EXPECT_FALSE(trace.passed()) << outcome;
  }
}

void collect_elements(const replay::Origin& origin, std::set<std::string>& elements, bool& is_cut) {
  elements.insert(origin.element);
  is_cut = is_cut || origin.more;
  for (const replay::Origin& source : origin.sources) collect_elements(source, elements, is_cut);
}

std::set<std::string> words_in(const std::string& text) {
  std::set<std::string> words;
  const source::Tokens tokens(text, source::Tokens::Comments::dropped);
  for (const source::Token& token : tokens.all()) {
    if (token.kind == source::Token::Kind::word) words.emplace(token.text);
  }
  return words;
}

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::vector<std::string> code_spans_of(const course::Step& step) {
  course::RichText text = step.text;
  if (step.question)
    text.insert(text.end(), step.question->prompt.begin(), step.question->prompt.end());
  std::vector<std::string> spans;
  for (const course::Paragraph& paragraph : text) {
    for (const course::Span& span : paragraph.spans) {
      if (span.code && paragraph.kind != course::Paragraph::Kind::code) spans.push_back(span.text);
    }
  }
  return spans;
}

}  // namespace

std::string SeenText::element() const {
  const std::string name = tip.substr(0, tip.find_first_of(" ,\n"));
  return std::string_view(tip).substr(name.size()).starts_with(" = ") || name.ends_with(']') ? name
                                                                                             : "";
}

SeenPicture read_picture(const scene::Scene& scene) {
  Marks marks;
  marks.add(scene.shapes, {}, {{}, scene.size});
  SeenPicture picture{.size = scene.size};
  for (const scene::Text& text : marks.texts) {
    SeenText& seen = picture.texts.emplace_back(SeenText{text.text, text.note});
    const scene::Point centre = text.box.centre();
    for (const scene::Target& target : std::views::reverse(scene.targets)) {
      if (!target.tip || target.name == "sentence" || !target.box.contains(centre)) continue;
      if (seen.tip.empty()) seen.tip = target.tip(centre);
      seen.outlined = std::ranges::any_of(marks.thick_outlines, [&](const Box& outline) {
        return outline.contains(centre) && outline.width() <= target.box.width();
      });
      break;
    }
  }
  return picture;
}

const model::Block* block_named(const model::Trace& trace, const std::string& origin) {
  const std::size_t at = origin.find("launch ");
  if (at == std::string::npos) return trace.blocks.empty() ? nullptr : &trace.blocks.front();
  for (const model::Block& block : trace.blocks) {
    if (origin.substr(at) ==
        fmt::format("launch {}, block {}", block.launch + 1,
                    model::index_name(trace.launch(block.launch)->grid, block.index)))
      return &block;
  }
  ADD_FAILURE() << "the run has no " << origin;
  return nullptr;
}

std::size_t expect_true_cells(const PlainReplay& replay, const SeenSide& side,
                              replay::Colouring colouring) {
  std::size_t count = 0;
  std::vector<std::string> falsehoods;
  for (const SeenPicture& picture : side.pictures) {
    if (!has_cells(picture.view)) continue;
    std::map<std::string, std::vector<std::string>> drawn;
    for (const SeenText& seen : picture.texts) {
      // A cell that has no room, or no writer, shows no number.
      if (seen.element().empty() || seen.text == "\u2026" || seen.text == "-") continue;
      // A round that leaves a cell alone repeats its value.
      std::vector<std::string>& texts = drawn[seen.element()];
      if (texts.empty() || texts.back() != seen.text) texts.push_back(seen.text);
    }
    const bool counts = scene::view_named(picture.view).traits.selects_cells &&
                        colouring != replay::Colouring::value &&
                        colouring != replay::Colouring::difference;
    for (const auto& [name, texts] : drawn) {
      const PlainReplay::Element* element = replay.element(name);
      if (element == nullptr) {
        falsehoods.push_back("the block has no " + name);
      } else if (scene::view_named(picture.view).traits.draws_each_store) {
        if (!replay.was_given(*element, side.position, texts))
          falsehoods.push_back(name + " is drawn as " + testing::PrintToString(texts));
      } else if (counts && !element->outside) {
        const std::int64_t number = replay.count(*element, side.position, colouring);
        if (texts !=
            std::vector{scene::compact_number(static_cast<double>(number), texts[0].size())})
          falsehoods.push_back(
              fmt::format("{} counts {} and is drawn as {}", name, number, texts[0]));
      } else {
        for (const std::string& text : texts) {
          if (replay.holds(*element, side.position, text)) continue;
          falsehoods.push_back(fmt::format("{} is drawn as {} and holds {}", name, text,
                                           replay.describe(*element, side.position)));
        }
      }
      count += texts.size();
    }
  }
  EXPECT_THAT(falsehoods, testing::IsEmpty());
  return count;
}

SharedTrace Referee::run_named(const Slide& slide, const std::string& stage,
                               const std::string& origin) {
  const bool is_recorded =
      origin.starts_with("Recorded on ") || origin.starts_with("Simulator (recorded)");
  const bool is_simulated = origin.starts_with("Simulator");
  EXPECT_TRUE(is_recorded || is_simulated) << origin;
  if (is_simulated) {
    EXPECT_THAT(origin, testing::HasSubstr(fmt::format(", {}", name(slide.scene.schedule))));
  }
  const model::Request request = stage_request(
      *slide.lesson,
      slide.run_of(stage, {.engine = is_simulated ? model::Engine::sim : model::Engine::gpu}));
  SharedTrace& trace = runs_[request.key() + (is_recorded ? " recorded" : "")];
  if (!trace)
    trace =
        is_recorded ? recordings_.find(request) : replay::prepare(local_runs.run(request).trace());
  if (!trace) throw std::runtime_error("there is no such run as " + origin);
  EXPECT_EQ(trace->provenance.engine, is_simulated ? "sim" : "gpu");
  return trace;
}

std::vector<SharedTrace> Referee::runs_named(const Slide& slide,
                                             const std::vector<SeenSide>& sides) {
  std::vector<SharedTrace> traces;
  const std::vector<std::string> stages = slide.stages();
  for (std::size_t column = 0; column < stages.size(); ++column) {
    // A hidden side, which gives the expected values, is from the same engine as the other.
    const SeenSide& seen = sides.at(std::min(column, sides.size() - 1));
    const bool compiles = slide.lesson->stage(stages[column]).compile_error.empty();
    traces.push_back(
        compiles && !seen.origin.empty() ? run_named(slide, stages[column], seen.origin) : nullptr);
  }
  return traces;
}

const PlainReplay& Referee::replay_of(const SharedTrace& trace, const model::Block& block) {
  return replays_.try_emplace(&block, trace, block).first->second;
}

void Referee::judge(const Slide& slide, const std::vector<SeenSide>& sides) {
  const presentation::Secrets secrets = secrets_of(slide);
  ASSERT_EQ(sides.size(), secrets.right_side ? 1 : slide.stages().size());
  const std::vector<SharedTrace> traces = runs_named(slide, sides);
  replay::Player fresh;
  fresh.show(traces);
  keep_secrets(fresh, secrets);
  direct(fresh, slide);
  fresh.link(false);

  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < sides.size(); ++column) {
    const SeenSide& seen = sides[column];
    SCOPED_TRACE(seen.title + ": " + seen.origin);
    if (slide.kind != Slide::Kind::exercise) {
      EXPECT_EQ(seen.title, slide.lesson->stage(slide.stages()[column]).title);
    }
    if (!traces[column]) {
      EXPECT_EQ(seen.outcome, "Does not compile");
      continue;
    }
    EXPECT_EQ(seen.outcome.empty(), secrets.outcome);
    expect_true_outcome(*traces[column], seen.outcome);
    EXPECT_FALSE(seen.pictures.empty());
    const std::size_t side = columns.size();
    columns.push_back(column);
    const model::Block* block = block_named(*traces[column], seen.origin);
    if (block == nullptr || scene::view_named(slide.scene.view).traits.of_whole_run) continue;
    EXPECT_EQ(block, fresh.side(side).block()) << "the step is about another block";
    numbers_checked += expect_true_cells(replay_of(traces[column], *block), seen, fresh.colouring);
    if (const model::Moment moment{block->launch, block->index, seen.position};
        moment != fresh.side(side).moment())
      fresh.seek(side, moment);
  }

  // A view that has no cells is held to a new one of its kind, on a player that has been nowhere
  // else.
  for (std::size_t side = 0; side < columns.size(); ++side) {
    for (const SeenPicture& picture : sides[columns[side]].pictures) {
      if (has_cells(picture.view)) continue;
      numbers_checked += figures_in(picture).size();
      EXPECT_EQ(figures_in(picture), figures_in(read_picture(painter_(picture, fresh, side))))
          << picture.view;
    }
  }
}

void Referee::judge_sources(const Slide& slide, const std::vector<SeenSide>& sides,
                            const SeenSources& seen) {
  SCOPED_TRACE("the sources of " + seen.element);
  // A click on a cell that is marked as a fault is about that access, and not about the value.
  if (seen.sentence.starts_with("Thread ")) return;
  const std::vector<SharedTrace> traces = runs_named(slide, sides);
  const model::Block* block = block_named(*traces[0], sides[0].origin);
  // `why` speaks of the last launch that wrote an element.
  const auto until_then = std::make_shared<model::Trace>(*traces[0]);
  std::erase_if(until_then->blocks, [&](const model::Block& other) {
    return other.launch > block->launch ||
           (other.launch == block->launch && other.index > block->index);
  });
  const auto why = replay::why(until_then, seen.element, traces.size() > 1 ? traces[1] : nullptr);
  if (!why || !why->origin.written || why->origin.written->moment.block != block->index ||
      why->origin.written->moment.launch != block->launch)
    return;
  // Of a shared array, the rounds show earlier stores than the one that `why` speaks of.
  if (why->origin.space == model::Space::shared &&
      scene::view_named(slide.scene.view).traits.draws_each_store)
    return;

  ++sources_checked;
  EXPECT_EQ(seen.sentence, why->sentence);
  std::set<std::string> direct;
  for (const replay::Origin& source : why->origin.sources)
    direct.insert(source.element + " = " + source.value);
  if (seen.listed) {
    EXPECT_EQ(*seen.listed, direct);
  }
  std::set<std::string> behind;
  bool is_cut = false;
  collect_elements(why->origin, behind, is_cut);
  if (is_cut || !why->origin.harm.empty()) return;
  const PlainReplay& replay = replay_of(traces[0], *block);
  const auto place_of = [&](const std::string& name) {
    const PlainReplay::Element* element = replay.element(name);
    return element != nullptr ? element->place : replay::Place();
  };
  for (const std::string& name : seen.outlined) {
    if (why->sentence.find("read " + name) != std::string::npos) continue;  // it gave an address
    EXPECT_TRUE(std::ranges::any_of(behind,
                                    [&](const std::string& source) {
                                      return source == name ||
                                             place_of(source).overlaps(place_of(name));
                                    }))
        << name << " is outlined, and no source";
  }
}

void Referee::judge_names(const Slide& slide, const std::vector<SeenSide>& sides,
                          const std::vector<std::string>& code) {
  if (slide.step == nullptr || !slide.scene.has_picture) return;
  std::string all_code;
  for (const std::string& row : code) all_code += row + "\n";
  std::string on_screen = all_code;
  std::set<std::string> elements;
  for (const SeenSide& side : sides) {
    for (const SeenPicture& picture : side.pictures) {
      for (const SeenText& seen : picture.texts) {
        on_screen += seen.text + "\n";
        elements.insert(seen.element());
      }
    }
  }
  for (const std::string& piece : slide.scene.lines) {
    // The lines of a hidden side are not shown.
    const course::Stage& left = slide.lesson->stage(slide.scene.left);
    if (slide.scene.hide_right &&
        (slide.lesson->source(left.kernel) + slide.lesson->source(left.host)).find(piece) ==
            std::string::npos)
      continue;
    EXPECT_THAT(without_spaces(replace_all(all_code, "\n", "")),
                testing::HasSubstr(without_spaces(piece)));
  }

  std::set<std::string> declared{"__syncthreads", "__syncwarp"};
  std::set<std::string> in_kernels;
  const std::vector<SharedTrace> traces = runs_named(slide, sides);
  for (std::size_t column = 0; column < sides.size(); ++column) {
    if (!traces[column]) continue;
    for (const model::Variable& variable : traces[column]->program.variables)
      declared.insert(variable.name);
    for (const model::SharedArray& array : traces[column]->program.arrays)
      declared.insert(array.name);
    in_kernels.merge(
        words_in(slide.lesson->source(slide.lesson->stage(slide.stages()[column]).kernel)));
  }
  const std::set<std::string> shown = words_in(on_screen);
  static const std::regex cell(R"(\w+(\[\d+\])+(\.\w+)?)");
  for (const std::string& span : code_spans_of(*slide.step)) {
    for (const std::string& word : words_in(span)) {
      EXPECT_TRUE(!declared.contains(word) || !in_kernels.contains(word) || shown.contains(word))
          << "the text names `" << word << "`, which is not on screen";
    }
    if (!std::regex_match(span, cell) || !has_cells(slide.scene.view) ||
        on_screen.find(span) != std::string::npos)
      continue;
    const model::Block* block = traces[0] ? block_named(*traces[0], sides[0].origin) : nullptr;
    const PlainReplay::Element* named =
        block != nullptr ? replay_of(traces[0], *block).element(span) : nullptr;
    if (named == nullptr) continue;
    EXPECT_TRUE(std::ranges::any_of(elements,
                                    [&](const std::string& drawn) {
                                      const PlainReplay::Element* element =
                                          replay_of(traces[0], *block).element(drawn);
                                      return element != nullptr && element->place == named->place;
                                    }))
        << "the text names the cell `" << span << "`, which is not drawn";
  }
}

}  // namespace smemlab::test
