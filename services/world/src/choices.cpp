// Text properties that hold one of a few words.
#include "world_parts.hpp"

#include <weft/world/checks.hpp>

namespace weft {
namespace {

void reportChoice(std::string_view property, const std::string& text, std::span<const std::string_view> words,
                  Location where, Diagnostics& diagnostics) {
    const Diagnostic fault = ValueRule{.words = {words.begin(), words.end()}}.faultOf(property, text);
    diagnostics.error(std::move(where), fault.message, fault.hint);
}

} // namespace

void checkChoice(const EntityPlan& plan, std::string_view property, std::span<const std::string_view> words,
                 Diagnostics& diagnostics) {
    if (const auto text = plan.get<std::string>(property); !findChoice(text, words)) {
        reportChoice(property, text, words, plan.origin(property), diagnostics);
    }
}

std::size_t World::choice(Entity entity, Property<std::string> property,
                          std::span<const std::string_view> words) const {
    const std::optional<std::size_t> found = findChoice(property.get(entity), words);
    // A text that its model does not allow has been reported already.
    if (!found && !parts_->store.record(entity).plan->model->find(property.name())->faultOf(property.get(entity))) {
        reportChoice(property.name(), property.get(entity), words, origin(entity, property.name()),
                     context().diagnostics());
    }
    return found.value_or(0);
}

} // namespace weft
