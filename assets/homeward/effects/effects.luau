-- Small things that show what has happened, and then go.
local effects = {}

function effects.puff(position)
    world.spawn(asset("puff.entt.json"), position)
end

function effects.sparkle(position)
    world.spawn(asset("sparkle.entt.json"), position)
end

function effects.feathers(position, count)
    for _ = 1, count do
        local linear = vector.create(math.random(-50, 50), math.random(-10, 50))
        world.spawn(asset("feather.entt.json"), position):set("velocity", { linear = linear })
    end
end

-- Adds to the score, and shows by how much.
function effects.score(position, points)
    world.spawn(asset("points.entt.json"), position):set("text", { text = `+{points}` })
    world.raise("scored", points)
end

return effects
