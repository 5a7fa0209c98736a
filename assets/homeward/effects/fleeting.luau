-- Falls, if it has gravity, and goes after a while.
local Fleeting = { seconds = 0.28, gravity = 0 }

function Fleeting:on_update(dt)
    if self.gravity ~= 0 then
        local linear = self.entity:get("velocity").linear
        self.entity:set("velocity", { linear = linear - vector.create(0, self.gravity * dt) })
    end
    self.seconds -= dt
    if self.seconds <= 0 then
        self.entity:despawn()
    end
end

return Fleeting
