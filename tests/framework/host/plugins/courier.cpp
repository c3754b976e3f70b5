// A plugin that leaves something of each kind with the host, and testifies as each is destroyed.
#include "courier.hpp"

#include "witness.hpp"

#include <weft/core/files.hpp>
#include <weft/host/plugin.hpp>

namespace weft::testing {
namespace {

const LibraryWitness kWitness;

/// Never released by the plugin's services, so the host has to drop it.
Subscription forgotten;
int stepsOfThisCopy = 0;

std::shared_ptr<void> keepsake(const char* word) {
    return std::make_shared<Registration>([word] { testify(word); });
}

class Courier final : public Service {
public:
    explicit Courier(Context& context) {
        forgotten = context.bus().subscribe<Telegram>([kept = keepsake("subscription")](const Telegram&) {});
        context.addSystem(Phase::Think, [&context, kept = keepsake("system")] {
            ++stepsOfThisCopy;
            context.bus().post(Telegram{context.config().get("Courier.Greeting")});
        });
        farewell_ = Registration([&context] {
            testify("service");
            context.bus().post(Telegram{"queued", keepsake("queued")});
            context.bus().postAfter(1, Telegram{"delayed", keepsake("delayed")});
        });
    }

    void visitState(StateVisitor& state) const override { state.field("steps", stepsOfThisCopy); }

private:
    Registration farewell_;
};

struct Refusal : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "no roads"; }
};

} // namespace
} // namespace weft::testing

WEFT_PLUGIN(registry) {
    using namespace weft::testing;
    registry.addService<Courier>("Courier");
    registry.add(weft::ConfigKey{.name = "Courier.Greeting", .fallback = "hello"});
    registry.add(Route{"North", keepsake("descriptor")});
    if (weft::findEnvironmentVariable("WEFT_TEST_REFUSE")) {
        throw Refusal();
    }
}
