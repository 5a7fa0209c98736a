-- Counts the gems, and keeps the best time from one run to the next.
local Score = { gems = 0, seconds = 0 }

function Score:resolve_event(event)
    if event.name == "collected" then
        self.gems += 1
        if not world.find("Gem") then
            local best = math.min(self.seconds, store.get("best") or math.huge)
            store.set("best", best)
            local text = string.format("You win! Your best time is %.1f s.\nR plays again.", best)
            self.entity:find("Message"):set("text", { text = text, size = 44, color = "#ffe066" })
        end
    end
end

function Score:on_update(dt)
    local left = #world.find_all("Gem")
    if left > 0 then
        self.seconds += dt
    end
    local text = string.format("Gems %d of %d\n%.1f s", self.gems, self.gems + left, self.seconds)
    self.entity:set("text", { text = text })

    if input.just_pressed("restart") then
        scene.enter("main")
    end
end

return Score
