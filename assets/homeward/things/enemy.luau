-- Squashed by a parrot that comes from above, and the end of any other. A second script moves it.
local effects = require("../effects/effects")

local Enemy = { points = 50 }

function Enemy:resolve_event(event)
    if event.kind ~= "collision_entered" or not event.other.alive then
        return
    end
    local parrot, position = event.other, self.entity.position
    if parrot.position.y > position.y + 2 then
        parrot:call("bounce", 240)
        effects.puff(position + vector.create(0, 6))
        effects.score(position + vector.create(0, 12), self.points)
        sound.play("../sounds/stomp.wav")
        world.raise("shook", 2)
        self.entity:despawn()
    else
        parrot:call("fall")
    end
end

return Enemy
