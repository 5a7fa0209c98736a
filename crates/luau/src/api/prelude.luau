-- The standard functions that would show a script an address, or when garbage is collected. Either may differ
-- between a run and its replay.

local write, raw_tostring, raw_format, raw_setmetatable = ..., tostring, string.format, setmetatable
local has_address = { table = true, ["function"] = true, thread = true, buffer = true }

local function plain(value)
    local text = raw_tostring(value)
    return if has_address[type(value)] and string.match(text, "^%a+: 0x%x+$") then type(value) else text
end

local function format(pattern, ...)
    for at = 1, select("#", ...) do
        if has_address[type((select(at, ...)))] then
            local values = table.pack(...)
            for other = at, values.n do
                values[other] = if has_address[type(values[other])] then plain(values[other]) else values[other]
            end
            return raw_format(pattern, table.unpack(values, 1, values.n))
        end
    end
    return raw_format(pattern, ...)
end

local function strong_setmetatable(value, metatable)
    if type(metatable) == "table" and rawget(metatable, "__mode") ~= nil then
        error("there are no weak tables: what they hold would differ between a run and its replay", 2)
    end
    return raw_setmetatable(value, metatable)
end

local function show(value, depth)
    if depth > 0 and type(value) == "string" then
        return raw_format("%q", value)
    elseif depth > 0 and type(value) == "vector" then
        return "(" .. plain(value) .. ")"
    elseif depth == 3 or type(value) ~= "table" or plain(value) ~= "table" then
        return plain(value)
    end
    local parts = {}
    for key, item in next, value do
        local name = if type(key) == "string" then key else "[" .. show(key, 3) .. "]"
        table.insert(parts, (if key == #parts + 1 then "" else name .. " = ") .. show(item, depth + 1))
    end
    return if #parts == 0 then "{}" else "{ " .. table.concat(parts, ", ") .. " }"
end

local function print(...)
    local values = table.pack(...)
    for at = 1, values.n do
        values[at] = show(values[at], 0)
    end
    write(table.concat(values, " ", 1, values.n))
end

return { tostring = plain, format = format, setmetatable = strong_setmetatable, print = print }
