-- Rolls and jumps. These are defaults: player.entt.json overrides some of them.
local Player = { speed = 7, jump = 9, grip = 6, gravity = 24, thud = asset("sounds/thud.wav") }

function Player:on_attach(restored)
    if not restored then
        self.start = self.entity.position
    end
end

function Player:on_update(dt)
    local entity = self.entity
    local move = input.vector("move")
    local velocity = entity:get("velocity").linear

    -- The camera looks along -Z, so that is forward.
    local wanted = vector.create(move.x * self.speed, velocity.y, -move.y * self.speed)
    velocity += (wanted - velocity) * (1 - math.exp(-self.grip * dt))
    velocity -= vector.create(0, self.gravity * dt, 0)

    if entity.grounded and input.just_pressed("jump") then
        velocity = vector.create(velocity.x, self.jump, velocity.z)
        sound.play(self.thud, { pitch = 2, volume = 0.5 })
    end
    if entity.position.y < -5 then
        entity.position = self.start + vector.create(0, 3, 0)
        velocity = vector.zero
        sound.play(self.thud, { pitch = 0.7 })
    end
    entity:set("velocity", { linear = velocity })

    -- A ball of radius 0.5 turns two radians for each unit that it rolls.
    entity:find("Ball"):set("velocity", { angular = vector.create(velocity.z, 0, -velocity.x) * 2 })
end

return Player
