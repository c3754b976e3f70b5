#include "live_check.hpp"
#include "panel.hpp"
#include "widgets.hpp"

#include <ranges>

namespace weft::inspector {
namespace {

class FaultsPanel final : public Panel {
public:
    FaultsPanel(const InspectedGame& game, LiveCheck& check) : game_(game), check_(check) {}

    void draw() override {
        check_.advance(ImGui::GetFrameCount());
        filter_.draw("Filter: word -word", -em(6.5F));
        ImGui::SameLine();
        if (!check_.isDone()) {
            ImGui::ProgressBar(check_.progress(), {-FLT_MIN, 0}, "Reading");
        } else if (ImGui::Button("Read again", {-FLT_MIN, 0})) {
            check_.restart();
        }
        ImGui::BeginChild("faults");
        drawList("In the assets as they are now", check_.faults());
        drawList("Reported by this run, the newest first", game_.context.diagnostics().all() | std::views::reverse);
        ImGui::EndChild();
    }

private:
    void drawList(std::string_view title, const auto& diagnostics) const {
        const IdScope id(title);
        if (!section(title, diagnostics.empty() ? "none" : std::to_string(diagnostics.size()))) {
            return;
        }
        for (const Diagnostic& diagnostic : diagnostics) {
            if (filter_.isEmpty() || filter_.matches(diagnostic.text())) {
                showDiagnostic(diagnostic, game_.context.folder());
                tooltip("Click to copy");
                if (ImGui::IsItemClicked()) {
                    ImGui::SetClipboardText(diagnostic.text().c_str());
                }
            }
        }
    }

    const InspectedGame& game_;
    LiveCheck& check_;
    Search filter_;
};

} // namespace

std::unique_ptr<Panel> makeFaultsPanel(InspectedGame& game, LiveCheck& check) {
    return std::make_unique<FaultsPanel>(game, check);
}

} // namespace weft::inspector
