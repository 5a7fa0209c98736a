local Spring = { speed = 420 }

function Spring:resolve_event(event)
    if event.kind == "collision_entered" and event.other.alive then
        event.other:call("bounce", self.speed)
        self.entity:play_clip("spring", { loop = false })
        sound.play("../sounds/spring.wav")
    end
end

return Spring
