-- A column of rising air, as large as its rectangle in the map. parrot.luau does the lifting.
local Updraft = { size = vector.zero }

function Updraft:resolve_event(event)
    if event.name == "placed" then
        self.size = event.value.size
        self.entity:set("collider", { size = self.size })
    end
end

function Updraft:on_draw()
    local corner = self.entity.position - self.size / 2
    for streak = 1, 48 do
        local height = (streak * 0.382 + time.elapsed() * (0.4 + streak % 3 * 0.1)) % 1
        local across = streak / 49 + math.sin(height * 12 + streak) * 0.05
        local paint = color.rgb(1, 0.97, 0.9, math.min(1 - height, 0.15) * 5)
        draw.rect(corner + self.size * vector.create(across, height), vector.create(1, 6 + streak % 3 * 4), paint)
    end
end

return Updraft
