-- Lives, flaps, the score and the time, along the top of the screen.
local Hud = {}

local ICONS = asset("art/things.png")
local HEART, LOST_HEART, FEATHER = { 16, 96, 16, 16 }, { 32, 96, 16, 16 }, { 48, 96, 16, 16 }
local WORDS = { font = asset("art/pixel.ttf"), size = 8, color = "#fff8e7", align = "center", vertical_align = "center" }

local function plate(x, width)
    draw.shape({ size = { width, 14 }, radius = 2, color = "#1d1a2bc0" }, vector.create(x, -11))
end

function Hud:on_draw()
    local status, parrot = world.call("status"), world.find("Parrot")

    draw.on_screen("top-left")
    plate(37, 66)
    for life = 1, 3 do
        draw.sprite(ICONS, vector.create(life * 12, -11), { region = if life <= status.lives then HEART else LOST_HEART })
    end
    for flap = 1, if parrot then parrot:call("flaps_left") else 0 do
        draw.sprite(ICONS, vector.create(41 + flap * 10, -12), { region = FEATHER })
    end

    draw.on_screen("top-right")
    plate(-70, 36)
    draw.text(string.format("%05d", status.score), vector.create(-70, -11), WORDS)
    plate(-35, 28)
    draw.text(string.format("%d:%02d", status.seconds // 60, status.seconds % 60), vector.create(-35, -11), WORDS)
end

return Hud
