-- Walks, and turns at a wall or a ledge.
local Patrol = { speed = -22 }

local function is_ground(point)
    local tile = world.need("Level"):tile_at(point, "Ground")
    return tile ~= nil and tile.class == "ground"
end

function Patrol:on_update(dt)
    local ahead = self.entity.position + vector.create(math.sign(self.speed) * 8, 4)
    if is_ground(ahead) or not is_ground(ahead - vector.create(0, 8)) then
        self.speed = -self.speed
    end
    self.entity:set("velocity", { linear = vector.create(self.speed, 0) })
    self.entity:set("sprite", { flip = { self.speed < 0, false } })
end

return Patrol
