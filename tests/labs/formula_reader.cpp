#include "tests/labs/formula_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace smemlab::test {
namespace {

using Variables = std::map<std::string, double>;
using Node = std::function<double(const Variables&)>;
using Binary = double (*)(double, double);

double plus(double a, double b) { return a + b; }
double times(double a, double b) { return a * b; }
double larger(double a, double b) { return std::max(a, b); }
double smaller(double a, double b) { return std::min(a, b); }

Node join(Binary how, const Node& a, const Node& b) {
  return [=](const Variables& variables) { return how(a(variables), b(variables)); };
}

Node plain(double value) {
  return [=](const Variables&) { return value; };
}

double call(const std::string& name, const std::vector<double>& values) {
  const double x = values.front();
  if (name == "max") return std::ranges::max(values);
  if (name == "min") return std::ranges::min(values);
  if (name == "int") return std::trunc(x);
  if (name == "uint8") return std::fmod(x, 256);
  if (name == "abs" || name == "fabs") return std::abs(x);
  if (name == "exp" || name == "expf") return std::exp(x);
  if (name == "sqrt") return std::sqrt(x);
  throw std::runtime_error("no such function: " + name);
}

class FormulaReader {
 public:
  FormulaReader(std::string_view text, ValueOf value_of)
      : rest_(text), value_of_(std::move(value_of)) {}

  Node whole() {
    Node node = loose();
    if (!rest_.empty()) fail();
    return node;
  }

 private:
  using Range = std::pair<std::string, std::vector<double>>;

  [[noreturn]] void fail() const { throw std::runtime_error(fmt::format("can't read: {}", rest_)); }

  bool take(std::string_view word) {
    const bool is_there = rest_.starts_with(word);
    if (is_there) rest_.remove_prefix(word.size());
    return is_there;
  }
  void expect(std::string_view word) {
    if (!take(word)) fail();
  }
  static bool starts_number(std::string_view text) {
    return !text.empty() && (std::isdigit(text[0]) != 0 || text[0] == '-');
  }
  double number() {
    std::size_t length = 0;
    const double value = std::stod(std::string(rest_.substr(0, 32)), &length);
    rest_.remove_prefix(length);
    return value;
  }
  std::string word() {
    std::string text;
    for (; !rest_.empty() &&
           (std::isalnum(rest_[0]) != 0 || rest_[0] == '_' || rest_[0] == '@' || rest_[0] == '.');
         rest_.remove_prefix(1))
      text += rest_[0];
    return text;
  }

  /// "k = 0 … 31", "k = 0, 2 … 30", "k = 1, 5, 6"
  Range range() {
    Range own{word(), {}};
    expect(" = ");
    std::vector<double>& values = own.second;
    do {
      values.push_back(number());
    } while (rest_.size() > 2 && starts_number(rest_.substr(2)) && take(", "));
    if (!take(" … ")) return own;
    const double step = values.size() == 1 ? 1 : values[1] - values[0];
    for (const double last = number(); values.back() < last;)
      values.push_back(values.back() + step);
    return own;
  }

  Node fold(Binary how) {
    Node node = sum();
    expect(" for ");
    do {
      node = [how, body = node, own = range()](Variables variables) {
        std::vector<double> values;
        for (const double value : own.second) {
          variables[own.first] = value;
          values.push_back(body(variables));
        }
        return std::accumulate(values.begin() + 1, values.end(), values[0], how);
      };
    } while (take(", "));
    return node;
  }

  Node loose() {
    for (const auto& [sign, how] :
         {std::pair("Σ ", &plus), {"Π ", &times}, {"max ", &larger}, {"min ", &smaller}}) {
      if (take(sign)) return fold(how);
    }
    Node node = sum();
    if (take(" due to ")) loose();
    if (take(" > ")) return join([](double a, double b) { return a > b ? 1.0 : 0; }, node, sum());
    return node;
  }

  Node sum() {
    const auto negated = [&] { return join(times, plain(-1), product()); };
    Node node = take("−") ? negated() : product();
    for (;;) {
      if (take(" + ")) {
        node = join(plus, node, product());
      } else if (take(" − ")) {
        node = join(plus, node, negated());
      } else {
        return node;
      }
    }
  }

  Node product() {
    for (Node node = power();;) {
      if (take(" · ") || take("·")) {
        node = join(times, node, power());
      } else if (take(" / ")) {
        node = join([](double a, double b) { return a / b; }, node, power());
      } else {
        return node;
      }
    }
  }

  Node power() {
    const Node base = atom();
    const double exponent = take("²") ? 2 : take("^") ? number() : 1;
    return join([](double a, double b) { return std::pow(a, b); }, base, plain(exponent));
  }

  Node atom() {
    if (take("(")) {
      Node node = loose();
      expect(")");
      return node;
    }
    if (rest_.size() > 1 && std::isalpha(rest_[1]) != 0 && take("-"))
      return join(times, plain(-1), atom());
    if (starts_number(rest_)) return plain(number());
    const std::string name = word();
    if (name.empty()) fail();
    return take("(") ? arguments_of(name) : subscripts_of(name);
  }

  Node arguments_of(const std::string& name) {
    std::vector<Node> arguments{loose()};
    while (take(", ")) arguments.push_back(loose());
    expect(")");
    return [=](const Variables& variables) {
      std::vector<double> values(arguments.size());
      std::ranges::transform(arguments, values.begin(),
                             [&](const Node& each) { return each(variables); });
      return call(name, values);
    };
  }

  Node subscripts_of(const std::string& name) {
    std::vector<Node> subscripts;
    for (; take("["); expect("]")) subscripts.push_back(sum());
    return [=, member = word(), value_of = value_of_](const Variables& variables) {
      if (subscripts.empty() && variables.contains(name)) return variables.at(name);
      std::string element = name;
      for (const Node& each : subscripts) element += fmt::format("[{:.0f}]", each(variables) + 0.0);
      return value_of(element + member);
    };
  }

  std::string_view rest_;
  ValueOf value_of_;
};

}  // namespace

double evaluate(std::span<const std::string> lines, const ValueOf& value_of) {
  std::map<std::string, std::string> definitions;
  for (const std::string& line : lines.subspan(1)) {
    if (!line.starts_with("where ")) break;
    const std::size_t sign = line.find(" = ");
    definitions[line.substr(6, sign - 6)] = line.substr(sign + 3);
  }
  Variables known;
  const ValueOf look_up = [&](const std::string& name) {
    if (!known.contains(name))
      known[name] = definitions.contains(name)
                        ? FormulaReader(definitions.at(name), look_up).whole()({})
                        : value_of(name);
    return known.at(name);
  };
  return FormulaReader(std::string_view(lines.front()).substr(2), look_up).whole()({});
}

}  // namespace smemlab::test
