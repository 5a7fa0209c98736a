-- Throws drops, and counts those that land.
local Fountain = { nozzle = world.none, drop = asset("drop.entt.json"), landed = 0 }

function Fountain:on_attach()
    time.every(0.02, function()
        local drop = world.spawn(self.drop, self.nozzle.position, self.entity)
        local angle = math.random() * 2 * math.pi
        drop:set("velocity", { linear = vector.create(1.2 * math.cos(angle), 7.5, 1.2 * math.sin(angle)) })
        drop:add_script("drop.luau")
    end)
end

function Fountain:resolve_event(event)
    if event.name == "landed" then
        self.landed += 1
        return true
    end
end

function Fountain:on_draw()
    draw.on_screen("top-left")
    draw.text(`{self.landed} drops have landed`, vector.create(20, -14), { size = 24 })
end

return Fountain
