#include "panel.hpp"
#include "widgets.hpp"

#include <weft/host/loop_control.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace weft::inspector {
namespace {

constexpr std::size_t kPlottedSteps = 240;
constexpr auto kSeriesColors =
    std::to_array<ImU32>({IM_COL32(96, 165, 250, 255), IM_COL32(255, 184, 76, 255), IM_COL32(104, 211, 132, 255),
                          IM_COL32(248, 120, 120, 255), IM_COL32(186, 148, 255, 255), IM_COL32(72, 209, 204, 255),
                          IM_COL32(244, 143, 200, 255), IM_COL32(204, 216, 96, 255), IM_COL32(196, 150, 110, 255),
                          IM_COL32(170, 184, 208, 255), IM_COL32(112, 120, 232, 255), IM_COL32(232, 128, 64, 255)});

/// Rounds up to 1, 2 or 5 times a power of ten.
float roundUpToNiceNumber(float value) {
    const float power = std::pow(10.F, std::floor(std::log10(value)));
    for (const float factor : {1.F, 2.F, 5.F}) {
        if (power * factor >= value) {
            return power * factor;
        }
    }
    return power * 10;
}

class TimePanel final : public Panel {
public:
    explicit TimePanel(const InspectedGame& game) : game_(game) {}

    Registration subscribe() override {
        return game_.context.loop().addTimer([this](const TimedWork& work) { record(work); });
    }

    void draw() override {
        if (steps_ == 0) {
            paragraph("No step has run while the inspector was open.");
            return;
        }
        Series total;
        for (const auto& [name, series] : services_) {
            std::ranges::transform(total.times, series.times, total.times.begin(), std::plus());
        }
        const float budget = game_.context.stepSeconds() * 1000;
        label(fmt::format("A step takes {:.2f} ms of its {:.1f} ms", meanOf(total), budget));
        ImGui::SameLine();
        rightLabel(fmt::format("{:.0f} frames a second", ImGui::GetIO().Framerate), kFaintColor);
        drawPlot(total, budget);
        ImGui::BeginChild("services");
        drawTable(total);
        heading("Each frame");
        for (const auto& [name, time] : frameTimes_) {
            label(name);
            tooltip("The window's Draw includes the inspector, and the wait for the display");
            ImGui::SameLine();
            rightLabel(fmt::format("{:.2f} ms", time));
        }
        ImGui::EndChild();
    }

private:
    /// One service's time in each of the last steps, in milliseconds, as a ring buffer.
    struct Series {
        std::array<float, kPlottedSteps> times{};
        float inCurrentStep = 0;
        ImU32 color = kTextColor;
        bool isPlotted = true;
    };

    void record(const TimedWork& work) {
        const float time = std::chrono::duration<float, std::milli>(work.own).count();
        if (work.phase == Phase::Devices || work.phase == Phase::Draw) {
            float& mean =
                frameTimes_.try_emplace(fmt::format("{}, {}", work.service, phaseName(work.phase)), time).first->second;
            mean += (time - mean) / 20;
        } else if (work.kind == TimedWork::Kind::Step) {
            for (auto& [name, series] : services_) {
                series.times.at(steps_ % kPlottedSteps) = std::exchange(series.inCurrentStep, 0);
            }
            ++steps_;
        } else {
            auto known = services_.find(work.service);
            if (known == services_.end()) {
                const bool isSecondRound = services_.size() / kSeriesColors.size() % 2 == 1;
                const ImU32 color =
                    faded(kSeriesColors.at(services_.size() % kSeriesColors.size()), isSecondRound ? 0.5F : 1);
                known = services_.emplace(work.service, Series{.color = color}).first;
            }
            known->second.inCurrentStep += time;
        }
    }

    [[nodiscard]] std::size_t count() const { return std::min(steps_, kPlottedSteps); }
    [[nodiscard]] float meanOf(const Series& series) const {
        return std::accumulate(series.times.begin(), series.times.end(), 0.F) / static_cast<float>(count());
    }

