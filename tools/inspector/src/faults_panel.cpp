#include "asset_survey.hpp"
#include "panel.hpp"
#include "widgets.hpp"

#include <ranges>

namespace weft::inspector {
namespace {

class FaultsPanel final : public Panel {
public:
    FaultsPanel(const Subject& subject, AssetSurvey& survey) : subject_(subject), survey_(survey) {}

    void draw() override {
        survey_.advance();
        filter_.draw("Filter: word -word", -em(6.5F));
        ImGui::SameLine();
        survey_.drawProgress();
        ImGui::BeginChild("faults");
        drawList("In the assets as they are now", survey_.faults());
        drawList("Reported by this run, the newest first", subject_.context.diagnostics().all() | std::views::reverse);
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
                showDiagnostic(diagnostic, subject_.context.folder());
                tooltip("Click to copy");
                if (ImGui::IsItemClicked()) {
                    ImGui::SetClipboardText(diagnostic.text().c_str());
                }
            }
        }
    }

    const Subject& subject_;
    AssetSurvey& survey_;
    Search filter_;
};

} // namespace

std::unique_ptr<Panel> makeFaultsPanel(Subject& subject, AssetSurvey& survey) {
    return std::make_unique<FaultsPanel>(subject, survey);
}

} // namespace weft::inspector
