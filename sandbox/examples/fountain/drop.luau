-- Falls, and tells its parent when it lands.
local Drop = { gravity = 9.8 }

function Drop:on_update(dt)
    local linear = self.entity:get("velocity").linear
    self.entity:set("velocity", { linear = linear - vector.create(0, self.gravity * dt, 0) })
    if self.entity.position.y < 0 then
        self.entity.parent:raise("landed")
        self.entity:despawn()
    end
end

return Drop
