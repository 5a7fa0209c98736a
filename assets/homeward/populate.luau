-- Spawns a prefab for each object of the map, by its class in Tiled, and hands it that object.
local Populate = {}

function Populate:on_attach(restored)
    if restored then
        return
    end
    for _, object in self.entity:map_objects() do
        if object.layer == "Things" then
            world.spawn(`things/{object.class}.entt.json`, object.position):raise("placed", object)
        end
    end
end

return Populate
