-- Bursts when the player touches it.
local Gem = { sparks = 16, spark = asset("prefabs/spark.entt.json"), chime = asset("sounds/chime.wav") }

function Gem:resolve_event(event)
    if event.kind == "collision_entered" and event.other.tag == "Player" then
        for _ = 1, self.sparks do
            local way = vector.create(math.random() - 0.5, math.random(), math.random() - 0.5)
            world.spawn(self.spark, self.entity.world_position):set("velocity", { linear = way * 8 })
        end
        sound.play(self.chime)
        self.entity:despawn()
        world.raise("collected")
    end
end

return Gem
