local controls = {}

-- Whether an event is a press of one of an action's buttons. Unlike `input.just_pressed`, this misses a press
-- that an earlier script has resolved, as the sandbox does with Escape.
function controls.is_press(event, action)
    return event.name == "pressed" and table.find(input.bindings(action), event.button) ~= nil
end

return controls
