// What both stages know. The numbers are those of quads.rs.

const uint IMAGE = 0u, BOX = 1u, SEGMENT = 2u, TRIANGLE = 3u, KIND_BITS = 3u;
const uint CRISP = 4u, MIPMAPS = 8u, SHEET_SHIFT = 8u;

uniform vec2 u_sizes[UNITS];

// In an image, pixels from the sheet's top left. In a box, units from its middle. In a segment, units along it from
// its start, and across. In a triangle, x is how solid it is.
PASSED vec2 v_place;
// Premultiplied.
flat PASSED vec4 v_color;
// An image: the least and greatest texture coordinate that reads nothing but its region. For SQUARES, in pixels.
// A box: half its size, the radius of its corners, and the width of its outline.
// A segment: its length, half its width, and whether it has a joint at its start and at its end.
flat PASSED vec4 v_first;
// An image: one pixel in texture coordinates, the mipmap level, and whether it is crisp.
// A box: the colour of its outline.
// A segment: the point before it, from its start; and the point after it, from its end.
flat PASSED vec4 v_second;
#if !PLAIN
flat PASSED uint v_flags;
#endif
