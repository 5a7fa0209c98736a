-- Turns about Y, in radians a second.
local Spin = { speed = 1 }

function Spin:on_update(dt)
    self.entity:rotate(vector.create(0, 1, 0), self.speed * dt)
end

return Spin
