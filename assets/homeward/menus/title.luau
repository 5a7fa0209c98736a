-- Flies over the hills for ever, and shows the best score.
local Title = {}

local BACKDROP = {
    { picture = asset("../art/sky.png"), speed = 0 },
    { picture = asset("../art/hills.png"), speed = 8 },
    { picture = asset("../art/woods.png"), speed = 30 },
}

function Title:on_attach()
    sound.play_music("../sounds/menu.ogg", { fade = 1 })
    world.need("Best"):set("text", { text = `Best {store.get("homeward-best") or 0}` })
end

function Title:on_draw()
    draw.set_layer(-1)
    for _, layer in BACKDROP do
        local x = -(time.elapsed() * layer.speed % 320)
        draw.sprite(layer.picture, vector.create(x, 0))
        draw.sprite(layer.picture, vector.create(x + 320, 0))
    end
end

return Title
