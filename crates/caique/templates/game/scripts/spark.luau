-- Shrinks to nothing.
local Spark = { life = 0.6 }

function Spark:on_update(dt)
    if dt >= self.life then
        self.entity:despawn()
    else
        self.entity.scale *= 1 - dt / self.life
        self.life -= dt
    end
end

return Spark
