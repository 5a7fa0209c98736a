local Attic = { left = 0 }

function Attic:on_attach(restored)
    if not restored then
        self.hook = world.need("Fading"):need("Hook")
        world.need("Fading"):play_clip("hoist", { fade = 1 })
    end
end

function Attic:resolve_event(event)
    if event.kind == "collision_exited" then
        self.left += 1
    end
end

function Attic:on_late_update()
    if time.frame() == 4 then
        self.hook.active = false
        world.need("Hookless"):need("Hook"):despawn()
        world.need("Mouse"):despawn()
        world.need("Sleeper").active = false
        world.call("stop_healing")
        local box = world.need("Box")
        box.tag = "Moved"
        box.tag = "Box"
    end
    local boxes = world.find_all("Box")
    store.set("attic", {
        left = self.left, boxes = { boxes[1].position.x, boxes[2].position.x }, hook = self.hook.position.y,
        hooks = #world.need("Hookless"):need("Mast"):children(), is_hook_active = self.hook.active,
    })
end

return Attic
