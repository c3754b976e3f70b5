#pragma once

#include <weft/crowd/crowd.hpp>
#include <weft/input/input.hpp>

namespace swarm {

/// Steps through the scenes, moves the lure and turns the view.
class Tour final : public weft::Service {
public:
    static constexpr std::string_view kName = "Tour";

    Tour(weft::Context& context, weft::World& world, weft::Crowd& crowd, weft::Input& input);

    /// Every scene, in the order of the world's file.
    [[nodiscard]] std::vector<weft::Entity> scenes() const { return world_.members("Scenes"); }
    /// The place of the one that is showing.
    [[nodiscard]] std::size_t stop() const { return stop_; }

    void visitState(weft::StateVisitor& state) const override {
        state.field("stop", stop_);
        state.field("random", random_.state());
    }

private:
    void update();
    void show(weft::Entity scene, weft::Entity swarm);
    void scatter(weft::Entity swarm);

    weft::Context& context_;
    weft::World& world_;
    weft::Crowd& crowd_;
    weft::Input& input_;
    weft::Random random_;
    std::size_t stop_ = 0;
};

} // namespace swarm
