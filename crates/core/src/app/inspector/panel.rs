//! How the overlay's numbers look.

use glam::{Affine3A, Vec2, Vec3};

use super::readings::{Group, HISTORY, Readings};
use crate::{Align, Anchor, Canvas, Color, CompactSort, FontKey, Frame, Paint, Rect, TextStyle};

/// In logical pixels, as all of these are. Each frame of the graph has two.
const WIDTH: f32 = 2.0 * HISTORY as f32;
const MARGIN: f32 = 12.0;
const ROW: f32 = 17.0;
const GRAPH: f32 = 56.0;
const GAP: f32 = 8.0;
const MOST_GROUPS: usize = 8;
const LONGEST_NAME: usize = 17;

const BRIGHT: Color = Color::hex(0xf0f2f7);
const DIM: Color = Color::hex(0x9aa3b5);
const TROUGH: Color = Color::hex(0x232834);
const UPDATE: Color = Color::hex(0x5fd38d);
const DRAW: Color = Color::hex(0x6cb2ff);
const LATE: Color = Color::hex(0xff7a70);
const WAITING: Color = Color::hex(0xffd166);

/// Writes downward from the pen's origin.
struct Sheet<'a> {
    pen: Canvas<'a>,
    y: f32,
}

impl Sheet<'_> {
    /// A cell at 0 starts there, and any other ends where it says.
    fn row(&mut self, cells: &[(f32, &str, Color)]) {
        for &(x, text, color) in cells {
            let style = TextStyle::new(12.0).with_font(FontKey::Mono).with_color(color);
            self.pen.text(
                text,
                Vec2::new(x, self.y),
                &style.with_align(if x > 0.0 { Align::Right } else { Align::Left }),
            );
        }
        self.y -= ROW;
    }

    fn pair(&mut self, name: &str, value: &str) {
        self.row(&[(0.0, name, DIM), (WIDTH, value, BRIGHT)]);
    }

    /// Takes room for a picture, and returns its bottom left.
    fn trough(&mut self, height: f32) -> Vec2 {
        let corner = Vec2::Y * (self.y - height);
        self.pen.rect(Rect::new(corner, Vec2::new(WIDTH, height)), TROUGH);
        self.y -= height + GAP;
        corner
    }

    /// The target is halfway up.
    fn graph(&mut self, Readings { history, target, .. }: &Readings) {
        let corner = self.trough(GRAPH);
        let height = |time: f32| (time / target * GRAPH / 2.0).ceil().min(GRAPH);
        for (&[update, work], place) in history.iter().zip(HISTORY - history.len()..) {
            let bar = |time| Rect::new(corner + Vec2::X * 2.0 * place as f32, Vec2::new(2.0, height(time)));
            self.pen.rect(bar(work), if work > *target { LATE } else { DRAW });
            self.pen.rect(bar(update), UPDATE);
        }
        self.pen.rect(Rect::new(corner + Vec2::Y * GRAPH / 2.0, Vec2::new(WIDTH, 1.0)), BRIGHT);
    }
}

/// Draws the panel in the top right corner. It shrinks to fit a small window, and doubles in a huge one.
pub(super) fn draw(readings: &Readings, frame: &mut Frame) {
    let (totals, frames) = (&readings.shown, readings.shown.frames.max(1) as f32);
    let (groups, others) = busiest(&totals.groups);
    let rows = 7 + groups.len() + usize::from(others > 0);
    let size = Vec2::new(WIDTH, rows as f32 * ROW + GRAPH + 4.0 + 3.0 * GAP) + 2.0 * MARGIN;
    let window = frame.letterbox().size();
    let scale = (window / (size + 2.0 * GAP)).min_element().min((window.y / 900.0).floor().max(1.0));
    let pen = frame.screen(Anchor::TopRight).with_placement(Affine3A::from_scale(Vec3::splat(scale)));
    let mut pen = pen.at(-size - GAP);
    let backing = Paint::filled(Color::rgba(0.05, 0.06, 0.08, 0.94)).with_outline(1.0, Color::hex(0x3a4152));
    pen.rounded_rect(Rect::new(Vec2::ZERO, size), 6.0, backing);
    let mut sheet = Sheet { pen: pen.at(Vec2::new(MARGIN, size.y - MARGIN)), y: 0.0 };

    let mean = |sum: f32| format!("{:.1}", sum / frames);
    let rate = if totals.passed.is_zero() { 0.0 } else { frames / totals.passed.as_secs_f32() };
    let work = format!("{} of {:.1} ms", mean(totals.work), readings.target);
    let is_late = totals.work / frames > readings.target;
    sheet.row(&[
        (0.0, &format!("{rate:.0} fps"), BRIGHT),
        (WIDTH, &work, if is_late { LATE } else { BRIGHT }),
    ]);
    sheet.graph(readings);
    sheet.row(&[
        (0.0, &format!("update {}", mean(totals.update)), UPDATE),
        (WIDTH * 0.62, &format!("draw {}", mean(totals.draw)), DRAW),
        (
            WIDTH,
            &format!("worst {:.1}", totals.worst),
            if totals.worst > readings.target { LATE } else { DIM },
        ),
    ]);
    sheet.pair("draw calls", &totals.draw_calls.to_string());
    sheet.pair("objects drawn", &totals.instances.to_string());
    sheet.pair("assets loaded", &totals.assets.to_string());

    sheet.y -= GAP;
    let limit = totals.allowance.map_or("ms, no limit".into(), |given| format!("of {} ms", mean(given)));
    sheet.pair("allowance used", &format!("{} {limit}", mean(totals.used)));
    let share = totals.allowance.filter(|&given| given > 0.0).map_or(0.0, |given| totals.used / given);
    let used = Rect::new(sheet.trough(4.0), Vec2::new(WIDTH * share.min(1.0), 4.0));
    sheet.pen.rect(used, if groups.iter().any(|group| group.deferred > 0) { WAITING } else { UPDATE });

    let [ran, deferred] = [WIDTH - 118.0, WIDTH - 50.0];
    sheet.row(&[(0.0, "group", DIM), (ran, "ran", DIM), (deferred, "deferred", DIM), (WIDTH, "ms", DIM)]);
    // Rounded up, so that what happens at all is never shown as 0.
    let count = |sum: usize| sum.div_ceil(frames as usize).to_string();
    for group in groups {
        sheet.row(&[
            (0.0, &shortened(&group.name), BRIGHT),
            (ran, &count(group.ran), BRIGHT),
            (deferred, &count(group.deferred), if group.deferred > 0 { WAITING } else { DIM }),
            (WIDTH, &format!("{:.2}", group.time / frames), BRIGHT),
        ]);
    }
    if others > 0 {
        sheet.row(&[(0.0, &format!("and {others} more"), DIM)]);
    }
}

/// Those that defer or take longest, by name so that rows keep their places; and how many are left out.
fn busiest(all: &[Group]) -> (Vec<&Group>, usize) {
    let mut groups: Vec<_> = all.iter().filter(|group| group.ran + group.deferred > 0).collect();
    let others = groups.len().saturating_sub(MOST_GROUPS);
    groups.compact_sort_by(|a, b| (b.deferred > 0).cmp(&(a.deferred > 0)).then(b.time.total_cmp(&a.time)));
    groups.truncate(MOST_GROUPS);
    groups.compact_sort_by_key(|group| &group.name);
    (groups, others)
}

/// The end of a long name, since that is what tells two paths apart.
fn shortened(name: &str) -> String {
    match name.chars().count().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => std::iter::once('…').chain(name.chars().skip(excess + 1)).collect(),
        _ => name.to_owned(),
    }
}
