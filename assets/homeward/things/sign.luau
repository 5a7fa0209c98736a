-- Shows the `text` property of its object in the map, on a plate that fits it.
local Sign = {}

function Sign:resolve_event(event)
    if event.name == "placed" then
        self.entity:set("text", { text = event.value.properties.text })
        local keys = self.entity:get("text")
        self.entity:set("shape", { size = draw.measure(keys.text, keys) + vector.create(9, 4) })
    end
end

return Sign
