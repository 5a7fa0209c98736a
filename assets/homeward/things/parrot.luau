-- The player. Lengths are in pixels, and times in seconds.
local effects = require("../effects/effects")

local Parrot = {
    -- How it feels. Change these while the game runs.
    speed = 100,
    grip = 800,
    gravity = 760,
    jump_speed = 255,
    flap_speed = 190,
    glide_speed = -40,
    updraft_speed = 125,
    fall_speed = -260,
    most_flaps = 2,
    coyote_time = 0.11, -- a jump still works this long after a ledge
    buffer_time = 0.13, -- and one that comes this early waits for the ground

    flaps = 2,
    since_ground = 0,
    since_press = 1,
    is_jumping = false,
    stretch = 0,

    deferrable = false,
    funcs = { "bounce", "fall", "flaps_left" },
}

local MIDDLE, DOWN = vector.create(0, 7), vector.create(0, -1)

local function approach(value, goal, step)
    return value + math.clamp(goal - value, -step, step)
end

function Parrot:on_update(dt)
    local me = self.entity
    local velocity = me:get("velocity").linear
    local is_standing = me.grounded and velocity.y <= 0
    if is_standing then
        self:stand()
    end
    self.since_ground += dt
    self.since_press = if input.just_pressed("flap") then 0 else self.since_press + dt

    local x = approach(velocity.x, input.value("walk") * self.speed, self.grip * dt)
    local y = self:take_off() or self:fly(velocity.y, dt)
    me:set("velocity", { linear = vector.create(x, y) })
    self:animate(x, y, is_standing, dt)

    local tile = world.need("Level"):tile_at(me.position + MIDDLE, "Front")
    if tile and tile.class == "water" then
        sound.play("../sounds/splash.wav")
        self:fall()
    elseif tile and tile.class == "thorns" then
        self:fall()
    end
end

function Parrot:stand()
    if self.since_ground > 0.3 then
        self.stretch = -5
        effects.puff(self.entity.position)
        sound.play("../sounds/step.wav", { volume = 2 })
    end
    self.since_ground, self.flaps = 0, self.most_flaps
end

-- The upward speed of a jump or a flap, if one begins now.
function Parrot:take_off()
    if self.since_press > self.buffer_time then
        return nil
    end
    local me = self.entity
    local is_jump = self.since_ground < self.coyote_time
    if not is_jump then
        -- Just above the ground, the press waits for a jump and wastes no flap.
        if self.flaps == 0 or world.raycast(me.position, DOWN, 8, { solid_only = true, except = me }) then
            return nil
        end
        self.flaps -= 1
        effects.feathers(me.position + MIDDLE, 3)
    end
    self.is_jumping, self.stretch = is_jump, 4
    self.since_ground, self.since_press = 1, 1
    sound.play("../sounds/flap.wav", { pitch = 1 + (self.most_flaps - self.flaps) * 0.2 })
    return if is_jump then self.jump_speed else self.flap_speed
end

-- The upward speed after `dt` in the air.
function Parrot:fly(y, dt)
    local goal, pull = self.fall_speed, self.gravity
    if input.is_down("flap") then
        goal = self.glide_speed
        for _, contact in self.entity:contacts() do
            if contact.other.alive and contact.other.tag == "Updraft" then
                goal, self.flaps = self.updraft_speed, self.most_flaps
            end
        end
    elseif self.is_jumping and y > 0 then
        pull *= 2.2 -- letting go early makes a low jump
    end
    return approach(y, goal, pull * dt)
end

function Parrot:animate(x, y, is_standing, dt)
    self.stretch = approach(self.stretch, 0, 30 * dt)
    local stretch = math.round(self.stretch / 2) * 2
    local animation = if is_standing then (if x == 0 then "idle" else "walk")
        elseif y > 0 then "flap"
        elseif input.is_down("flap") then "glide"
        else "fall"
    self.entity:set("sprite", {
        animation = animation,
        size = { 24 - stretch, 24 + stretch },
        flip = if x ~= 0 then { x < 0, false } else nil,
    })
end

function Parrot:bounce(speed)
    local x = self.entity:get("velocity").linear.x
    self.entity:set("velocity", { linear = vector.create(x, speed) })
    self.flaps, self.is_jumping, self.since_ground, self.stretch = self.most_flaps, false, 1, 6
end

function Parrot:fall()
    local position = self.entity.position + MIDDLE
    world.spawn(asset("../effects/fallen.entt.json"), position)
    effects.feathers(position, 14)
    sound.play("../sounds/squawk.wav")
    world.raise("shook", 5)
    world.raise("parrot_fell")
    self.entity:despawn()
end

function Parrot:flaps_left()
    return self.flaps
end

return Parrot
