-- Adds up the score, and keeps the best one.
local Result = { per_life = 200, per_second = 10, seconds_allowed = 150 }

function Result:on_attach()
    local game = scene.data()
    local for_lives = game.lives * self.per_life
    local for_time = if game.is_home then math.max(self.seconds_allowed - game.seconds, 0) * self.per_second else 0
    local score, best = game.score + for_lives + for_time, store.get("homeward-best") or 0
    store.set("homeward-best", math.max(score, best))

    world.need("Points"):set("text", { text = `{game.score}\n{for_lives}\n{for_time}\n{score}` })
    world.need("Best"):set("text", { text = if score > best then "A new best!" else `Best {best}` })
    if game.is_home then
        world.need("Heading"):set("text", { text = "Home at last!", color = "#ffd84d" })
    else
        world.need("Heading"):set("text", { text = "Game over", color = "#e8434b" })
        sound.music():stop(0.2)
        sound.play("../sounds/lose.ogg")
    end
end

return Result
