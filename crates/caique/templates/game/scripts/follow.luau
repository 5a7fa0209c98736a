-- Keeps a camera behind its target.
local Follow = { target = world.none, offset = vector.create(0, 6.5, 10), stiffness = 5 }

function Follow:on_late_update(dt)
    if self.target.alive then
        local place = self.target.world_position
        local focus = self.focus or place
        self.focus = focus + (place - focus) * (1 - math.exp(-self.stiffness * dt))
        self.entity.position = self.focus + self.offset
        self.entity:look_at(self.focus + vector.create(0, 2, -1))
    end
end

return Follow
