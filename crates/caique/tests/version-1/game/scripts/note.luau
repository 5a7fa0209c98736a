local Note = { key = "", required = { "key" } }

function Note:on_attach()
    store.set(self.key, "attached")
end

return Note
