-- The goal. The parrot that reaches it gives way to one that cheers.
local effects = require("../effects/effects")

local Nest = {}

function Nest:resolve_event(event)
    if event.kind == "collision_entered" then
        event.other:despawn()
        self.entity:set("sprite", { animation = "cheer" })
        self.entity:need("Cheering parrot").active = true
        world.raise("came_home")
        time.every(0.1, "sparkle")
    end
end

function Nest:sparkle()
    effects.sparkle(self.entity.position + vector.create(math.random(-40, 30), math.random(16, 56)))
end

return Nest
