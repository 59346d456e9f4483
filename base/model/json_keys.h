#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

// As raw bytes, since it need not be UTF-8.
template <>
struct nlohmann::adl_serializer<std::filesystem::path> {
  static void to_json(json& value, const std::filesystem::path& path) { value = path.string(); }
  static void from_json(const json& value, std::filesystem::path& path) {
    path = value.get<std::string>();
  }
};

/// `SMEMLAB_JSON(Type, members...)`, in the type's namespace, makes it a JSON object. A missing key
/// keeps its default.
namespace smemlab::model {

// Those of the model's that other types hold. A type must have one form in all of a program.
enum class Cause : std::uint8_t;
void to_json(nlohmann::json& text, Cause cause);
void from_json(const nlohmann::json& text, Cause& cause);
struct Expectation;
void to_json(nlohmann::json& object, const Expectation& value);
void from_json(const nlohmann::json& object, Expectation& value);
struct NumberLayout;
void to_json(nlohmann::json& object, const NumberLayout& value);
void from_json(const nlohmann::json& object, NumberLayout& value);

template <typename T>
void write_key(nlohmann::json& object, const char* key, const T& value) {
  object[key] = value;
}

template <typename T>
void write_key(nlohmann::json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

template <typename T>
void read_key(const nlohmann::json& object, const char* key, T& value) {
  if (const auto found = object.find(key); found != object.end()) found->get_to(value);
}

template <typename T>
void read_key(const nlohmann::json& object, const char* key, std::optional<T>& value) {
  if (object.contains(key)) read_key(object, key, value.emplace());
}

#define SMEMLAB_WRITE_KEY(key) smemlab::model::write_key(object, #key, value.key);
#define SMEMLAB_READ_KEY(key) smemlab::model::read_key(object, #key, value.key);
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define SMEMLAB_JSON(T, ...)                                                  \
  void to_json(nlohmann::json& object, const T& value) {                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SMEMLAB_WRITE_KEY, __VA_ARGS__)) \
  }                                                                           \
  void from_json(const nlohmann::json& object, T& value) {                    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SMEMLAB_READ_KEY, __VA_ARGS__))  \
  }
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace smemlab::model
