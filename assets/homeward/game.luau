-- The rules: lives, score and time. The things in the level only say what has happened, with events.

local Game = {
    lives = 3,
    score = 0,
    is_home = false,
    checkpoint = vector.create(72, -335),
    parrot = asset("things/parrot.entt.json"),
    funcs = { "status" },
}

function Game:on_attach(restored)
    sound.play_music("sounds/homeward.ogg", { fade = 0.5 })
    if not restored then
        self:go_on()
    end
end

function Game:status()
    return { lives = self.lives, score = self.score, seconds = math.floor(time.elapsed()), is_home = self.is_home }
end

function Game:go_on()
    if self.is_home or self.lives == 0 then
        scene.push("menus/result.scn.json", self:status())
    else
        world.spawn(self.parrot, self.checkpoint)
    end
end

function Game:resolve_event(event)
    if event.name == "scored" then
        self.score += event.value
    elseif event.name == "lantern_lit" then
        self.checkpoint = event.value
    elseif event.name == "parrot_fell" then
        self.lives -= 1
        time.after(1.2, "go_on")
    elseif event.name == "came_home" then
        self.is_home = true
        sound.music():stop(0.3)
        sound.play("sounds/win.ogg", { lasting = true })
        time.after(1.6, "go_on")
    elseif event.name == "pause_wanted" or (event.kind == "pressed" and input.is_bound("pause", event.button)) then
        scene.push("menus/pause.scn.json")
    end
end

return Game
