#include "walker.hpp"

namespace hello {

float Walker::flag(std::string_view property) const {
    return std::get<bool>(world_.get(self_, property)) ? 1 : 0;
}

void Walker::onStep(float seconds) {
    speed_.set(self_, walkSpeed_.get(self_) * (flag("IsMoving") - flag("IsBackingUp") / 2));
    rotation_.edit(self_).z += turnSpeed_.get(self_) * (flag("IsTurningLeft") - flag("IsTurningRight")) * seconds;
    animate();
}

/// Setting the clip that is playing does not restart it, so this can be done in every step.
void Walker::animate() {
    const bool isWalking = speed_.get(self_) != 0;
    if (world_.isAlive(carried_.get(self_))) {
        clip_.set(self_, isWalking ? "carry" : "hold");
    } else {
        clip_.set(self_, isWalking ? "walk" : "idle");
    }
}

} // namespace hello
