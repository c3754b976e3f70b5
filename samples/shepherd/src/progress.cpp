#include "progress.hpp"

#include <weft/core/names.hpp>
#include <weft/text/ini.hpp>

#include <algorithm>

namespace shepherd {

constexpr const char* kProgressFile = "Progress.ini";

Progress::Progress(weft::Context& context) : context_(context) {
    const std::string bytes = context.store().read(kProgressFile).value_or("");
    const std::string file = context.store().pathOf(kProgressFile);
    weft::Diagnostics faults;
    for (const weft::IniEntry& entry : weft::parseIni({bytes, file}, faults)) {
        const auto* stage =
            std::ranges::find_if(kStages, [&](const Stage& each) { return weft::sameName(each.name, entry.section); });
        Best* best = stage != kStages.end() ? &best_.at(static_cast<std::size_t>(stage - kStages.begin())) : nullptr;
        const float number = weft::parse<float>(entry.value).value_or(-1);
        if (best != nullptr && weft::sameName(entry.key, "Stars") && number >= 0 && number <= 3) {
            best->stars = static_cast<int>(number);
        } else if (best != nullptr && weft::sameName(entry.key, "Seconds") && number >= 0 && number < 1e6F) {
            best->seconds = number;
        } else if (!weft::sameName(entry.key, "Version") || number != 1) {
            faults.error({file, entry.line}, entry.key + " = " + entry.value + " is not understood");
        }
    }
    for (const weft::Diagnostic& fault : faults.all()) {
        context.diagnostics().warning(fault.where, fault.message, "the next win keeps this file as Progress.ini.old");
        context.store().markDamaged(kProgressFile);
    }
}

void Progress::record(std::size_t stage, Best result) {
    Best& best = best_.at(stage);
    best = {std::max(best.stars, result.stars),
            best.seconds > 0 ? std::min(best.seconds, result.seconds) : result.seconds};
    std::string text = "[Progress]\nVersion = 1\n";
    for (std::size_t each = 0; each < kStages.size(); ++each) {
        text += std::string("\n[") + kStages.at(each).name + "]\nStars = " + std::to_string(bestOf(each).stars) +
                "\nSeconds = " + weft::formatValue(bestOf(each).seconds) + '\n';
    }
    try {
        context_.store().write(kProgressFile, text);
    } catch (const weft::Error& error) {
        context_.diagnostics().warning(error.diagnostic().where,
                                       "progress is not saved: " + error.diagnostic().message);
    }
}

} // namespace shepherd