    /// The top of the plot, in milliseconds. The longest tenth of the steps may pass it, so that they do not flatten
    /// the rest.
    [[nodiscard]] float plotHeight() const {
        std::vector<float> sums(count());
        for (const auto& [name, series] : services_) {
            for (std::size_t slot = 0; slot < sums.size() && series.isPlotted; ++slot) {
                sums[slot] += series.times.at(slot);
            }
        }
        std::ranges::sort(sums);
        return roundUpToNiceNumber(std::max(sums[sums.size() * 9 / 10] * 1.25F, 0.001F));
    }

    void drawPlot(const Series& total, float budget) const {
        const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
        const Vec2 size(ImGui::GetContentRegionAvail().x, em(11));
        const float top = plotHeight();
        const float pitch = size.x / kPlottedSteps;
        const auto pointAt = [&](float column, float time) {
            return toIm(corner + Vec2(column * pitch, size.y * (1 - std::min(time / top, 1.F))));
        };
        ImGui::Dummy(toIm(size));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(toIm(corner), toIm(corner + size), IM_COL32(19, 21, 27, 255));
        for (std::size_t age = 0; age < count(); ++age) {
            const std::size_t slot = (steps_ - 1 - age) % kPlottedSteps;
            const auto column = static_cast<float>(kPlottedSteps - 1 - age);
            float below = 0;
            for (const auto& [name, series] : services_) {
                const float above = below + (series.isPlotted ? series.times.at(slot) : 0);
                list.AddRectFilled(pointAt(column, above), pointAt(column + 1, below), series.color);
                below = above;
            }
            if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(pointAt(column, top), pointAt(column + 1, 0))) {
                tooltip(stepText(slot, age, total));
            }
        }
        for (const float time : {top, top / 2}) {
            list.AddLine(pointAt(0, time), pointAt(kPlottedSteps, time), faded(kTextColor, 0.2F));
            drawBadge(list, fromIm(pointAt(0, time)) + 2.F, fmt::format("{:g} ms", time), kTextColor);
        }
        if (budget < top) {
            list.AddLine(pointAt(0, budget), pointAt(kPlottedSteps, budget), kBadColor);
        }
    }

    [[nodiscard]] std::string stepText(std::size_t slot, std::size_t age, const Series& total) const {
        std::string text = fmt::format("{} ago: {:.3f} ms", counted(age, "step", "steps"), total.times.at(slot));
        for (const auto& [name, series] : services_) {
            if (series.times.at(slot) >= total.times.at(slot) / 50) {
                text += fmt::format("\n{} {:.3f}", name, series.times.at(slot));
            }
        }
        return text;
    }

    void drawTable(const Series& total) {
        if (!ImGui::BeginTable("times", 4, kTableFlags)) {
            return;
        }
        ImGui::TableSetupColumn("service", ImGuiTableColumnFlags_WidthStretch);
        for (const char* column : {"mean, ms", "most, ms", "share"}) {
            ImGui::TableSetupColumn(column, ImGuiTableColumnFlags_WidthFixed, em(4));
        }
        ImGui::TableNextColumn();
        label("Click a service to hide it", kFaintColor);
        for (int column = 1; column < 4; ++column) {
            ImGui::TableNextColumn();
            rightLabel(ImGui::TableGetColumnName(column), kFaintColor);
        }
        for (auto& [name, series] : services_) {
            const ImU32 color = series.isPlotted ? kTextColor : kFaintColor;
            ImGui::TableNextColumn();
            dot(faded(series.color, series.isPlotted ? 1 : 0.2F));
            label(name, color);
            series.isPlotted = series.isPlotted != ImGui::IsItemClicked();
            for (const std::string& cell :
                 {fmt::format("{:.3f}", meanOf(series)), fmt::format("{:.3f}", std::ranges::max(series.times)),
                  fmt::format("{:.0f}%", 100 * meanOf(series) / std::max(meanOf(total), 1e-9F))}) {
                ImGui::TableNextColumn();
                rightLabel(cell, color);
            }
        }
        ImGui::EndTable();
    }

    const InspectedGame& game_;
    std::map<std::string, Series, std::less<>> services_;
    std::map<std::string, float> frameTimes_;
    std::size_t steps_ = 0;
};

} // namespace

std::unique_ptr<Panel> makeTimePanel(InspectedGame& game) {
    return std::make_unique<TimePanel>(game);
}

} // namespace weft::inspector
