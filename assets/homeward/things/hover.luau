-- Rises and sinks about the place where it was put.
local Hover = { reach = 20, pace = 2, home = vector.zero }

function Hover:on_attach(restored)
    if not restored then
        self.home = self.entity.position
    end
end

function Hover:on_update()
    local phase = time.elapsed() * self.pace + self.home.x
    self.entity.position = self.home + vector.create(0, math.sin(phase) * self.reach)
end

return Hover
