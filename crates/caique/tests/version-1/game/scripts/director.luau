local Director = { heard = {} }

function Director:on_attach(restored)
    if not restored then
        time.set_scale(0.5)
        world.need("Lamp").parent = world.need("Hook")
        world.need("Yard"):set_tile("Roof", vector.create(2, 0), "grass")
    end
end

function Director:resolve_event(event)
    local name = event.name or event.kind
    if string.sub(name, 1, 9) ~= "collision" then
        self.heard[name] = (self.heard[name] or 0) + 1
    end
end

function Director:on_late_update()
    store.set("heard", self.heard)
    if input.just_pressed("F9") then
        saves.load("slot")
    elseif input.just_pressed("P") then
        scene.enter("rest", { cups = 2 })
    end
end

return Director
