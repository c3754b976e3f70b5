"""Jack picks crates up and drops them. The C++ service HelloWorld sends both events. Edit this while the game runs."""

import weft

# Where a crate sits in Jack's hands.
HANDS = (0, 54)


class Jack(weft.Behavior):
    @weft.event("PickupEntity")
    def pick_up(self, event: weft.Event) -> None:
        jack = self.entity
        crate = min(weft.entities("Crate"), key=self.distance_to, default=None)
        if crate and not jack.Carried and self.distance_to(crate) <= jack.Reach:
            jack.Carried = crate
            crate.set_parent(jack)
            crate.teleport(HANDS)
            crate.angle = 0

    @weft.event("DropEntity")
    def drop(self, event: weft.Event) -> None:
        if crate := self.entity.Carried:
            crate.set_parent(None)
        self.entity.Carried = None

    def on_contact(self, contact: weft.Contact) -> None:
        if contact.other and contact.other.is_a("Brain") and self.entity.Carried:
            self.entity.send("DropEntity")

    def distance_to(self, other: weft.Entity) -> float:
        return self.entity.world_position.distance_to(other.world_position)
