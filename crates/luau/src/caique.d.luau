-- Caique's Luau API, for luau-lsp. The game's `schema` command writes this file. Do not edit.

-- A path, or the asset itself as a table.
export type Asset = string | { [string]: any }
export type Anchor =
    "top-left"
    | "top"
    | "top-right"
    | "left"
    | "center"
    | "right"
    | "bottom-left"
    | "bottom"
    | "bottom-right"
export type Cursor = "normal" | "hidden" | "captured"
export type Side = "left" | "right"
export type Keys = { [string]: any }
export type ButtonState = "idle" | "hovered" | "focused" | "pressed" | "disabled"

declare extern type Color with
    r: number
    g: number
    b: number
    a: number
    function mix(self, other: Color | string, fraction: number): Color
    function with_alpha(self, alpha: number): Color
end

declare extern type Timer with
    left: number?
    function cancel(self): ()
end

declare extern type Sound with
    playing: boolean
    time: number?
    function stop(self, fade: number?): ()
    function pause(self, fade: number?): ()
    function resume(self, fade: number?): ()
    function set_volume(self, volume: number, fade: number?): ()
    function set_pitch(self, pitch: number): ()
    function set_position(self, position: vector): ()
end

export type SoundOptions = {
    volume: number?,
    pitch: number?,
    loop: boolean?,
    fade: number?,
    group: string?,
    position: vector?,
    range: number?,
    lasting: boolean?,
}
export type VolumeOptions = {
    group: string?,
    fade: number?,
}
export type ClipOptions = {
    fade: number?,
    loop: boolean?,
    speed: number?,
}
export type PlayingClip = {
    name: string,
    time: number,
    duration: number,
}
export type Contact = {
    entity: Entity,
    other: Entity,
    normal: vector,
    solid: boolean,
}
export type Rect = {
    min: vector,
    max: vector,
}
export type Tile = {
    id: number,
    class: string,
    layer: string,
    cell: vector,
    position: vector,
    properties: Keys,
}
export type MapObject = {
    id: number,
    name: string,
    class: string,
    layer: string,
    position: vector,
    size: vector,
    rotation: number,
    points: { vector },
    properties: Keys,
}

declare extern type Entity with
    position: vector
    rotation: vector
    scale: vector
    tag: string
    active: boolean
    parent: Entity?
    alive: boolean
    pending: boolean
    grounded: boolean
    world_position: vector
    forward: vector
    right: vector
    up: vector
    button_state: ButtonState?
    function rotate(self, axis: vector, angle: number): ()
    function look_at(self, point: vector): ()
    function children(self): { Entity }
    function find(self, tag: string): Entity?
    function need(self, tag: string): Entity
    function despawn(self): ()
    function get(self, component: string): any
    function set(self, component: string, keys: any?): ()
    function has(self, component: string): boolean
    function reset(self, component: string, key: string): ()
    function remove(self, component: string): ()
    function add_script(self, script: string, parameters: Keys?): ()
    function call(self, func: string, ...: any): any
    function raise(self, event: string, value: any?): ()
    function contacts(self): { Contact }
    function play_clip(self, clip: string, options: ClipOptions?): ()
    function stop_clip(self, fade: number?): ()
    function playing_clip(self): PlayingClip?
    function clips(self): { string }
    function play_source(self): ()
    function stop_source(self): ()
    function tile_at(self, point: vector, layer: string?): Tile?
    function cell_at(self, point: vector, layer: string): vector
    function set_tile(self, layer: string, cell: vector, tile: (number | string)?): ()
    function map_bounds(self): Rect
    function map_objects(self): { MapObject }
end

export type Paint = Color | string
export type Hit = {
    entity: Entity,
    distance: number,
    point: vector,
    normal: vector,
}
export type Filter = {
    layers: { string }?,
    except: Entity?,
    solid_only: boolean?,
}
export type Ray = {
    origin: vector,
    direction: vector,
}
export type UnitOptions = {
    scripts: { any }?,
}

-- Only the events that a game raises have a name.
export type Event =
    { kind: "custom", name: string, value: any }
    | { kind: "pressed", name: nil, button: string, gamepad: number? }
    | { kind: "released", name: nil, button: string, gamepad: number? }
    | { kind: "repeated", name: nil, button: string }
    | { kind: "text", name: nil, text: string }
    | { kind: "mouse_moved", name: nil, position: vector, delta: vector }
    | { kind: "scrolled", name: nil, delta: vector }
    | { kind: "gamepad_connected", name: nil, gamepad: number }
    | { kind: "gamepad_disconnected", name: nil, gamepad: number }
    | { kind: "stick_moved", name: nil, gamepad: number, side: Side, value: vector }
    | { kind: "trigger_moved", name: nil, gamepad: number, side: Side, value: number }
    | { kind: "resized", name: nil, size: vector }
    | { kind: "focused", name: nil, value: boolean }
    | { kind: "close_requested", name: nil }
    | { kind: "collision_entered", name: nil, entity: Entity, other: Entity, normal: vector, solid: boolean }
    | { kind: "collision_exited", name: nil, entity: Entity, other: Entity, normal: vector, solid: boolean }
    | { kind: "clip_ended", name: nil, entity: Entity, clip: string }
    | { kind: "sound_ended", name: nil, entity: Entity }
    | { kind: "button_clicked", name: nil, entity: Entity }
    | { kind: "button_hovered", name: nil, entity: Entity, value: boolean }
    | { kind: "button_focused", name: nil, entity: Entity, value: boolean }
    | { kind: "scene_resumed", name: nil, value: any }
    | { kind: "scene_failed", name: nil, scene: string }
    | { kind: "saved", name: nil, save: string }
    | { kind: "save_failed", name: nil, save: string }

