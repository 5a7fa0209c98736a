local rules = require("rules")
local Hero = {
    speed = 1, friend = world.none, home = vector.zero, coat = color.hex("#000000"),
    purse = asset("../things/base.entt.json"), deferrable = false,
    score = 0, splashes = 0, ticks = 0, steps = 0, gift = "none", hat = "straw",
}

function Hero:on_attach(restored)
    if restored then
        return
    end
    self.hat = nil
    self.bag = { 1, 2 }
    self.same_bag = self.bag
    self.odd = { [self.friend] = math.huge, [2.5] = true }
    self.lost = world.spawn()
    self.lost:despawn()
    self.fuse = time.after(1.5, "receive", { name = "cake" })
    time.every(0.25, "tick")
end

function Hero:tick()
    self.ticks += 1
end

function Hero:receive(gift)
    self.gift = gift.name
end

function Hero:resolve_event(event)
    if event.kind == "collision_entered" then
        self.splashes += 1
    end
end

function Hero:on_fixed_update()
    self.steps += 1
end

function Hero:on_update(dt)
    self.entity.position += vector.create(input.value("run") * self.speed * dt, 0, 0)
    if input.just_pressed("jump") then
        self.score += rules.points
        store.set("jumps", (store.get("jumps") or 0) + 1)
        world.spawn(self.purse, self.entity.position, self.entity.parent)
    end
end

function Hero:on_late_update()
    store.set("hero", {
        score = self.score, splashes = self.splashes, ticks = self.ticks, steps = self.steps, gift = self.gift,
        friend = self.friend.tag, home = self.home, coat = self.coat, odd = self.odd[self.friend],
        is_whole = self.hat == nil and self.bag == self.same_bag and self.odd[2.5] and not self.lost.alive,
        is_lit = self.fuse.left ~= nil,
    })
end

return Hero
