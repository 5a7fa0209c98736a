-- What a button does, and how it sounds. Its `action`, if it has one, presses it from anywhere in the menu.

local Button = { does = "enter", scene = "", data = "", action = "" }

-- As one game among others, such as in the sandbox, quitting leads back to their menu.
function Button:on_attach()
    if self.does == "quit" and scene.exists(self.scene) then
        self.does, self.action = "enter", "pause"
        self.entity:set("button", { label = "Back" })
    end
end

function Button:press()
    sound.play("../sounds/choose.wav", { lasting = true })
    if self.does == "enter" then
        scene.enter(self.scene, self.data)
    elseif self.does == "play" then
        scene.enter(asset("../level.scn.json"))
    elseif self.does == "pause" then
        world.raise("pause_wanted")
    elseif self.does == "resume" then
        scene.pop()
    elseif self.does == "quit" then
        window.close()
    end
end

function Button:resolve_event(event)
    if event.kind == "button_clicked" or (event.kind == "pressed" and self.action ~= "" and input.is_bound(self.action, event.button)) then
        self:press()
    elseif event.kind == "button_focused" and not event.value then
        sound.play("../sounds/move.wav")
    end
end

return Button
