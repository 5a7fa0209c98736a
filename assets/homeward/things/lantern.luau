-- A checkpoint.
local effects = require("../effects/effects")

local Lantern = {}

function Lantern:resolve_event(event)
    if event.kind == "collision_entered" then
        self.entity:remove("collider")
        self.entity:set("sprite", { animation = "lit" })
        effects.sparkle(self.entity.position + vector.create(3, 20))
        sound.play("../sounds/lantern.ogg")
        world.raise("lantern_lit", self.entity.position + vector.create(16, 1))
    end
end

return Lantern