-- What the engine looks for in the table that a script's file returns.
export type Script = {
    deferrable: boolean?,
    funcs: { string }?,
    required: { string }?,
    on_attach: ((self: any, restored: boolean) -> ())?,
    resolve_event: ((self: any, event: Event) -> ...boolean)?,
    on_fixed_update: ((self: any, step: number) -> ())?,
    on_update: ((self: any, dt: number) -> ())?,
    on_late_update: ((self: any, dt: number) -> ())?,
    on_draw: ((self: any) -> ())?,
    on_edit: ((self: any) -> ())?,
    on_detach: ((self: any) -> ())?,
}

declare function asset(path: string): string
declare function wait_for(path: string): string

declare world: {
    none: Entity,
    spawn: (prefab: Asset?, position: vector?, parent: Entity?) -> Entity,
    find: (tag: string) -> Entity?,
    need: (tag: string) -> Entity,
    find_all: (tag: string) -> { Entity },
    camera: () -> Entity?,
    focus: () -> Entity?,
    set_focus: (button: Entity?) -> (),
    call: (func: string, ...any) -> any,
    raise: (event: string, value: any?) -> (),
    nearest: (point: vector, filter: Filter?) -> Hit?,
    within: (point: vector, radius: number, filter: Filter?) -> { Hit },
    raycast: (origin: vector, direction: vector, reach: number, filter: Filter?) -> Hit?,
}

declare input: {
    is_down: (control: string, gamepad: number?) -> boolean,
    just_pressed: (control: string, gamepad: number?) -> boolean,
    just_released: (control: string, gamepad: number?) -> boolean,
    axis: (negative: string, positive: string, gamepad: number?) -> number,
    value: (action: string, gamepad: number?) -> number,
    vector: (action: string, gamepad: number?) -> vector,
    mouse_position: () -> vector,
    mouse_delta: () -> vector,
    scroll_delta: () -> vector,
    gamepads: () -> { number },
    stick: (side: Side, gamepad: number?) -> vector,
    trigger: (side: Side, gamepad: number?) -> number,
    actions: () -> { string },
    bindings: (action: string) -> { any },
    is_bound: (action: string, button: string) -> boolean,
    set_bindings: (action: string, bindings: any) -> (),
    reset_bindings: (action: string) -> (),
    add_action: (action: string, bindings: any) -> (),
}

-- The name of a method, which a save keeps, or a function.
export type Action = string | (self: any, value: any) -> ()

declare time: {
    elapsed: () -> number,
    frame: () -> number,
    dt: () -> number,
    unscaled_dt: () -> number,
    unscaled_elapsed: () -> number,
    scale: () -> number,
    set_scale: (scale: number) -> (),
    is_paused: () -> boolean,
    set_paused: (paused: boolean) -> (),
    after: (seconds: number, action: Action?, value: any?) -> Timer,
    every: (seconds: number, action: Action?, value: any?) -> Timer,
}

declare scene: {
    enter: (scene: string, data: any?) -> (),
    push: (scene: string, data: any?) -> (),
    pop: (value: any?) -> (),
    exists: (scene: string) -> boolean,
    name: () -> string,
    data: () -> any,
    loading_progress: () -> number?,
}

declare saves: {
    save: (name: string) -> (),
    load: (name: string) -> (),
    list: () -> { string },
    delete: (name: string) -> boolean,
}

declare store: {
    get: (key: string) -> any,
    set: (key: string, value: any) -> (),
}

declare units: {
    open: (window: Asset, scene: string, data: any?, options: UnitOptions?) -> number,
    close: (unit: number) -> (),
    current: () -> number,
    list: () -> { number },
    raise: (unit: number, event: string, value: any?) -> (),
}

declare window: {
    size: () -> vector,
    screen_size: () -> vector,
    is_focused: () -> boolean,
    set_title: (title: string) -> (),
    cursor: () -> Cursor,
    set_cursor: (cursor: Cursor) -> (),
    close: () -> (),
    ray: (point: vector) -> Ray?,
    to_world: (point: vector) -> vector?,
    from_world: (point: vector) -> vector?,
    to_screen: (point: vector, anchor: Anchor) -> vector,
}

declare sound: {
    play: (sound: Asset, options: SoundOptions?) -> Sound,
    play_music: (sound: Asset, options: SoundOptions?) -> Sound,
    music: () -> Sound,
    volume: (group: string?) -> number,
    set_volume: (volume: number, options: VolumeOptions?) -> (),
    set_listener: (position: vector?) -> (),
}

declare color: {
    rgb: (r: number, g: number, b: number, a: number?) -> Color,
    hex: (text: string) -> Color,
}

declare draw: {
    on_screen: (anchor: Anchor) -> (),
    in_world: () -> (),
    set_layer: (layer: number) -> (),
    line: (from: vector, to: vector, color: Paint, width: number?) -> (),
    rect: (center: vector, size: vector, color: Paint, outline: number?) -> (),
    circle: (center: vector, radius: number, color: Paint, outline: number?) -> (),
    polygon: (points: { vector }, color: Paint, outline: number?) -> (),
    shape: (keys: Keys, position: vector) -> (),
    sprite: (texture: Asset, position: vector, keys: Keys?) -> (),
    text: (text: string | number, position: vector, keys: Keys?) -> (),
    measure: (text: string | number, keys: Keys?) -> vector,
    wire: (from: vector, to: vector, color: Paint) -> (),
}
