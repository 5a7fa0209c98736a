-- Looks ahead of the parrot, keeps inside the map, and shakes.
local Camera = { level = world.none, lead = 0.55, ahead = 0, shake = 0, center = vector.zero, required = { "level" } }

-- The part of the way to go in `dt`, so that easing is the same at any frame rate.
local function ease(rate, dt)
    return 1 - math.exp(-rate * dt)
end

function Camera:on_attach(restored)
    if not restored then
        self.center = self.entity.position
    end
end

function Camera:on_late_update(dt)
    local parrot = world.find("Parrot")
    if parrot then
        local velocity = parrot:get("velocity").linear
        if velocity.x ~= 0 then
            self.ahead = math.lerp(self.ahead, velocity.x * self.lead, ease(2.5, dt))
        end
        -- In the air it looks down, to where the parrot will land.
        local above = if parrot.grounded then 20 else -16 + math.clamp(velocity.y * 0.2, -20, 16)
        local goal = parrot.position + vector.create(self.ahead, above)
        self.center += (goal - self.center) * vector.create(ease(8, dt), ease(4, dt))
    end

    local bounds, half_view = self.level:map_bounds(), window.screen_size() / 2
    self.shake = math.max(self.shake - 14 * dt, 0)
    self.center = vector.clamp(self.center, bounds.min + half_view, bounds.max - half_view)
    self.entity.position = self.center + vector.create(0, math.abs(math.sin(time.elapsed() * 40)) * self.shake)
end

function Camera:resolve_event(event)
    if event.name == "shook" then
        self.shake = event.value
    end
end

return Camera
