// Text properties that hold one of a few words.
#include <weft/core/names.hpp>
#include <weft/world/checks.hpp>
#include <weft/world/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// `Top-Left` and `top left` are one word, and so are `centre` and `center`.
std::string plainWord(std::string_view text) {
    std::string word = foldCase(text);
    std::erase_if(word, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return word == "centre" ? "center" : word;
}

void reportChoice(std::string_view property, const std::string& text, std::span<const std::string_view> words,
                  Location where, Diagnostics& diagnostics) {
    diagnostics.error(std::move(where), fmt::format("{} cannot be \"{}\"", property, text),
                      suggest(text, {words.begin(), words.end()}));
}

} // namespace

std::optional<std::size_t> findChoice(std::string_view text, std::span<const std::string_view> words) {
    auto found = text.empty() ? words.begin() : std::ranges::find(words, text);
    if (found == words.end()) {
        found = std::ranges::find(words, plainWord(text), plainWord);
    }
    return found != words.end() ? std::optional(static_cast<std::size_t>(found - words.begin())) : std::nullopt;
}

void checkChoice(const EntityPlan& plan, std::string_view property, std::span<const std::string_view> words,
                 Diagnostics& diagnostics) {
    if (const auto text = plan.get<std::string>(property); !findChoice(text, words)) {
        reportChoice(property, text, words, plan.origin(property), diagnostics);
    }
}

std::size_t World::choice(Entity entity, Property<std::string> property,
                          std::span<const std::string_view> words) const {
    const std::optional<std::size_t> found = findChoice(property.get(entity), words);
    if (!found) {
        reportChoice(property.name(), property.get(entity), words, origin(entity, property.name()),
                     context().diagnostics());
    }
    return found.value_or(0);
}

} // namespace weft
