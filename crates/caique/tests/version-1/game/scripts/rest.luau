local Rest = {}

function Rest:on_attach(restored)
    if not restored then
        world.spawn({ tag = "Stool" })
        world.spawn({ tag = "Stool" })
        time.set_paused(true)
    end
end

function Rest:on_late_update()
    store.set("rest", { scene.data().cups, time.is_paused(), time.frame() })
end

return Rest
