local effects = require("../effects/effects")

local Fruit = { points = 10, pitch = 1 }

-- Its collider's mask lets only the parrot touch it.
function Fruit:resolve_event(event)
    if event.kind == "collision_entered" then
        effects.sparkle(self.entity.position)
        effects.score(self.entity.position, self.points)
        sound.play("../sounds/fruit.wav", { pitch = self.pitch })
        self.entity:despawn()
    end
end

return Fruit
