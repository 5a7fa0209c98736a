local Spin = { speed = 1 }

function Spin:on_update(dt)
    self.entity.position += vector.create(0, self.sped * dt, 0)
end

return Spin
