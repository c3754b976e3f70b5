// Counts steps since it was loaded. Space makes it crash, and Return makes it throw.
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>

#include <csignal>

namespace {

class Ticker final : public weft::Service {
public:
    Ticker(weft::Context& context, const weft::Input& input) {
        context.addSystem(weft::Phase::Think, [this, &input] {
            ticks_ += std::string_view(TICKER_BUILD).size();
            if (input.isDown(weft::Control("KEY_SPACE"))) {
                static_cast<void>(std::raise(SIGKILL));
            }
            if (input.isDown(weft::Control("KEY_RETURN"))) {
                throw weft::Error("out of ticks");
            }
        });
    }
    void visitState(weft::StateVisitor& state) const override { state.field("ticks", ticks_); }

private:
    std::size_t ticks_ = 0;
};

} // namespace

WEFT_PLUGIN(registry) {
    registry.addService<Ticker, weft::Input>("Ticker");
}
